/* Planes, cylinders, cones, spheres and tori in one form, after Lukács, Marshall and Martin's
 * "faithful" fitting: a point of the surface, a frame there, and three curvatures. Unlike an axis
 * and radii, these stay finite as a surface flattens, and a small patch fixes them well. */
#ifndef WF_SURFACE_FACES_SHAPE_H
#define WF_SURFACE_FACES_SHAPE_H

#include "core/base/vector.h"
#include "core/model/brep.h"

/* A surface of revolution whose profile, the meridian, is a line or a circle. */
typedef struct {
    wf_geometry geometry;
    wf_vec3 origin;
    wf_vec3 x, y, z; /* along the circle around the axis, along the meridian, and the normal */
    double parallel; /* how that circle curves toward z */
    double geodesic; /* and toward y: 0 on a cylinder */
    double meridian; /* how the meridian curves toward z: 0 on a cylinder or a cone */
} wf_shape;

/* A point as a shape sees it. */
typedef struct {
    wf_vec3 local;   /* in the shape's frame */
    double y, z;     /* once it is turned about the axis into the origin's meridian plane */
    double shift;    /* that turn moves it by this times the parallel's curvature vector */
    double reach;    /* its distance from the axis, over the origin's */
    double distance; /* from the surface, toward z; right to the first order */
} wf_foot;

static inline wf_vec3 wf_shape_local(const wf_shape *shape, wf_vec3 vector) {
    return (wf_vec3){wf_dot(vector, shape->x), wf_dot(vector, shape->y), wf_dot(vector, shape->z)};
}

static inline wf_vec3 wf_shape_world(const wf_shape *shape, wf_vec3 local) {
    return wf_add(wf_add(wf_scale(shape->x, local.x), wf_scale(shape->y, local.y)),
                  wf_scale(shape->z, local.z));
}

static inline wf_foot wf_shape_foot(const wf_shape *shape, wf_vec3 point) {
    wf_vec3 p = wf_shape_local(shape, wf_sub(point, shape->origin));
    double g = shape->geodesic, k = shape->parallel, square = g * g + k * k;
    double w = 1 - g * p.y - k * p.z, reach = sqrt(w * w + square * (p.x * p.x)) + 1e-30;
    /* The two forms are equal. Each is free of cancellation on its own side of the axis. */
    double sum = fabs(w) + reach, x2 = p.x * p.x;
    double shift = (w > 0 ? x2 : sum) / (w > 0 ? sum : square);
    double y = p.y - g * shift, z = p.z - k * shift;
    return (wf_foot){p, y, z, shift, reach, z - 0.5 * shape->meridian * (y * y + z * z)};
}

/* The foot's distance, sooner: no division waits for the root. On a shape that is all but flat this
 * loses up to 1e-8 of the point's distance from the origin, far less than WF_LEAST_FIT. */
static inline double wf_shape_distance(const wf_shape *shape, wf_vec3 point) {
    wf_vec3 p = wf_shape_local(shape, wf_sub(point, shape->origin));
    double g = shape->geodesic, k = shape->parallel, square = g * g + k * k;
    double inverse = 1 / (square + 1e-300), w = 1 - g * p.y - k * p.z;
    double excess = sqrt(w * w + square * (p.x * p.x)) - w;
    double z = p.z - k * inverse * excess;
    if (shape->meridian == 0)
        return z;
    double y = p.y - g * inverse * excess;
    return z - 0.5 * shape->meridian * (y * y + z * z);
}

/* The normal curvature around the axis. */
static inline double wf_foot_curvature(const wf_shape *shape, const wf_foot *foot) {
    double m = shape->meridian;
    return ((1 - m * foot->z) * shape->parallel - m * foot->y * shape->geodesic) / foot->reach;
}

/* In the shape's frame. It has unit length on the surface. */
static inline wf_vec3 wf_foot_normal(const wf_shape *shape, const wf_foot *foot) {
    double around = wf_foot_curvature(shape, foot), m = shape->meridian;
    return (wf_vec3){-around * foot->local.x, -m * foot->y - around * shape->geodesic * foot->shift,
                     1 - m * foot->z - around * shape->parallel * foot->shift};
}

static inline bool wf_is_ruled(wf_geometry geometry) {
    return geometry == WF_CYLINDER || geometry == WF_CONE;
}

/* A plane with this unit normal, whose y is as close to `toward` as it can be. */
wf_shape wf_shape_plane(wf_vec3 origin, wf_vec3 normal, wf_vec3 toward);

/* The normal curvature along a unit tangent, which is in the mesh's axes. */
double wf_shape_curvature(const wf_shape *shape, const wf_foot *foot, wf_vec3 tangent);

wf_primitive wf_shape_primitive(const wf_shape *shape);

#endif

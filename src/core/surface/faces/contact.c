#include "core/surface/faces/contact.h"

#define LEAST_SHARP 0.035 /* the sine of 2 degrees */

typedef struct {
    wf_vec3 normal;
    double curvature; /* across the link, toward the normal */
} side;

static side side_at(const wf_shape *shape, wf_vec3 point, wf_vec3 along) {
    if (shape->geometry == WF_PLANE)
        return (side){shape->z, 0};
    wf_foot foot = wf_shape_foot(shape, point);
    wf_vec3 normal = wf_unit(wf_shape_world(shape, wf_foot_normal(shape, &foot)));
    return (side){normal, wf_shape_curvature(shape, &foot, wf_unit(wf_cross(normal, along)))};
}

/* A smaller jump cannot be seen in the part's reflections. */
static bool is_jump(const wf_recovery *job, double a, double b) {
    return fabs(a - b) > 0.1 * (fabs(a) + fabs(b)) + 0.1 / job->size;
}

/* The largest bend between a free-form facet and the next. */
static double roughness(const wf_recovery *job, const wf_facet *facet) {
    float most = 0;
    for (const wf_link *link = facet->links; link < facet->links_end; link++)
        most = wf_leads_to_free(job, link) && link->bend > most ? link->bend : most;
    return sqrt(most);
}

/* A free-form side is known by the corner that faces the link: how far it leaves the shape. */
static wf_edge_kind contact_with_free(const wf_recovery *job, const wf_shape *shape,
                                      const wf_link *link) {
    const wf_surface *surface = job->surface;
    const wf_facet *other = wf_facet_at(job, link->facet);
    wf_vec3 from = surface->vertices[link->ends[0]], along = wf_link_vector(surface, link);
    side own = side_at(shape, wf_add(from, wf_scale(along, 0.5)), along);
    wf_vec3 corner =
        wf_surface_corner(surface, wf_opposite_corner(surface->radial[link->half_edge]));
    wf_vec3 off = wf_cross(wf_sub(corner, from), along);
    double width = sqrt(wf_dot(off, off) / wf_dot(along, along));
    double rise = wf_shape_distance(shape, corner);
    double sine = wf_length(wf_cross(own.normal, wf_triangle_normal(surface, other->triangle)));
    if (wf_min(sine, fabs(rise) / width) > LEAST_SHARP + roughness(job, other))
        return WF_EDGE_SHARP;
    return fabs(rise) > 2 * job->tolerance &&
                   is_jump(job, own.curvature, own.curvature + 2 * rise / (width * width))
               ? WF_EDGE_TANGENT
               : WF_EDGE_SMOOTH;
}

wf_edge_kind wf_contact(const wf_recovery *job, const wf_facet *facet, const wf_link *link) {
    const wf_shape *shape = &wf_region_of(job, facet)->shape;
    const wf_region *other = wf_region_of(job, wf_facet_at(job, link->facet));
    if (!other)
        return contact_with_free(job, shape, link);
    wf_vec3 along = wf_link_vector(job->surface, link);
    wf_vec3 middle = wf_add(job->surface->vertices[link->ends[0]], wf_scale(along, 0.5));
    /* A curved edge leaves its chord, so the normals are compared where it does not. */
    wf_vec3 end = job->surface->vertices[link->ends[0]];
    side a = side_at(shape, middle, along), b = side_at(&other->shape, middle, along);
    double sine = wf_length(wf_cross(a.normal, b.normal));
    if (sine > LEAST_SHARP && sine < 0.3)
        sine = wf_min(sine, wf_length(wf_cross(side_at(shape, end, along).normal,
                                               side_at(&other->shape, end, along).normal)));
    if (sine > LEAST_SHARP)
        return WF_EDGE_SHARP;
    return is_jump(job, a.curvature, wf_dot(a.normal, b.normal) < 0 ? -b.curvature : b.curvature)
               ? WF_EDGE_TANGENT
               : WF_EDGE_SMOOTH;
}

double wf_step_sag(const wf_recovery *job, const wf_facet *facet, const wf_link *link) {
    double own = wf_facet_width(job->surface, facet, link);
    double other = wf_facet_width(job->surface, wf_facet_at(job, link->facet), link);
    return own > 3 * other || other > 3 * own ? INFINITY
                                              : sqrt(link->bend) * wf_min(own, other) / 8;
}

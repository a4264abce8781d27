#include "core/surface/faces/shape.h"

wf_shape wf_shape_plane(wf_vec3 origin, wf_vec3 normal, wf_vec3 toward) {
    wf_vec3 x = wf_unit(wf_cross(toward, normal));
    return (wf_shape){WF_PLANE, origin, x, wf_cross(normal, x), normal, 0, 0, 0};
}

/* Euler's formula, from the two principal curvatures. */
double wf_shape_curvature(const wf_shape *shape, const wf_foot *foot, wf_vec3 tangent) {
    wf_vec3 p = foot->local;
    double g = shape->geodesic, k = shape->parallel;
    wf_vec3 around = {1 - g * p.y - k * p.z, g * p.x, k * p.x};
    double cosine = wf_dot(around, wf_shape_local(shape, tangent)) / foot->reach;
    return shape->meridian + cosine * cosine * (wf_foot_curvature(shape, foot) - shape->meridian);
}

wf_primitive wf_shape_primitive(const wf_shape *shape) {
    wf_primitive primitive = {shape->geometry, shape->origin, shape->z, 0, 0, 0};
    if (shape->geometry == WF_PLANE || shape->geometry == WF_FREE_FORM)
        return primitive;
    double g = shape->geodesic, k = shape->parallel, radius = 1 / sqrt(g * g + k * k);
    wf_vec3 inward = wf_shape_world(shape, (wf_vec3){0, g * radius, k * radius});
    primitive.axis = wf_shape_world(shape, (wf_vec3){0, k * radius, -g * radius});
    primitive.origin = wf_add(shape->origin, wf_scale(inward, radius));
    primitive.radius = radius;
    if (shape->geometry == WF_CONE)
        primitive.slope = -g / k;
    if (shape->geometry == WF_TORUS) {
        double tube = 1 / shape->meridian;
        primitive.origin = wf_add(primitive.origin, wf_scale(primitive.axis, -g * radius * tube));
        primitive.radius = radius - k * radius * tube;
        primitive.tube = fabs(tube);
    }
    return primitive;
}

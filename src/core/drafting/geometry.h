/* The mesh's three axes by number, and what counts as the same in a measurement. */
#ifndef WF_DRAFTING_GEOMETRY_H
#define WF_DRAFTING_GEOMETRY_H

#include "core/base/tolerance.h"
#include "core/base/vector.h"

static inline wf_vec3 wf_axis_direction(int axis) {
    return (wf_vec3){axis == 0, axis == 1, axis == 2};
}

/* The one that a direction is nearest to. */
static inline int wf_main_axis(wf_vec3 direction) {
    double x = fabs(direction.x), y = fabs(direction.y), z = fabs(direction.z);
    return x >= y && x >= z ? 0 : y >= z ? 1 : 2;
}

/* For unit vectors, whichever way each points. */
static inline bool wf_are_parallel(wf_vec3 a, wf_vec3 b) {
    wf_vec3 cross = wf_cross(a, b);
    return wf_dot(cross, cross) < WF_SAME_DIRECTION * WF_SAME_DIRECTION;
}

/* Whether a unit vector lies along one of the mesh's axes. */
static inline bool wf_is_along_axis(wf_vec3 direction) {
    return wf_are_parallel(direction, wf_axis_direction(wf_main_axis(direction)));
}

static inline bool wf_are_square(wf_vec3 a, wf_vec3 b) {
    return fabs(wf_dot(a, b)) < WF_SAME_DIRECTION;
}

/* What is left of a vector without its part along a unit direction. */
static inline wf_vec3 wf_reject(wf_vec3 vector, wf_vec3 direction) {
    return wf_sub(vector, wf_scale(direction, wf_dot(vector, direction)));
}

#endif

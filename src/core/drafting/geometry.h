/* The mesh's three axes by number, and what counts as the same in a measurement. */
#ifndef WF_DRAFTING_GEOMETRY_H
#define WF_DRAFTING_GEOMETRY_H

#include "core/base/vector.h"

/* Of the mesh's size: two measured lengths this close are one. It is twice a hairline. */
#define WF_SAME_LENGTH 2e-5
/* Of a radius, or in radians: fits to two pieces of one cylinder differ by less than this. */
#define WF_SAME_RADIUS 2e-3
/* In radians: an axis this close to a direction lies along it. Six digits give no better. */
#define WF_SAME_DIRECTION 2e-4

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

static inline bool wf_are_square(wf_vec3 a, wf_vec3 b) {
    return fabs(wf_dot(a, b)) < WF_SAME_DIRECTION;
}

/* What is left of a vector without its part along a unit direction. */
static inline wf_vec3 wf_reject(wf_vec3 vector, wf_vec3 direction) {
    return wf_sub(vector, wf_scale(direction, wf_dot(vector, direction)));
}

/* For qsort. */
static inline int wf_order(double a, double b) {
    return (a > b) - (a < b);
}

#endif

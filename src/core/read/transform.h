/* Affine transforms, as scene formats use them to place their meshes. */
#ifndef WF_READ_TRANSFORM_H
#define WF_READ_TRANSFORM_H

#include "core/base/vector.h"

/* Where the three axes and the origin go. */
typedef struct {
    wf_vec3 x, y, z, origin;
} wf_transform;

static inline wf_transform wf_transform_identity() {
    return (wf_transform){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
}

/* From four columns of three numbers, `stride` numbers apart. */
static inline wf_transform wf_transform_of_columns(const double *numbers, size_t stride) {
    wf_vec3 columns[4];
    for (size_t i = 0; i < 4; i++, numbers += stride)
        columns[i] = (wf_vec3){numbers[0], numbers[1], numbers[2]};
    return (wf_transform){columns[0], columns[1], columns[2], columns[3]};
}

static inline wf_vec3 wf_transform_vector(const wf_transform *by, wf_vec3 v) {
    return wf_add(wf_add(wf_scale(by->x, v.x), wf_scale(by->y, v.y)), wf_scale(by->z, v.z));
}

static inline wf_vec3 wf_transform_point(const wf_transform *by, wf_vec3 point) {
    return wf_add(wf_transform_vector(by, point), by->origin);
}

/* `inner`, then `outer`. */
static inline wf_transform wf_transform_join(const wf_transform *outer, const wf_transform *inner) {
    return (wf_transform){
        wf_transform_vector(outer, inner->x), wf_transform_vector(outer, inner->y),
        wf_transform_vector(outer, inner->z), wf_transform_point(outer, inner->origin)};
}

/* Whether it changes lengths by more than the rounding of a rotation would. */
static inline bool wf_transform_scales(const wf_transform *by) {
    return fabs(wf_dot(by->x, by->x) - 1) + fabs(wf_dot(by->y, by->y) - 1) +
               fabs(wf_dot(by->z, by->z) - 1) >
           0.01;
}

static inline bool wf_transform_mirrors(const wf_transform *by) {
    return wf_dot(wf_cross(by->x, by->y), by->z) < 0;
}

#endif

/* Normals at triangles' corners, smooth across every edge that is no crease. */
#ifndef WF_RASTER_SMOOTH_H
#define WF_RASTER_SMOOTH_H

#include "core/raster/lanes.h"
#include "core/view/scene.h"

#include <stdatomic.h>

/* A normal is found when it is first asked for, so hidden faces cost nothing. Any thread may ask:
 * two that find the same one write the same value. */
typedef struct {
    const wf_surface *surface;
    const wf_view *view;
    float crease_bend;
    double weight_scale;
    _Atomic uint32_t *packed; /* for each corner: x, y and z in 10 bits each; 0 until known */
} wf_smoother;

bool wf_smoother_prepare(wf_context *context, const wf_scene *scene, double crease_angle,
                         wf_smoother *smoother);

uint32_t wf_smoother_find(const wf_smoother *smoother, uint32_t corner);

/* Packed, and in eye space. It points to the same side as the triangle's own normal. */
static inline uint32_t wf_corner_normal(const wf_smoother *smoother, uint32_t corner) {
    uint32_t packed = atomic_load_explicit(&smoother->packed[corner], memory_order_relaxed);
    return packed ? packed : wf_smoother_find(smoother, corner);
}

/* The first three lanes are x, y and z, of a length of about 511. */
static inline wf_floats wf_unpack_normal(uint32_t packed) {
    wf_ints parts = (wf_ints){1023, 1023 << 10, 1023 << 20} & (int32_t)packed;
    return __builtin_convertvector(parts, wf_floats) * (wf_floats){1, 0x1p-10F, 0x1p-20F} - 512;
}

#endif

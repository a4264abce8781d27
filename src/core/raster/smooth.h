/* Normals at triangles' corners, smooth across every edge that is no crease. */
#ifndef WF_RASTER_SMOOTH_H
#define WF_RASTER_SMOOTH_H

#include "core/mesh/surface.h"

#include <stdatomic.h>

/* A normal is found when it is first asked for, so hidden faces cost nothing. Any thread may ask:
 * two that find the same one write the same value. */
typedef struct {
    const wf_surface *surface;
    float crease_bend;
    double weight_scale;
    _Atomic uint32_t *packed; /* for each corner: x, y and z in 10 bits each; 0 until known */
} wf_smoother;

bool wf_smoother_prepare(wf_context *context, const wf_surface *surface, double crease_angle,
                         wf_smoother *smoother);

uint32_t wf_smoother_find(const wf_smoother *smoother, uint32_t corner);

/* Packed. It points to the same side as the triangle's own normal. */
static inline uint32_t wf_corner_normal(const wf_smoother *smoother, uint32_t corner) {
    uint32_t packed = atomic_load_explicit(&smoother->packed[corner], memory_order_relaxed);
    return packed ? packed : wf_smoother_find(smoother, corner);
}

enum { WF_PACKED_ONE = 511 };

/* The result's length is WF_PACKED_ONE. */
static inline wf_vec3 wf_unpack_normal(uint32_t packed) {
    return (wf_vec3){(int)(packed & 1023) - 512, (int)(packed >> 10 & 1023) - 512,
                     (int)(packed >> 20) - 512};
}

#endif

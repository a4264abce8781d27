/* More operations on the four floats of a baseline vector, which hold the samples of a pixel. */
#ifndef WF_RASTER_LANES_H
#define WF_RASTER_LANES_H

#include "core/base/wide.h"

#include <math.h>

static_assert(WF_FLOATS == 4, "the rasteriser is not compiled for wider vectors");

typedef int32_t wf_ints __attribute__((vector_size(16))); /* a comparison gives -1 or 0 a lane */

static inline wf_ints wf_choose_ints(wf_ints mask, wf_ints yes, wf_ints no) {
    return (yes & mask) | (no & ~mask);
}

/* NaN becomes `low`. */
static inline wf_floats wf_lanes_clamp(wf_floats value, float low, float high) {
    return wf_floats_min(wf_floats_max(value, wf_floats_of(low)), wf_floats_of(high));
}

static inline wf_floats wf_lanes_sqrt(wf_floats a) {
    return WF_EITHER(sqrt_ps(a), ((wf_floats){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])}));
}

static inline wf_floats wf_lanes_truncate(wf_floats a) {
    return __builtin_convertvector(__builtin_convertvector(a, wf_ints), wf_floats);
}

static inline bool wf_lanes_any(wf_ints mask) {
    return wf_float_mask_bits(mask) != 0;
}

static inline float wf_lanes_least(wf_floats a) {
    a = wf_floats_min(a, (wf_floats){a[2], a[3], a[0], a[1]});
    return wf_floats_min(a, (wf_floats){a[1], a[0], a[3], a[2]})[0];
}

static inline float wf_lanes_most(wf_floats a) {
    return -wf_lanes_least(-a);
}

#endif

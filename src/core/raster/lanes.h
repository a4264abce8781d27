/* Four numbers at a time, in the vector instructions that every x86-64 and arm64 has. Each lane
 * rounds as a plain float does, so pictures do not depend on the processor. */
#ifndef WF_RASTER_LANES_H
#define WF_RASTER_LANES_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef float wf_floats __attribute__((vector_size(16)));
typedef int32_t wf_ints __attribute__((vector_size(16))); /* a comparison gives -1 or 0 a lane */

static inline wf_floats wf_lanes_of(float value) {
    return (wf_floats){value, value, value, value};
}

static inline wf_ints wf_lanes_pick_ints(wf_ints mask, wf_ints yes, wf_ints no) {
    return (yes & mask) | (no & ~mask);
}

static inline wf_floats wf_lanes_pick(wf_ints mask, wf_floats yes, wf_floats no) {
    return (wf_floats)wf_lanes_pick_ints(mask, (wf_ints)yes, (wf_ints)no);
}

/* Like wf_min and wf_max, they give `b` where either is NaN. */
static inline wf_floats wf_lanes_min(wf_floats a, wf_floats b) {
#ifdef __SSE__
    return __builtin_ia32_minps(a, b);
#else
    return wf_lanes_pick(a < b, a, b);
#endif
}

static inline wf_floats wf_lanes_max(wf_floats a, wf_floats b) {
#ifdef __SSE__
    return __builtin_ia32_maxps(a, b);
#else
    return wf_lanes_pick(a > b, a, b);
#endif
}

/* NaN becomes `low`. */
static inline wf_floats wf_lanes_clamp(wf_floats value, float low, float high) {
    return wf_lanes_min(wf_lanes_max(value, wf_lanes_of(low)), wf_lanes_of(high));
}

static inline wf_floats wf_lanes_sqrt(wf_floats a) {
#ifdef __SSE__
    return __builtin_ia32_sqrtps(a);
#else
    return (wf_floats){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
#endif
}

static inline wf_floats wf_lanes_truncate(wf_floats a) {
    return __builtin_convertvector(__builtin_convertvector(a, wf_ints), wf_floats);
}

static inline bool wf_lanes_any(wf_ints mask) {
#ifdef __SSE__
    return __builtin_ia32_movmskps((wf_floats)mask);
#else
    return mask[0] | mask[1] | mask[2] | mask[3];
#endif
}

static inline float wf_lanes_least(wf_floats a) {
    a = wf_lanes_min(a, (wf_floats){a[2], a[3], a[0], a[1]});
    return wf_lanes_min(a, (wf_floats){a[1], a[0], a[3], a[2]})[0];
}

static inline float wf_lanes_most(wf_floats a) {
    return -wf_lanes_least(-a);
}

#endif

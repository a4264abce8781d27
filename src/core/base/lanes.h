/* Four floats at once, in the vector instructions that every x86-64 and arm64 has. */
#ifndef WF_BASE_LANES_H
#define WF_BASE_LANES_H

typedef float wf_lanes __attribute__((vector_size(16)));

static inline wf_lanes wf_lanes_of(float value) {
    return (wf_lanes){value, value, value, value};
}

#ifdef __SSE2__
#include <emmintrin.h>

static inline wf_lanes wf_lanes_min(wf_lanes a, wf_lanes b) {
    return _mm_min_ps(a, b);
}

static inline wf_lanes wf_lanes_max(wf_lanes a, wf_lanes b) {
    return _mm_max_ps(a, b);
}

/* Bit i is set where a[i] <= b[i]. */
static inline unsigned wf_lanes_at_most(wf_lanes a, wf_lanes b) {
    return (unsigned)_mm_movemask_ps(_mm_cmple_ps(a, b));
}
#else
typedef int wf_lane_mask __attribute__((vector_size(16)));

static inline wf_lanes wf_lanes_choose(wf_lane_mask first, wf_lanes a, wf_lanes b) {
    return (wf_lanes)((first & (wf_lane_mask)a) | (~first & (wf_lane_mask)b));
}

static inline wf_lanes wf_lanes_min(wf_lanes a, wf_lanes b) {
    return wf_lanes_choose(a < b, a, b);
}

static inline wf_lanes wf_lanes_max(wf_lanes a, wf_lanes b) {
    return wf_lanes_choose(a > b, a, b);
}

static inline unsigned wf_lanes_at_most(wf_lanes a, wf_lanes b) {
    wf_lane_mask bits = (a <= b) & (wf_lane_mask){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
}
#endif

#endif

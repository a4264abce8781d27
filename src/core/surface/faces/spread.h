/* Samples that are spread evenly over a list. */
#ifndef WF_SURFACE_FACES_SPREAD_H
#define WF_SURFACE_FACES_SPREAD_H

#include <stddef.h>
#include <stdint.h>

/* The place of a sample among `count` items. Steps of the golden ratio keep out of step with the
 * rows of a regular mesh. */
static inline size_t wf_spread(uint32_t sample, size_t count) {
    uint32_t share = sample * 0x9E3779B9U;
    return (size_t)((uint64_t)share * count >> 32);
}

#endif

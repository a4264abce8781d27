/* Finds points that coincide. A weld map gives, for each point, the first one that it matches. */
#ifndef WF_SURFACE_WELD_H
#define WF_SURFACE_WELD_H

#include "core/base/memory.h"

#include <string.h>

/* The high bits are the best mixed. */
static inline uint64_t wf_hash_words(uint64_t x, uint64_t y, uint64_t z) {
    uint64_t hash = (x ^ x >> 32) * 0x9E3779B97F4A7C15U + (y ^ y >> 32) * 0xC2B2AE3D27D4EB4FU +
                    (z ^ z >> 32) * 0xD6E8FEB86659FD93U;
    return (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U;
}

/* Equal points hash alike, 0 and -0 included. */
static inline uint64_t wf_hash_point(wf_vec3 point) {
    double coordinates[3] = {point.x + 0.0, point.y + 0.0, point.z + 0.0};
    uint64_t bits[3];
    memcpy(bits, coordinates, sizeof bits);
    return wf_hash_words(bits[0], bits[1], bits[2]);
}

static inline bool wf_same_point(wf_vec3 a, wf_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* The weld map of equal points, or null on failure. `distinct` gets how many map to themselves. */
uint32_t *wf_weld_exact(wf_context *context, const wf_vec3 *points, size_t count, size_t *distinct);

/* The same for points within `reach` of each other on every axis. No point moves farther than
 * that: one that is mapped away is matched by no other. */
uint32_t *wf_weld_near(wf_context *context, const wf_vec3 *points, size_t count, double reach,
                       size_t *distinct);

/* Removes the points that were mapped away, and turns `map` into the new numbering. */
void wf_weld_compact(wf_context *context, wf_points *points, uint32_t *map);

bool wf_renumber(wf_context *context, wf_indices *indices, const uint32_t *map);

#endif

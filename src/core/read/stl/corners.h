/* How both kinds of STL add a facet's corner to a chunk. */
#ifndef WF_READ_STL_CORNERS_H
#define WF_READ_STL_CORNERS_H

#include "core/read/text/chunks.h"
#include "core/surface/weld.h"

/* STL repeats a vertex for each of its facets, about six times. Most repeats come close together,
 * and are dropped here; the weld finds the rest. */
enum { WF_STL_RECENT_BITS = 12, WF_STL_RECENT_COUNT = 1 << WF_STL_RECENT_BITS };

/* The chunk needs room for a vertex and a corner. `recent` starts as zeros. */
WF_INLINE void wf_stl_add_corner(wf_mesh *chunk, uint32_t *recent, wf_vec3 point) {
    uint32_t *slot = &recent[wf_hash_point(point) >> (64 - WF_STL_RECENT_BITS)];
    uint32_t count = (uint32_t)chunk->vertices.count, seen = *slot;
    wf_vec3 *vertices = chunk->vertices.items;
    vertices[count] = point;
    uint64_t own[3], other[3];
    memcpy(own, &point, sizeof own);
    memcpy(other, &vertices[seen], sizeof other);
    /* No branch: hits and misses are as good as random. */
    uint32_t hit =
        ((own[0] ^ other[0]) | (own[1] ^ other[1]) | (own[2] ^ other[2]) | (seen == count)) == 0;
    uint32_t vertex = count ^ ((count ^ seen) & -hit);
    *slot = vertex;
    chunk->vertices.count = count + 1 - hit;
    chunk->corners.items[chunk->corners.count++] = WF_CHUNK_START + vertex;
}

#endif

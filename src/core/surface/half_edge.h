/* Finds the sides that run along the same edge.
 *
 * Side s belongs to triangle s / 3, and runs from corner s to corner wf_next_half_edge(s). The
 * sides along one edge form a ring: each names the next, and a border names itself. The lowest side
 * leads its ring, and is the only one with ring[s] >= s. */
#ifndef WF_SURFACE_HALF_EDGE_H
#define WF_SURFACE_HALF_EDGE_H

#include "core/base/memory.h"

static inline uint32_t wf_next_half_edge(uint32_t half_edge) {
    return half_edge % 3 == 2 ? half_edge - 2 : half_edge + 1;
}

/* The corner that a side faces. */
static inline uint32_t wf_opposite_corner(uint32_t half_edge) {
    return half_edge % 3 == 0 ? half_edge + 2 : half_edge - 1;
}

/* What a list of vertex indices holds. */
typedef enum { WF_TRIANGLES, WF_PAIRS } wf_layout;

/* The rings of the triangles' sides, or of the pairs, each of which is one side. NULL on failure.
 */
uint32_t *wf_link_half_edges(wf_context *context, wf_indices indices, wf_layout layout,
                             size_t vertex_count);

/* Brings the rings of triangles up to date. Only edges at a `touched` vertex are new, or have
 * gained or lost a side. */
bool wf_relink_half_edges(wf_context *context, wf_indices corners, const bool *touched,
                          size_t vertex_count, uint32_t *radial);

/* Fills an empty list with each edge once, as a pair, in the order and direction first seen.
 * An edge from a vertex to itself is left out. */
bool wf_unique_edges(wf_context *context, wf_indices indices, wf_layout layout, size_t vertex_count,
                     wf_indices *edges);

#endif

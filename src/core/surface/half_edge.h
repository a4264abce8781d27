/* Half-edge adjacency for meshes that need not be manifold, as in the radial-edge structure.
 *
 * Half-edge h belongs to triangle h / 3, and runs from corner h to corner wf_next_half_edge(h). In
 * place of twins, all the half-edges along one edge form a radial cycle: radial[h] is the next, and
 * a border's is itself. The lowest is the cycle's leader, and the only one with radial[h] >= h. */
#ifndef WF_SURFACE_HALF_EDGE_H
#define WF_SURFACE_HALF_EDGE_H

#include "core/base/memory.h"

static inline uint32_t wf_next_half_edge(uint32_t half_edge) {
    return half_edge % 3 == 2 ? half_edge - 2 : half_edge + 1;
}

/* The corner of its triangle that a half-edge does not touch. */
static inline uint32_t wf_opposite_corner(uint32_t half_edge) {
    return half_edge % 3 == 0 ? half_edge + 2 : half_edge - 1;
}

/* What a list of vertex indices holds. */
typedef enum { WF_TRIANGLES, WF_PAIRS } wf_layout;

/* The radial cycles of the triangles' half-edges, or of the pairs, each of which counts as one
 * half-edge. Null on failure. */
uint32_t *wf_link_half_edges(wf_context *context, wf_indices indices, wf_layout layout,
                             size_t vertex_count);

/* Brings the radial cycles of triangles up to date. Only edges at a `touched` vertex may be new,
 * or have gained or lost a half-edge. */
bool wf_relink_half_edges(wf_context *context, wf_indices corners, const bool *touched,
                          size_t vertex_count, uint32_t *radial);

/* Fills an empty list with each edge once, as a pair, in the order and direction first seen.
 * An edge from a vertex to itself is left out. */
bool wf_unique_edges(wf_context *context, wf_indices indices, wf_layout layout, size_t vertex_count,
                     wf_indices *edges);

#endif

/* Mends what keeps a surface's triangles from finding their neighbours. */
#ifndef WF_SURFACE_MEND_H
#define WF_SURFACE_MEND_H

#include "core/surface/surface.h"

/* Takes a surface with corners and normals, and sets its rings. On the way it removes triangles of
 * no real area and copies of others, closes hairline gaps and splits sides at T-junctions. `thin`
 * lists the triangles that are thin by the measure above. */
bool wf_surface_mend(wf_context *context, wf_surface *surface, wf_indices thin);

/* What a step of the above has done. A step needs current rings. Afterwards they are out of date at
 * the vertices that it touched. Removing triangles moves others. */
typedef struct {
    wf_surface *surface;
    bool *touched; /* for each vertex; NULL until one is */
} wf_mending;

/* A step calls this before its first change. */
static inline bool wf_begin_change(wf_context *context, wf_mending *mending) {
    mending->surface->as_given = false;
    return mending->touched ||
           (mending->touched = WF_NEW_ZEROED(context, bool, mending->surface->vertex_count));
}

/* `loose` lists, in order, the sides that may need it. */
bool wf_split_t_junctions(wf_context *context, wf_mending *mending, wf_indices loose);

/* The vertex at one end of a listed side. Those of side i are ends 2i and 2i + 1. */
static inline uint32_t wf_end_of_half_edges(const wf_surface *surface, wf_indices half_edges,
                                            size_t end) {
    uint32_t half_edge = half_edges.items[end / 2];
    return surface->corners.items[end % 2 ? wf_next_half_edge(half_edge) : half_edge];
}

/* The vertices at the ends of the sides, each once. */
bool wf_ends_of_half_edges(wf_context *context, const wf_surface *surface, wf_indices half_edges,
                           wf_indices *vertices);

/* After a vertex or side has moved, lines that lay on the surface must still count as on it. */
static inline void wf_allow_for_move(wf_surface *surface, double distance) {
    surface->tolerance = wf_max(surface->tolerance, 2 * distance);
}

#endif

/* The state that the steps of mending share. mend.c runs the steps. */
#ifndef WF_SURFACE_MENDING_H
#define WF_SURFACE_MENDING_H

#include "core/surface/surface.h"

/* A step needs current radial cycles, and leaves them out of date at the vertices that it marks as
 * touched. Removing a triangle renumbers others. */
typedef struct {
    wf_surface *surface;
    bool *touched; /* for each vertex; null until one is */
    double reach;  /* the widest gap to close for now */
    bool put_off;  /* a step has left a gap that is wider than that, but only a hairline */
    bool may_have_pleats;
} wf_mending;

/* A step calls this before its first change. */
bool wf_begin_change(wf_context *context, wf_mending *mending);

/* Brings the radial cycles up to date after a step. */
bool wf_relink(wf_context *context, wf_mending *mending);

/* After a vertex or an edge has moved, lines that lay on the surface must still count as on it. */
static inline void wf_allow_for_move(wf_surface *surface, double distance) {
    surface->tolerance = wf_max(surface->tolerance, 2 * distance);
}

/* The vertex at one end of a listed half-edge. The ends of the ith are numbered 2i and 2i + 1. */
static inline uint32_t wf_end_of_half_edges(const wf_surface *surface, wf_indices half_edges,
                                            size_t end) {
    uint32_t half_edge = half_edges.items[end / 2];
    return surface->corners.items[end % 2 ? wf_next_half_edge(half_edge) : half_edge];
}

/* Lists the vertices at the ends of the half-edges, each once. */
bool wf_ends_of_half_edges(wf_context *context, const wf_surface *surface, wf_indices half_edges,
                           wf_indices *vertices);

/* The edge between two triangles comes to join their apexes, which must differ. None of their edges
 * may have over two faces. It keeps the radial cycles up to date. */
void wf_flip_edge(wf_surface *surface, uint32_t base);

#endif

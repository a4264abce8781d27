#include "core/surface/mending.h"

bool wf_begin_change(wf_context *context, wf_mending *mending) {
    mending->surface->is_closed = mending->surface->as_given = false;
    return mending->touched ||
           (mending->touched = WF_NEW_ZEROED(context, bool, mending->surface->vertex_count));
}

/* Moves the marks from `touched` to the surface's `mended`. */
static void note_mended(wf_context *context, wf_mending *mending) {
    wf_surface *surface = mending->surface;
    bool *touched = mending->touched, *before = surface->mended;
    if (!touched)
        return;
    for (size_t i = 0, count = before ? surface->vertex_count : 0; i < count; i++)
        touched[i] |= before[i];
    wf_free(context, before);
    surface->mended = touched;
    mending->touched = nullptr;
}

/* Linking anew is quicker once much has been touched. */
bool wf_relink(wf_context *context, wf_mending *mending) {
    wf_surface *surface = mending->surface;
    size_t touched = 0;
    for (size_t i = 0; mending->touched && i < surface->vertex_count; i++)
        touched += mending->touched[i];
    if (touched > wf_surface_triangle_count(surface) / 16) {
        wf_free(context, surface->radial);
        surface->radial =
            wf_link_half_edges(context, surface->corners, WF_TRIANGLES, surface->vertex_count);
    } else if (touched > 0) {
        wf_relink_half_edges(context, surface->corners, mending->touched, surface->vertex_count,
                             surface->radial);
    }
    note_mended(context, mending);
    return !wf_failed(context);
}

bool wf_ends_of_half_edges(wf_context *context, const wf_surface *surface, wf_indices half_edges,
                           wf_indices *vertices) {
    bool *seen = WF_NEW_ZEROED(context, bool, surface->vertex_count);
    if (!seen)
        return false;
    for (size_t i = 0; i < 2 * half_edges.count; i++) {
        uint32_t vertex = wf_end_of_half_edges(surface, half_edges, i);
        if (!seen[vertex] && !WF_PUSH(context, vertices, vertex))
            return false;
        seen[vertex] = true;
    }
    wf_free(context, seen);
    return true;
}

static void pair_up(wf_surface *surface, uint32_t one, uint32_t other) {
    surface->radial[one] = other;
    surface->radial[other] = one;
}

/* One half-edge takes the place of another, which has one partner or none. */
static void take_place(wf_surface *surface, uint32_t heir, uint32_t old) {
    pair_up(surface, heir, surface->radial[old] == old ? heir : surface->radial[old]);
}

void wf_flip_edge(wf_surface *surface, uint32_t base) {
    uint32_t *corners = surface->corners.items, other = surface->radial[base];
    uint32_t apex = wf_opposite_corner(base), other_apex = wf_opposite_corner(other);
    corners[base] = corners[other_apex];
    corners[other] = corners[apex];
    take_place(surface, base, other_apex);
    take_place(surface, other, apex);
    pair_up(surface, apex, other_apex);
}

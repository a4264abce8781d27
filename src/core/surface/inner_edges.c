#include "core/surface/inner_edges.h"

#include <stdlib.h>

/* An edge of more faces is not examined, since each would be compared with each. */
enum { MOST_FACES = 16 };

static uint64_t key_of(const wf_surface *surface, uint32_t half_edge) {
    uint64_t from = surface->corners.items[half_edge],
             to = surface->corners.items[wf_next_half_edge(half_edge)];
    return from < to ? from << 32 | to : to << 32 | from;
}

static bool is_inner(const wf_surface *surface, uint32_t half_edge) {
    for (uint32_t other = surface->radial[half_edge]; other != half_edge;
         other = surface->radial[other])
        if (surface->face_of[other / 3] == surface->face_of[half_edge / 3] &&
            wf_wound_alike(surface, half_edge, other))
            return true;
    return false;
}

/* Whether the edge has inner half-edges, and all the others lie on top of each other. */
static bool swallows_border(const wf_surface *surface, uint32_t leader) {
    size_t faces = 1, inner = 0;
    for (uint32_t other = surface->radial[leader]; other != leader; other = surface->radial[other])
        faces++;
    if (faces < 3 || faces > MOST_FACES)
        return false;
    uint32_t border = WF_NONE;
    for (uint32_t i = 0, own = leader; i < faces; i++, own = surface->radial[own]) {
        if (is_inner(surface, own))
            inner++;
        else if (border == WF_NONE)
            border = own;
        else if (wf_bend(surface, border, own) <= WF_FOLDED_SHUT)
            return false;
    }
    return inner > 0 && border != WF_NONE;
}

bool wf_find_swallowed_borders(wf_context *context, const wf_surface *surface, wf_indices loose,
                               wf_edge_keys *borders) {
    for (size_t i = 0; i < loose.count; i++) {
        uint32_t half_edge = loose.items[i];
        if (surface->radial[half_edge] > half_edge && swallows_border(surface, half_edge) &&
            !WF_PUSH(context, borders, key_of(surface, half_edge)))
            return false;
    }
    if (borders->count > 1)
        qsort(borders->items, borders->count, sizeof *borders->items, wf_rising_words);
    return true;
}

void wf_reopen_borders(wf_surface *surface, wf_edge_keys borders) {
    for (uint32_t half_edge = 0; borders.count && half_edge < surface->corners.count; half_edge++) {
        uint64_t key = key_of(surface, half_edge);
        if (bsearch(&key, borders.items, borders.count, sizeof key, wf_rising_words))
            surface->radial[half_edge] = half_edge;
    }
}

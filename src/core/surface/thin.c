#include "core/surface/thin.h"

#include "core/surface/prune.h"

/* Far from the origin, even doubles round a straight row of corners into a triangle. */
static bool has_no_area(const wf_surface *surface, uint32_t triangle) {
    double rounding =
        WF_DOUBLE_ROUNDING * wf_length(wf_surface_corner(surface, 3 * (size_t)triangle));
    return wf_is_lower(surface, triangle,
                       wf_max(WF_FLAT_TOLERANCES * surface->tolerance, rounding));
}

/* Whether this and its neighbour are two thin cap triangles back to back: they share their longest
 * edge, and this one's apex is far from both ends of it. Both may be fillers of one crack, so being
 * parallel to each other does not show that either is part of a face. */
static bool is_one_of_two_caps(const wf_surface *surface, uint32_t half_edge, double height) {
    uint32_t other = surface->radial[half_edge];
    return wf_is_sliver_along(surface, wf_next_half_edge(half_edge), height) &&
           wf_is_sliver_along(surface, wf_opposite_corner(half_edge), height) &&
           wf_longest_half_edge(surface, other / 3) == other && wf_is_thin(surface, other / 3);
}

/* A filler is a sliver that an exporter added to close a T-junction. Its normal is mere rounding,
 * and would show as a crease. A true sliver of a finely cut face is told from it by being nearly
 * parallel to its neighbour. The lower the sliver, the less tilt it is allowed. */
static bool is_filler(const wf_surface *surface, uint32_t triangle) {
    uint32_t half_edge = wf_longest_half_edge(surface, triangle),
             other = surface->radial[half_edge];
    double height = wf_surface_height(surface, triangle),
           in_tolerances = height / surface->tolerance;
    if (in_tolerances > WF_THIN_TOLERANCES || !wf_is_sliver_along(surface, half_edge, height))
        return false;
    double cosine = wf_dot(wf_unit(wf_surface_area(surface, triangle)),
                           wf_unit(wf_surface_area(surface, other / 3)));
    double tilt = 1 - (wf_wound_alike(surface, half_edge, other) ? cosine : -cosine);
    return surface->radial[other] != half_edge ||
           tilt > WF_FILLER_TILT * wf_min(in_tolerances * in_tolerances, 1) ||
           is_one_of_two_caps(surface, half_edge, height);
}

typedef bool triangle_test(const wf_surface *surface, uint32_t triangle);

/* Whether the half-edge is the base of a cap whose apex is on it, and clear of its ends. */
static bool can_absorb(const wf_surface *surface, uint32_t base) {
    for (uint32_t own = wf_next_half_edge(base); own != base; own = wf_next_half_edge(own))
        if (!wf_is_paired(surface, own) ||
            wf_length(wf_surface_vector(surface, own)) <= surface->tolerance)
            return false;
    const uint32_t *corners = surface->corners.items;
    uint32_t far = wf_opposite_corner(surface->radial[base]);
    return wf_is_paired(surface, base) && wf_is_paired(surface, far) &&
           corners[far] != corners[wf_opposite_corner(base)] && wf_is_thin(surface, base / 3);
}

/* The cap comes to be of its neighbour's face, and takes part of that if it has no area. */
static void absorb_cap(wf_mending *mending, uint32_t base) {
    wf_surface *surface = mending->surface;
    const uint32_t *corners = surface->corners.items, neighbour = surface->radial[base] / 3;
    mending->touched[corners[base]] = mending->touched[corners[wf_opposite_corner(base)]] = true;
    surface->normals[base / 3] = surface->normals[neighbour];
    surface->face_of[base / 3] = surface->face_of[neighbour];
    if (has_no_area(surface, base / 3))
        wf_flip_edge(surface, base);
}

/* Each bad cap joins a sound neighbour at its base, and is then sound too. Caps may lie on each
 * other's short sides, and each then frees the next. */
static bool absorb_caps(wf_context *context, wf_mending *mending, wf_indices caps, bool *is_bad) {
    wf_surface *surface = mending->surface;
    wf_indices waiting = {};
    double highest = 0;
    if (!WF_APPEND(context, &waiting, caps.items, caps.count))
        return false;
    while (waiting.count > 0 && wf_poll(context, 1)) {
        uint32_t cap = waiting.items[--waiting.count], base = wf_longest_half_edge(surface, cap);
        if (!is_bad[cap] || is_bad[surface->radial[base] / 3] || !can_absorb(surface, base))
            continue;
        if (!wf_begin_change(context, mending) ||
            !WF_PUSH(context, &waiting, surface->radial[wf_next_half_edge(base)] / 3) ||
            !WF_PUSH(context, &waiting, surface->radial[wf_opposite_corner(base)] / 3))
            return false;
        highest = wf_max(highest, wf_surface_height(surface, cap));
        absorb_cap(mending, base);
        is_bad[cap] = false;
    }
    wf_allow_for_move(surface, highest);
    WF_LIST_FREE(context, &waiting);
    return !wf_failed(context);
}

static bool list_where(wf_context *context, const wf_surface *surface, wf_indices triangles,
                       triangle_test *test, wf_indices *found) {
    for (size_t i = 0; i < triangles.count; i++) {
        uint32_t triangle = triangles.items[i];
        bool fails = triangle < wf_surface_triangle_count(surface) && test(surface, triangle);
        if (!wf_poll(context, 1) || (fails && !WF_PUSH(context, found, triangle)))
            return false;
    }
    return true;
}

/* Removing a triangle opens a crack, and closing that is a guess where vertices are closer together
 * than a hairline. So only those that no neighbour absorbs are removed. */
static bool mend_where(wf_context *context, wf_mending *mending, wf_indices triangles,
                       triangle_test *test) {
    wf_indices bad = {};
    if (!list_where(context, mending->surface, triangles, test, &bad) || bad.count == 0)
        return !wf_failed(context);
    bool *is_bad = WF_NEW_ZEROED(context, bool, wf_surface_triangle_count(mending->surface));
    if (!is_bad)
        return false;
    for (size_t i = 0; i < bad.count; i++)
        is_bad[bad.items[i]] = true;
    if (!absorb_caps(context, mending, bad, is_bad))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < bad.count; i++)
        if (is_bad[bad.items[i]])
            bad.items[kept++] = bad.items[i];
    bad.count = kept;
    wf_free(context, is_bad);
    return wf_remove_triangles(context, mending, bad) && wf_relink(context, mending);
}

/* The list is still good after the first step, which only ever moves a triangle into a place that
 * the list names. */
bool wf_mend_thin(wf_context *context, wf_mending *mending, wf_indices thin) {
    return mend_where(context, mending, thin, has_no_area) &&
           mend_where(context, mending, thin, is_filler);
}

bool wf_remove_flat(wf_context *context, wf_mending *mending, wf_indices triangles) {
    wf_indices flat = {};
    return list_where(context, mending->surface, triangles, has_no_area, &flat) &&
           wf_remove_triangles(context, mending, flat);
}

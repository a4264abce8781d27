#include "core/mesh/prune.h"

#include <string.h>

static bool is_collapsed(const uint32_t *corners) {
    return corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0];
}

/* Also renumbers `tracked`, an ordered list of triangles. */
static void remove_collapsed(wf_surface *surface, wf_indices *tracked) {
    uint32_t *corners = surface->corners.items;
    size_t kept = 0, next_tracked = 0, kept_tracked = 0;
    for (size_t triangle = 0; triangle < wf_surface_triangle_count(surface); triangle++) {
        bool is_tracked = next_tracked < tracked->count && tracked->items[next_tracked] == triangle;
        next_tracked += is_tracked;
        if (is_collapsed(&corners[3 * triangle]))
            continue;
        if (is_tracked)
            tracked->items[kept_tracked++] = (uint32_t)kept;
        memmove(&corners[3 * kept], &corners[3 * triangle], 3 * sizeof *corners);
        surface->normals[kept++] = surface->normals[triangle];
    }
    surface->corners.count = 3 * kept;
    surface->as_given = false;
    tracked->count = kept_tracked;
}

static bool has_no_area(const wf_surface *surface, uint32_t triangle) {
    double base = wf_length(wf_surface_side(surface, wf_surface_longest_side(surface, triangle)));
    return wf_length(wf_surface_area(surface, triangle)) <= 1e-7 * surface->tolerance * base;
}

/* A sliver of a finely cut face lies as its neighbour does. One that only fills a crack does not,
 * and would show as a crease. */
static bool is_filler(const wf_surface *surface, uint32_t triangle) {
    const double sliver_height = 1e-2, smooth_cosine = 0.985; /* 10 degrees */
    uint32_t side = wf_surface_longest_side(surface, triangle), other = surface->ring[side];
    wf_vec3 base = wf_surface_side(surface, side), area = wf_surface_area(surface, triangle);
    if (wf_length(area) > sliver_height * wf_dot(base, base))
        return false;
    double cosine = wf_dot(wf_unit(area), wf_unit(wf_surface_area(surface, other / 3)));
    return surface->ring[other] != side ||
           (wf_wound_alike(surface, side, other) ? cosine : -cosine) < smooth_cosine;
}

/* Frees the list, and returns whether it had any. */
static bool remove_listed(wf_context *context, wf_surface *surface, wf_indices doomed,
                          wf_indices *tracked) {
    for (size_t i = 0; i < doomed.count; i++)
        surface->corners.items[3 * (size_t)doomed.items[i] + 1] =
            surface->corners.items[3 * (size_t)doomed.items[i]];
    if (doomed.count > 0)
        remove_collapsed(surface, tracked);
    wf_free(context, doomed.items);
    return doomed.count > 0;
}

/* Removes those of the listed triangles that pass the test, from the surface and the list. */
static bool remove_where(wf_context *context, wf_surface *surface, wf_indices *triangles,
                         bool (*test)(const wf_surface *, uint32_t), bool *changed) {
    wf_indices doomed = {0};
    for (size_t i = 0; i < triangles->count; i++)
        if (!wf_poll(context, 1) ||
            (test(surface, triangles->items[i]) && !WF_PUSH(context, &doomed, triangles->items[i])))
            return false;
    *changed = remove_listed(context, surface, doomed, triangles);
    return true;
}

/* Two sides of one ring that face the same vertex belong to copies of one triangle. */
bool wf_remove_duplicates(wf_context *context, wf_surface *surface, wf_indices loose,
                          bool *changed) {
    wf_indices doomed = {0};
    uint32_t *last_facing =
        wf_allocate_filled(context, surface->vertex_count, sizeof(uint32_t), 0xFF);
    if (!last_facing)
        return false;
    for (size_t i = 0; i < loose.count; i++) {
        uint32_t leader = loose.items[i], side = leader;
        if (surface->ring[leader] <= leader)
            continue;
        for (int pass = 0; pass < 2; pass++) { /* the second pass clears the marks */
            do {
                side = surface->ring[side];
                uint32_t *mark = &last_facing[surface->corners.items[wf_opposite_corner(side)]];
                if (pass == 0 && *mark != WF_NONE && !WF_PUSH(context, &doomed, *mark / 3))
                    return false;
                *mark = pass == 0 ? side : WF_NONE;
            } while (side != leader);
        }
    }
    wf_free(context, last_facing);
    *changed = remove_listed(context, surface, doomed, &(wf_indices){0});
    return true;
}

void wf_remove_collapsed(wf_surface *surface) {
    remove_collapsed(surface, &(wf_indices){0});
}

bool wf_remove_flat(wf_context *context, wf_surface *surface, wf_indices *thin) {
    bool changed;
    return remove_where(context, surface, thin, has_no_area, &changed);
}

bool wf_remove_fillers(wf_context *context, wf_surface *surface, wf_indices thin, bool *changed) {
    return remove_where(context, surface, &thin, is_filler, changed);
}

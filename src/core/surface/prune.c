#include "core/surface/prune.h"

#include "core/base/parallel.h"

#include <string.h>

enum { SLICE = 1 << 14 };

/* Two corners are enough, since each of the three edges ends at one of them. */
static void touch_half_edges(const wf_mending *mending, size_t triangle) {
    const uint32_t *corners = &mending->surface->corners.items[3 * triangle];
    mending->touched[corners[0]] = mending->touched[corners[1]] = true;
}

/* The last triangles fill the holes, so the work follows the list and not the mesh. */
bool wf_remove_triangles(wf_context *context, wf_mending *mending, wf_indices doomed) {
    if (doomed.count > 0 && !wf_begin_change(context, mending))
        return false;
    wf_surface *surface = mending->surface;
    uint32_t *corners = surface->corners.items;
    size_t count = wf_surface_triangle_count(surface);
    for (size_t i = 0; i < doomed.count; i++) {
        touch_half_edges(mending, doomed.items[i]);
        corners[3 * (size_t)doomed.items[i] + 2] = WF_NONE; /* marks a hole */
    }
    for (size_t i = 0; i < doomed.count; i++) {
        size_t hole = doomed.items[i];
        while (count > 0 && corners[3 * count - 1] == WF_NONE)
            count--;
        if (hole >= count || corners[3 * hole + 2] != WF_NONE)
            continue;
        touch_half_edges(mending, --count);
        memcpy(&corners[3 * hole], &corners[3 * count], 3 * sizeof *corners);
        surface->normals[hole] = surface->normals[count];
        surface->face_of[hole] = surface->face_of[count];
    }
    surface->corners.count = 3 * count;
    wf_free(context, doomed.items);
    return true;
}

/* The list may name a triangle once for each of its edges. */
static bool keep_duplicates(wf_context *context, wf_surface *surface, wf_indices doomed) {
    bool *kept =
        WF_NEW_ZEROED(context, bool, doomed.count ? wf_surface_triangle_count(surface) : 0);
    for (size_t i = 0; kept && i < doomed.count; i++) {
        size_t triangle = doomed.items[i];
        wf_duplicate own = {.face = surface->face_of[triangle], surface->normals[triangle]};
        memcpy(own.corners, &surface->corners.items[3 * triangle], sizeof own.corners);
        if (!kept[triangle] && !WF_PUSH(context, &surface->duplicates, own))
            return false;
        kept[triangle] = true;
    }
    wf_free(context, kept);
    return kept != nullptr;
}

/* Two half-edges of one edge with the same opposite vertex belong to copies of one triangle. */
bool wf_remove_duplicates(wf_context *context, wf_mending *mending, wf_indices loose) {
    const wf_surface *surface = mending->surface;
    wf_indices doomed = {};
    uint32_t *last_facing =
        wf_allocate_filled(context, surface->vertex_count, sizeof(uint32_t), 0xFF);
    if (!last_facing)
        return false;
    for (size_t i = 0; i < loose.count; i++) {
        uint32_t leader = loose.items[i], half_edge = leader;
        if (surface->radial[leader] <= leader)
            continue;
        for (int pass = 0; pass < 2; pass++) { /* the second pass clears the marks */
            do {
                half_edge = surface->radial[half_edge];
                uint32_t *mark =
                    &last_facing[surface->corners.items[wf_opposite_corner(half_edge)]];
                if (pass == 0 && *mark != WF_NONE && !WF_PUSH(context, &doomed, *mark / 3))
                    return false;
                *mark = pass == 0 ? half_edge : WF_NONE;
            } while (half_edge != leader);
        }
    }
    wf_free(context, last_facing);
    return keep_duplicates(context, mending->surface, doomed) &&
           wf_remove_triangles(context, mending, doomed);
}

typedef struct {
    uint32_t *indices;
    const uint32_t *map;
} mapping;

static bool list_collapsing(wf_context *context, void *shared, wf_slice slice, void *doomed) {
    const mapping job = *(mapping *)shared;
    for (uint32_t triangle = (uint32_t)slice.begin; triangle < slice.end; triangle++) {
        uint32_t *corners = &job.indices[3 * (size_t)triangle];
        uint32_t a = job.map[corners[0]], b = job.map[corners[1]], c = job.map[corners[2]];
        if ((a == corners[0]) & (b == corners[1]) & (c == corners[2]))
            continue;
        corners[0] = a;
        corners[1] = b;
        corners[2] = c;
        if (((a == b) | (b == c) | (c == a)) && !WF_PUSH(context, (wf_indices *)doomed, triangle))
            return false;
    }
    return true;
}

bool wf_remove_collapsing(wf_context *context, wf_mending *mending, const uint32_t *map) {
    wf_indices doomed = {};
    return WF_COLLECT(context, wf_surface_triangle_count(mending->surface), SLICE, list_collapsing,
                      (&(mapping){mending->surface->corners.items, map}), &doomed) &&
           wf_remove_triangles(context, mending, doomed);
}

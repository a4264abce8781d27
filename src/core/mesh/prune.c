#include "core/mesh/prune.h"

#include "core/base/parallel.h"

#include <string.h>

enum { SLICE = 1 << 16 };

static inline bool is_collapsed(const uint32_t *corners) {
    return (corners[0] == corners[1]) | (corners[1] == corners[2]) | (corners[2] == corners[0]);
}

typedef struct {
    uint32_t *ring;
    uint32_t *removed_before; /* for each triangle, and one more */
} compaction;

static void move_triangles(const wf_surface *surface, size_t to, size_t from, size_t count) {
    memmove(&surface->corners.items[3 * to], &surface->corners.items[3 * from],
            3 * count * sizeof *surface->corners.items);
    memmove(&surface->normals[to], &surface->normals[from], count * sizeof *surface->normals);
    if (surface->ring)
        memmove(&surface->ring[3 * to], &surface->ring[3 * from],
                3 * count * sizeof *surface->ring);
}

static void close_up(const wf_mending *mending, uint32_t *removed_before) {
    const wf_surface surface = *mending->surface;
    uint32_t count = (uint32_t)wf_surface_triangle_count(&surface), removed = 0;
    for (uint32_t first = 0, end = 0; first <= count; first = ++end, removed++) {
        for (; end < count && !is_collapsed(&surface.corners.items[3 * (size_t)end]); end++)
            removed_before[end] = removed;
        removed_before[end] = removed;
        for (size_t i = 0; end < count && i < 3; i++)
            mending->touched[surface.corners.items[3 * (size_t)end + i]] = true;
        if (removed > 0)
            move_triangles(&surface, first - removed, first, end - first);
    }
    mending->surface->corners.count -= 3 * (size_t)removed_before[count];
}

static bool renumber_rings(wf_context *context, void *shared, wf_slice slice) {
    (void)context;
    const compaction job = *(compaction *)shared;
    for (size_t side = slice.begin; side < slice.end; side++)
        job.ring[side] -= 3 * job.removed_before[job.ring[side] / 3];
    return true;
}

/* Also renumbers `tracked`, a list of triangles. */
static bool remove_collapsed(wf_context *context, wf_mending *mending, wf_indices *tracked) {
    wf_surface *surface = mending->surface;
    compaction job = {surface->ring,
                      WF_NEW(context, uint32_t, wf_surface_triangle_count(surface) + 1)};
    if (!job.removed_before)
        return false;
    close_up(mending, job.removed_before);
    size_t kept = 0;
    for (size_t i = 0; i < tracked->count; i++) {
        uint32_t triangle = tracked->items[i];
        tracked->items[kept] = triangle - job.removed_before[triangle];
        kept += job.removed_before[triangle] == job.removed_before[triangle + 1];
    }
    tracked->count = kept;
    if (job.ring && !wf_parallel(context, surface->corners.count, SLICE, renumber_rings, &job))
        return false;
    wf_free(context, job.removed_before);
    return true;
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

/* Frees the list. */
static bool remove_listed(wf_context *context, wf_mending *mending, wf_indices doomed,
                          wf_indices *tracked) {
    uint32_t *corners = mending->surface->corners.items;
    for (size_t i = 0; i < doomed.count; i++) /* each side keeps an end to be touched by */
        corners[3 * (size_t)doomed.items[i] + 1] = corners[3 * (size_t)doomed.items[i]];
    wf_free(context, doomed.items);
    return doomed.count == 0 ||
           (wf_begin_change(context, mending) && remove_collapsed(context, mending, tracked));
}

/* Removes those of the listed triangles that pass the test, from the surface and the list. */
static bool remove_where(wf_context *context, wf_mending *mending, wf_indices *triangles,
                         bool (*test)(const wf_surface *, uint32_t)) {
    wf_indices doomed = {0};
    for (size_t i = 0; i < triangles->count; i++)
        if (!wf_poll(context, 1) || (test(mending->surface, triangles->items[i]) &&
                                     !WF_PUSH(context, &doomed, triangles->items[i])))
            return false;
    return remove_listed(context, mending, doomed, triangles);
}

/* Two sides of one ring that face the same vertex belong to copies of one triangle. */
bool wf_remove_duplicates(wf_context *context, wf_mending *mending, wf_indices loose) {
    const wf_surface *surface = mending->surface;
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
    return remove_listed(context, mending, doomed, &(wf_indices){0});
}

bool wf_remove_collapsed(wf_context *context, wf_mending *mending) {
    return remove_collapsed(context, mending, &(wf_indices){0});
}

bool wf_remove_flat(wf_context *context, wf_mending *mending, wf_indices *thin) {
    return remove_where(context, mending, thin, has_no_area);
}

bool wf_remove_fillers(wf_context *context, wf_mending *mending, wf_indices thin) {
    return remove_where(context, mending, &thin, is_filler);
}

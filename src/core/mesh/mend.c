#include "core/mesh/mend.h"

#include "core/base/parallel.h"
#include "core/mesh/weld.h"

enum { SLICE = 1 << 14 };

static bool relink(wf_context *context, wf_surface *surface) {
    wf_free(context, surface->ring);
    surface->ring = wf_link_sides(context, surface->corners, WF_TRIANGLES, surface->vertex_count);
    return surface->ring != NULL;
}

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

static bool is_shared_by_many(const wf_surface *surface, uint32_t side) {
    return surface->ring[surface->ring[side]] != side;
}

typedef struct {
    const wf_surface *surface;
    bool with_folds;
} loose_side_finder;

/* A side is loose unless just one other triangle goes on from it. */
static bool list_loose_sides(wf_context *context, void *shared, wf_slice slice, void *loose) {
    const wf_surface surface = *((loose_side_finder *)shared)->surface;
    const bool with_folds = ((loose_side_finder *)shared)->with_folds;
    const float folded_shut = 3.999F;
    for (uint32_t first = 3 * (uint32_t)slice.begin; first < 3 * slice.end; first += 3) {
        bool doubled =
            surface.ring[first] / 3 == surface.ring[first + 1] / 3 && surface.ring[first] != first;
        for (uint32_t side = first; side < first + 3; side++) {
            uint32_t other = surface.ring[side];
            if ((doubled || other == side || is_shared_by_many(&surface, side) ||
                 (with_folds && wf_bend(&surface, side, other) > folded_shut)) &&
                !WF_PUSH(context, (wf_indices *)loose, side))
                return false;
        }
    }
    return true;
}

static bool find_loose_sides(wf_context *context, const wf_surface *surface, bool with_folds,
                             wf_indices *loose) {
    loose_side_finder finder = {surface, with_folds};
    WF_LIST_FREE(context, loose);
    return WF_COLLECT(context, wf_surface_triangle_count(surface), SLICE, list_loose_sides, &finder,
                      loose);
}

/* Two sides of one ring that face the same vertex belong to copies of one triangle. */
static bool remove_duplicates(wf_context *context, wf_surface *surface, wf_indices loose,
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

bool wf_ends_of_sides(wf_context *context, const wf_surface *surface, wf_indices sides,
                      wf_indices *vertices) {
    bool *seen = WF_NEW_ZEROED(context, bool, surface->vertex_count);
    if (!seen)
        return false;
    for (size_t i = 0; i < 2 * sides.count; i++) {
        uint32_t side = sides.items[i / 2];
        uint32_t vertex = surface->corners.items[i % 2 ? wf_next_side(side) : side];
        if (!seen[vertex] && !WF_PUSH(context, vertices, vertex))
            return false;
        seen[vertex] = true;
    }
    wf_free(context, seen);
    return true;
}

static bool merge_vertices(wf_context *context, wf_surface *surface, wf_indices vertices,
                           const uint32_t *matches) {
    uint32_t *map = WF_NEW(context, uint32_t, surface->vertex_count);
    if (!map)
        return false;
    for (uint32_t vertex = 0; vertex < surface->vertex_count; vertex++)
        map[vertex] = vertex;
    for (size_t i = 0; i < vertices.count; i++) {
        uint32_t from = vertices.items[i], to = vertices.items[matches[i]];
        map[from] = to;
        wf_allow_for_move(surface,
                          wf_length(wf_sub(surface->vertices[from], surface->vertices[to])));
    }
    if (!wf_renumber(context, &surface->corners, map))
        return false;
    remove_collapsed(surface, &(wf_indices){0});
    return true;
}

/* Only the ends of loose sides are welded: those of a closed surface are apart on purpose. */
static bool close_gaps(wf_context *context, wf_surface *surface, wf_indices loose, bool *changed) {
    size_t mark = wf_memory_mark(context), distinct;
    wf_indices vertices = {0};
    if (!wf_ends_of_sides(context, surface, loose, &vertices))
        return false;
    wf_vec3 *points = WF_NEW(context, wf_vec3, vertices.count);
    if (!points)
        return false;
    for (size_t i = 0; i < vertices.count; i++)
        points[i] = surface->vertices[vertices.items[i]];
    const uint32_t *matches =
        wf_weld_near(context, points, vertices.count, surface->precision.hairline, &distinct);
    if (!matches)
        return false;
    *changed = distinct < vertices.count;
    if (*changed && !merge_vertices(context, surface, vertices, matches))
        return false;
    wf_free_since(context, mark, NULL);
    return true;
}

/* Where faces lie on each other, two that end at a T-junction can pair up and look joined. */
static bool has_branches(const wf_surface *surface, wf_indices loose) {
    for (size_t i = 0; i < loose.count; i++)
        if (is_shared_by_many(surface, loose.items[i]))
            return true;
    return false;
}

static bool split_t_junctions(wf_context *context, wf_surface *surface, wf_indices loose,
                              bool *changed) {
    wf_indices with_folds = {0};
    bool split = has_branches(surface, loose)
                     ? find_loose_sides(context, surface, true, &with_folds) &&
                           wf_split_t_junctions(context, surface, with_folds, changed)
                     : wf_split_t_junctions(context, surface, loose, changed);
    WF_LIST_FREE(context, &with_folds);
    return split;
}

/* A face that is there twice because two solids share it needs both copies until its neighbours
 * are found, so duplicates go last. A mesh that is doubled all over sheds them first, for speed. */
static bool mend_loose_sides(wf_context *context, wf_surface *surface) {
    static bool (*const steps[])(wf_context *, wf_surface *, wf_indices, bool *) = {
        remove_duplicates, close_gaps, split_t_junctions, remove_duplicates};
    wf_indices loose = {0};
    if (!find_loose_sides(context, surface, false, &loose))
        return false;
    bool doubled = loose.count == surface->corners.count;
    for (size_t i = doubled ? 0 : 1; i < WF_COUNT_OF(steps) && loose.count > 0; i++) {
        bool changed = false;
        if (!steps[i](context, surface, loose, &changed) ||
            (changed &&
             !(relink(context, surface) && find_loose_sides(context, surface, false, &loose))))
            return false;
    }
    WF_LIST_FREE(context, &loose);
    return true;
}

bool wf_surface_mend(wf_context *context, wf_surface *surface, wf_indices thin) {
    bool changed;
    return remove_where(context, surface, &thin, has_no_area, &changed) &&
           relink(context, surface) && remove_where(context, surface, &thin, is_filler, &changed) &&
           (!changed || relink(context, surface)) && mend_loose_sides(context, surface);
}

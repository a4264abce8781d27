/* A clean closed mesh has exactly two triangles at each edge. A half-edge that has no partner, or
 * several, is called loose. Only loose ones are repaired, so a clean mesh costs one pass. */
#include "core/surface/mend.h"

#include "core/base/parallel.h"
#include "core/surface/inner_edges.h"
#include "core/surface/pleats.h"
#include "core/surface/prune.h"
#include "core/surface/t_junction.h"
#include "core/surface/thin.h"
#include "core/surface/weld.h"

#include <stdatomic.h>

enum { SLICE = 1 << 14 };

/* Where faces lie on each other, two that both end at an edge pair up with each other and look
 * joined. So a pair that is folded shut is loose too, unless mere rounding has turned one over. */
static inline bool is_loose(const wf_surface *surface, uint32_t half_edge) {
    uint32_t other = surface->radial[half_edge];
    return !wf_has_two_faces(surface, half_edge) ||
           (wf_bend(surface, half_edge, other) > WF_FOLDED_SHUT &&
            !wf_is_lower(surface, half_edge / 3, surface->tolerance) &&
            !wf_is_lower(surface, other / 3, surface->tolerance));
}

/* A copy may have another polygon's normal, and so not seem folded shut. */
static inline bool is_doubled(const wf_surface *surface, uint32_t first) {
    return surface->radial[first] / 3 == surface->radial[first + 1] / 3 &&
           surface->radial[first] != first;
}

/* A quick test that nearly every triangle passes. */
static inline bool is_firmly_joined(const wf_surface *surface, size_t triangle) {
    const float least_cosine = 1 - WF_TURNED_BACK / 2;
    wf_normal own = surface->normals[triangle];
#pragma GCC unroll 3
    for (size_t half_edge = 3 * triangle; half_edge < 3 * triangle + 3; half_edge++) {
        wf_normal next = surface->normals[surface->radial[half_edge] / 3];
        if (!wf_is_paired(surface, (uint32_t)half_edge) ||
            own.x * next.x + own.y * next.y + own.z * next.z < least_cosine)
            return false;
    }
    return !is_doubled(surface, 3 * (uint32_t)triangle);
}

typedef struct {
    const wf_surface *surface;
    atomic_bool any_unpaired, any_pleat;
} loose_search;

static bool list_loose_half_edges(wf_context *context, void *shared, wf_slice slice, void *loose) {
    loose_search *job = shared;
    const wf_surface surface = *job->surface;
    bool all_paired = true, has_pleat = false;
    for (size_t triangle = slice.begin; triangle < slice.end; triangle++) {
        if (__builtin_expect(is_firmly_joined(&surface, triangle), true))
            continue;
        uint32_t first = 3 * (uint32_t)triangle;
        bool doubled = is_doubled(&surface, first);
        for (uint32_t half_edge = first; half_edge < first + 3; half_edge++) {
            all_paired &= wf_is_paired(&surface, half_edge);
            has_pleat = has_pleat || wf_may_be_pleat(&surface, half_edge);
            if ((doubled || is_loose(&surface, half_edge)) &&
                !WF_PUSH(context, (wf_indices *)loose, half_edge))
                return false;
        }
    }
    if (!all_paired)
        job->any_unpaired = true;
    if (has_pleat)
        job->any_pleat = true;
    return true;
}

static bool find_loose_half_edges(wf_context *context, wf_mending *mending, wf_indices *loose) {
    wf_surface *surface = mending->surface;
    WF_LIST_FREE(context, loose);
    size_t count = wf_surface_triangle_count(surface);
    loose_search job = {surface, false, false};
    bool found =
        WF_COLLECT(context, count, wf_slice_size(count, SLICE), list_loose_half_edges, &job, loose);
    surface->is_closed = !job.any_unpaired;
    mending->may_have_pleats = job.any_pleat;
    return found;
}

static bool merge_vertices(wf_context *context, wf_mending *mending, wf_indices vertices,
                           const uint32_t *matches) {
    wf_surface *surface = mending->surface;
    uint32_t *map = WF_NEW(context, uint32_t, surface->vertex_count);
    if (!map || !wf_begin_change(context, mending))
        return false;
    for (uint32_t vertex = 0; vertex < surface->vertex_count; vertex++)
        map[vertex] = vertex;
    for (size_t i = 0; i < vertices.count; i++) {
        uint32_t from = vertices.items[i], to = vertices.items[matches[i]];
        map[from] = to;
        mending->touched[to] |= from != to;
        wf_allow_for_move(surface,
                          wf_length(wf_sub(surface->vertices[from], surface->vertices[to])));
    }
    return wf_remove_collapsing(context, mending, map);
}

/* A weld map within the present reach. Trying the hairline first shows whether any wider gap is
 * left for later. */
static const uint32_t *match_points(wf_context *context, wf_mending *mending, const wf_vec3 *points,
                                    size_t count, size_t *distinct) {
    double hairline = mending->surface->precision.hairline;
    const uint32_t *matches = wf_weld_near(context, points, count, hairline, distinct);
    for (size_t i = 0; matches && mending->reach < hairline && i < count; i++) {
        if (wf_length(wf_sub(points[i], points[matches[i]])) > mending->reach) {
            mending->put_off = true;
            return wf_weld_near(context, points, count, mending->reach, distinct);
        }
    }
    return matches;
}

/* Where a mesh is doubled and a vertex of the copy was rounded the other way, the two layers part
 * around it like a blister. Its own edges are sound, but it faces edges that have four faces. */
static bool add_edges_into_blisters(wf_context *context, const wf_surface *surface,
                                    wf_indices loose, wf_indices *edges) {
    for (size_t i = 0; i < loose.count; i++) {
        uint32_t own = loose.items[i];
        if (surface->radial[surface->radial[own]] != own &&
            !WF_PUSH(context, edges, wf_next_half_edge(own)))
            return false;
    }
    return true;
}

/* Only the ends of loose half-edges are welded, and blisters of mere rounding: other vertices of a
 * closed surface are apart on purpose. */
static bool close_gaps(wf_context *context, wf_mending *mending, wf_indices loose) {
    const wf_surface *surface = mending->surface;
    size_t mark = wf_memory_mark(context), distinct;
    wf_indices edges = {}, vertices = {};
    if (!WF_APPEND(context, &edges, loose.items, loose.count) ||
        (mending->reach <= surface->precision.rounding &&
         !add_edges_into_blisters(context, surface, loose, &edges)) ||
        !wf_ends_of_half_edges(context, surface, edges, &vertices))
        return false;
    wf_vec3 *points = WF_NEW(context, wf_vec3, vertices.count);
    if (!points)
        return false;
    for (size_t i = 0; i < vertices.count; i++)
        points[i] = surface->vertices[vertices.items[i]];
    const uint32_t *matches = match_points(context, mending, points, vertices.count, &distinct);
    if (!matches)
        return false;
    if (distinct < vertices.count && !merge_vertices(context, mending, vertices, matches))
        return false;
    wf_free_since(context, mark, mending->touched);
    return true;
}

/* An edge between two faces that runs from one loose vertex to another is searched too. A third
 * face may end along it, and whether that is joined must not hang on a stray copy of a triangle. */
static bool split_t_junctions(wf_context *context, wf_mending *mending, wf_indices loose) {
    const wf_surface *surface = mending->surface;
    bool *is_end = WF_NEW_ZEROED(context, bool, surface->vertex_count);
    wf_indices searched = {};
    if (!is_end || !WF_RESERVE(context, &searched, loose.count))
        return false;
    for (size_t end = 0; end < 2 * loose.count; end++)
        is_end[wf_end_of_half_edges(surface, loose, end)] = true;
    const uint32_t *corners = surface->corners.items;
    for (uint32_t own = 0, next = 0; own < surface->corners.count; own++) {
        if (!is_end[corners[own]] || !is_end[corners[wf_next_half_edge(own)]])
            continue;
        bool listed = next < loose.count && loose.items[next] == own;
        next += listed;
        if ((listed || surface->face_of[own / 3] != surface->face_of[surface->radial[own] / 3]) &&
            !WF_PUSH(context, &searched, own))
            return false;
    }
    wf_free(context, is_end);
    bool split = wf_split_t_junctions(context, mending, searched);
    WF_LIST_FREE(context, &searched);
    return split;
}

/* Whether the edge would have just two faces, and be sound, but for stray copies of them. */
static bool is_only_copied(const wf_surface *surface, uint32_t half_edge) {
    enum { MOST_FACES = 8 };
    const uint32_t *corners = surface->corners.items;
    uint32_t own = corners[wf_opposite_corner(half_edge)], second = WF_NONE;
    uint32_t other = surface->radial[half_edge];
    for (int faces = 1; other != half_edge; other = surface->radial[other], faces++) {
        uint32_t apex = corners[wf_opposite_corner(other)];
        second = second == WF_NONE && apex != own ? other : second;
        if (faces == MOST_FACES || (apex != own && apex != corners[wf_opposite_corner(second)]))
            return false;
    }
    return second != WF_NONE && wf_bend(surface, half_edge, second) <= WF_FOLDED_SHUT;
}

typedef bool mending_step(wf_context *context, wf_mending *mending, wf_indices loose);

/* Brings the links and the list up to date after a step. */
static bool catch_up(wf_context *context, wf_mending *mending, wf_indices *loose) {
    return !mending->touched ||
           (wf_relink(context, mending) && find_loose_half_edges(context, mending, loose));
}

/* Runs a step that joins edges. A stray copy of a triangle is no reason to. */
static bool join_edges(wf_context *context, wf_mending *mending, mending_step *step,
                       wf_indices *loose) {
    wf_indices open = {};
    for (size_t i = 0; i < loose->count; i++)
        if (!is_only_copied(mending->surface, loose->items[i]) &&
            !WF_PUSH(context, &open, loose->items[i]))
            return false;
    bool joined = open.count == 0 || step(context, mending, open);
    WF_LIST_FREE(context, &open);
    return joined && catch_up(context, mending, loose);
}

static bool join_within(wf_context *context, wf_mending *mending, double reach, wf_indices *loose) {
    mending->reach = reach;
    return join_edges(context, mending, close_gaps, loose) &&
           join_edges(context, mending, split_t_junctions, loose);
}

/* Gaps of mere rounding close first. What they make whole is then safe from wider welding, so a
 * wall that is a hairline thin keeps its two sides. */
static bool join_all_edges(wf_context *context, wf_mending *mending, wf_indices *loose) {
    wf_precision precision = mending->surface->precision;
    return join_within(context, mending, precision.rounding, loose) &&
           (!mending->put_off || join_within(context, mending, precision.hairline, loose));
}

/* A face that is there twice because two solids share it needs both copies until its neighbours
 * are found, so duplicates go last. A mesh that is doubled all over sheds them first, for speed. */
static bool mend_loose_half_edges(wf_context *context, wf_mending *mending) {
    wf_surface *surface = mending->surface;
    wf_indices loose = {};
    wf_edge_keys borders = {};
    if (!find_loose_half_edges(context, mending, &loose) ||
        (loose.count > 0 && loose.count == surface->corners.count &&
         !(wf_remove_duplicates(context, mending, loose) && catch_up(context, mending, &loose))) ||
        (mending->may_have_pleats &&
         !(wf_unfold_pleats(context, mending) && catch_up(context, mending, &loose))) ||
        !join_all_edges(context, mending, &loose) ||
        !wf_find_swallowed_borders(context, surface, loose, &borders) ||
        (loose.count > 0 && !wf_remove_duplicates(context, mending, loose)) ||
        !wf_relink(context, mending))
        return false;
    wf_reopen_borders(surface, borders);
    WF_LIST_FREE(context, &borders);
    WF_LIST_FREE(context, &loose);
    return true;
}

bool wf_surface_mend(wf_context *context, wf_surface *surface, wf_indices thin) {
    wf_mending mending = {.surface = surface};
    return wf_mend_thin(context, &mending, thin) && mend_loose_half_edges(context, &mending);
}

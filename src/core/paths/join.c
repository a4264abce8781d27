#include "core/paths/join.h"

#include "core/base/tolerance.h"
#include "core/surface/half_edge.h"
#include "core/surface/weld.h"

/* Lists the pieces' ends as indices into `points`, which gets each of them once, flat. */
static bool place_ends(wf_context *context, const wf_soup *soup, wf_indices *ends,
                       wf_points *points) {
    const wf_vec3 *old = soup->points.items;
    uint32_t *placed = wf_allocate_filled(context, soup->points.count, sizeof *placed, 0xFF);
    if (!placed || !WF_RESERVE(context, ends, 2 * soup->pieces.count) ||
        !WF_RESERVE(context, points, soup->pieces.count))
        return false;
    for (size_t i = 0; i < 2 * soup->pieces.count; i++) {
        const wf_piece *piece = &soup->pieces.items[i / 2];
        double place = i % 2 ? piece->span.to : piece->span.from;
        bool is_cut = place != (double)(i % 2);
        uint32_t own = piece->ends[i % 2], index = is_cut ? WF_NONE : placed[own];
        if (index == WF_NONE) {
            wf_vec3 point =
                is_cut ? wf_lerp(old[piece->ends[0]], old[piece->ends[1]], place) : old[own];
            index = (uint32_t)points->count;
            placed[own] = is_cut ? placed[own] : index;
            if (!WF_PUSH(context, points, (wf_vec3){point.x, point.y, 0}))
                return false;
        }
        ends->items[ends->count++] = index;
    }
    wf_free(context, placed);
    return true;
}

/* Of twins, the one with precedence is kept. They all come after the first, so this works in place.
 */
static void keep_distinct(const wf_lines *lines, const uint32_t *ends, const uint32_t *twins,
                          wf_pieces *pieces) {
    size_t kept = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        if (twins[i] < i || ends[2 * i] == ends[2 * i + 1])
            continue;
        const wf_piece *best = &pieces->items[i];
        for (uint32_t twin = twins[i]; twin != i; twin = twins[twin])
            if (wf_piece_precedence(lines, &pieces->items[twin]) > wf_piece_precedence(lines, best))
                best = &pieces->items[twin];
        pieces->items[kept++] = (wf_piece){
            {ends[2 * i], ends[2 * i + 1]}, {0, 1}, .line = best->line, .hidden = best->hidden};
    }
    pieces->count = kept;
}

bool wf_join_pieces(wf_context *context, double reach, const wf_lines *lines, wf_soup *soup) {
    size_t mark = wf_memory_mark(context), distinct;
    wf_points points = {};
    wf_indices ends = {};
    if (!place_ends(context, soup, &ends, &points))
        return false;
    uint32_t *map = wf_weld_near(context, points.items, points.count, reach, &distinct);
    if (!map || !wf_renumber(context, &ends, map))
        return false;
    const uint32_t *twins = wf_link_half_edges(context, ends, WF_PAIRS, points.count);
    if (!twins)
        return false;
    keep_distinct(lines, ends.items, twins, &soup->pieces);
    soup->points = points;
    wf_free_since(context, mark, points.items);
    return true;
}

/* Piece i has the ends 2i and 2i + 1. */
typedef struct {
    uint32_t count, ends[2];
} meeting;

static uint32_t *point_of(const wf_soup *soup, uint32_t end) {
    return &soup->pieces.items[end / 2].ends[end % 2];
}

static bool runs_straight_on(const wf_lines *lines, const wf_soup *soup, uint32_t one,
                             uint32_t other) {
    const wf_vec3 *points = soup->points.items, at = points[*point_of(soup, one)];
    wf_vec3 in = wf_sub(at, points[*point_of(soup, one ^ 1)]),
            out = wf_sub(points[*point_of(soup, other ^ 1)], at);
    return fabs(wf_cross(in, out).z) < WF_STRAIGHT * wf_dot(in, out) &&
           wf_piece_tag(lines, &soup->pieces.items[one / 2]) ==
               wf_piece_tag(lines, &soup->pieces.items[other / 2]);
}

bool wf_fuse_straight_pieces(wf_context *context, const wf_lines *lines, wf_soup *soup) {
    meeting *meetings = WF_NEW_ZEROED(context, meeting, soup->points.count);
    if (!meetings)
        return false;
    for (uint32_t end = 0; end < 2 * soup->pieces.count; end++) {
        meeting *at = &meetings[*point_of(soup, end)];
        at->ends[at->count++ % 2] = end;
    }
    for (size_t point = 0; point < soup->points.count; point++) {
        uint32_t kept = meetings[point].ends[0], gone = meetings[point].ends[1];
        if (meetings[point].count != 2 || !runs_straight_on(lines, soup, kept, gone))
            continue;
        meeting *beyond = &meetings[*point_of(soup, kept) = *point_of(soup, gone ^ 1)];
        beyond->ends[beyond->ends[1] == (gone ^ 1)] = kept;
        *point_of(soup, gone ^ 1) = (uint32_t)point; /* so that it has no length */
    }
    size_t count = 0;
    for (const wf_piece *piece = soup->pieces.items; piece != WF_END(&soup->pieces); piece++)
        if (piece->ends[0] != piece->ends[1])
            soup->pieces.items[count++] = *piece;
    soup->pieces.count = count;
    wf_free(context, meetings);
    return true;
}

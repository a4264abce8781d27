#include "core/paths/join.h"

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
    wf_points points = {0};
    wf_indices ends = {0};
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

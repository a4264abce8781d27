#include "core/paths/tidy.h"

#include "core/paths/join.h"
#include "core/paths/merge.h"
#include "core/paths/overlap.h"
#include "core/paths/strays.h"

enum { SHORTEST_PATH = 5 }; /* in specks */

/* Ends are joined from a little farther than lines coincide, so that a cut end finds its line. */
static constexpr double JOIN_REACH = 1.5;

/* The pieces, sorted by a counting sort into layers: by kind, then by part. */
typedef struct {
    size_t part_count;
    uint32_t *ends;   /* for each layer, where its pieces end in `order` */
    uint32_t *order;  /* of the pieces */
    uint32_t *places; /* of the soup's points in the layer in hand, or WF_NONE */
} sorting;

static size_t layer_of(const sorting *sorted, const wf_lines *lines, const wf_piece *piece) {
    wf_tag tag = wf_piece_tag(lines, piece);
    return wf_tag_kind(tag) * sorted->part_count + wf_tag_part(tag);
}

static bool sort_pieces(wf_context *context, const wf_soup *soup, const wf_lines *lines,
                        sorting *sorted) {
    const wf_pieces pieces = soup->pieces;
    *sorted = (sorting){.part_count = 1};
    for (size_t i = 0; i < lines->tags.count; i++)
        sorted->part_count =
            wf_max_size(sorted->part_count, (size_t)wf_tag_part(lines->tags.items[i]) + 1);
    size_t layers = WF_LINE_KIND_COUNT * sorted->part_count;
    sorted->ends = WF_NEW_ZEROED(context, uint32_t, layers + 1);
    sorted->order = WF_NEW(context, uint32_t, pieces.count);
    sorted->places = wf_allocate_filled(context, soup->points.count, sizeof(uint32_t), 0xFF);
    if (wf_failed(context))
        return false;
    for (size_t i = 0; i < pieces.count; i++)
        sorted->ends[layer_of(sorted, lines, &pieces.items[i]) + 1]++;
    for (size_t layer = 0; layer < layers; layer++)
        sorted->ends[layer + 1] += sorted->ends[layer];
    for (uint32_t i = 0; i < pieces.count; i++)
        sorted->order[sorted->ends[layer_of(sorted, lines, &pieces.items[i])]++] = i;
    return true;
}

/* A layer gets a copy of just its own points, so that many small layers cost little. */
static bool chain_layer(wf_context *context, const wf_soup *soup, const sorting *sorted,
                        size_t first, size_t end, wf_paths *paths) {
    size_t count = 2 * (end - first);
    wf_indices ends = {WF_NEW(context, uint32_t, count), count, count};
    size_t most = wf_min_size(count, soup->points.count);
    wf_points points = {WF_NEW(context, wf_vec3, most), 0, most};
    if (!ends.items || !points.items)
        return false;
    for (size_t i = 0; i < count; i++) {
        uint32_t point = soup->pieces.items[sorted->order[first + i / 2]].ends[i % 2];
        /* Whether the point is new is a coin toss, so there is no branch on it. */
        uint32_t place = (uint32_t)wf_min_size(sorted->places[point], points.count);
        ends.items[i] = sorted->places[point] = place;
        points.items[place] = soup->points.items[point];
        points.count += place == points.count;
    }
    for (size_t i = 0; i < count && end < soup->pieces.count; i++)
        sorted->places[soup->pieces.items[sorted->order[first + i / 2]].ends[i % 2]] = WF_NONE;
    *paths = (wf_paths){points.items, points.count, .point_capacity = points.capacity};
    bool chained = wf_chain_straight(context, ends, paths);
    WF_LIST_FREE(context, &ends);
    return chained;
}

/* The pieces must be whole lines. */
static bool chain_layers(wf_context *context, const wf_soup *soup, const wf_lines *lines,
                         wf_layers *layers) {
    sorting sorted;
    if (!sort_pieces(context, soup, lines, &sorted))
        return false;
    for (size_t i = 0, first = 0; i < WF_LINE_KIND_COUNT * sorted.part_count;
         first = sorted.ends[i++]) {
        wf_layer layer = {(wf_line_kind)(i / sorted.part_count),
                          .part = (uint32_t)(i % sorted.part_count)};
        if (first < sorted.ends[i] &&
            !(chain_layer(context, soup, &sorted, first, sorted.ends[i], &layer.paths) &&
              WF_PUSH(context, layers, layer)))
            return false;
    }
    wf_free(context, sorted.ends);
    wf_free(context, sorted.order);
    wf_free(context, sorted.places);
    return true;
}

/* Two lines that only cross, at a shallow angle, may coincide once a third has cut both short. */
static bool has_cut_stub(const wf_soup *soup, double on_line) {
    for (const wf_piece *piece = soup->pieces.items; piece != WF_END(&soup->pieces); piece++) {
        double share = piece->span.to - piece->span.from;
        if (share < 1 && share * wf_flat_distance(soup->points.items[piece->ends[0]],
                                                  soup->points.items[piece->ends[1]]) <
                             on_line / WF_SHALLOW_CROSSING)
            return true;
    }
    return false;
}

/* Which of two close lines is kept must not hang on how they are cut into pieces, and a line that
 * is moved could land on another, so only ends that differ by rounding are made one. */
static bool remove_overlaps(wf_context *context, wf_soup *soup, const wf_lines *lines,
                            const wf_tolerances *tolerances) {
    double same_point = WF_SAME_POINT * tolerances->on_line;
    const wf_vec3 *projected = soup->points.items;
    if (!wf_join_pieces(context, same_point, lines, soup) ||
        !wf_fuse_straight_pieces(context, lines, soup) ||
        !wf_remove_overlaps(context, tolerances, lines, projected, soup))
        return false;
    return (!has_cut_stub(soup, tolerances->on_line) ||
            (wf_join_pieces(context, same_point, lines, soup) &&
             wf_remove_overlaps(context, tolerances, lines, projected, soup))) &&
           wf_join_pieces(context, same_point, lines, soup);
}

/* By half, as in linking, or two lines that were too far apart to coincide could become one. */
static void straighten(wf_layers *layers, const wf_tolerances *tolerances) {
    for (size_t i = 0; i < layers->count; i++)
        wf_paths_simplify(&layers->items[i].paths, tolerances->on_line / 2,
                          SHORTEST_PATH * tolerances->speck);
}

static bool link_layers(wf_context *context, double reach, double snap, wf_layers *layers) {
    for (size_t i = 0; i < layers->count; i++)
        if (!wf_link_paths(context, reach, snap, &layers->items[i].paths))
            return false;
    return true;
}

bool wf_tidy(wf_context *context, wf_soup *soup, const wf_lines *lines, const wf_tidiness *wish,
             wf_layers *layers) {
    double on_line = wish->tolerances.on_line;
    bool merges = wish->merge > on_line; /* which takes out exact overlaps too */
    if (!(merges ? wf_join_pieces(context, JOIN_REACH * on_line, lines, soup)
                 : remove_overlaps(context, soup, lines, &wish->tolerances)) ||
        !chain_layers(context, soup, lines, layers))
        return false;
    if (merges) {
        straighten(layers, &wish->tolerances);
        if (!wf_merge_paths(context, wish->merge, layers))
            return false;
    }
    /* Without merging there are no gaps to bridge, and ends are linked only if they all but meet.
     */
    double reach = JOIN_REACH * wf_max(wish->merge, on_line);
    if (!link_layers(context, merges ? reach : on_line / 3, on_line / 2, layers))
        return false;
    straighten(layers, &wish->tolerances);
    for (size_t i = 0; wish->min_length > 0 && i < layers->count; i++)
        wf_paths_drop_stubs(&layers->items[i].paths, wish->min_length);
    return !wish->is_figure || wish->min_length == 0 || wf_drop_strays(context, reach, layers);
}

/* Pieces of lines, and interval subtraction: cutting away the stretches that something covers. */
#ifndef WF_HIDE_PIECE_H
#define WF_HIDE_PIECE_H

#include "core/spatial/bvh.h"

typedef struct {
    uint32_t ends[2]; /* the whole line's points */
    wf_span span;
    uint32_t line; /* its number among the lines given */
    bool hidden;
    bool deferred; /* too costly for the first search, and not yet known to be visible */
} wf_piece;

typedef WF_LIST(wf_piece) wf_pieces;
typedef WF_LIST(wf_span) wf_spans;

static inline wf_vec3 wf_piece_point(const wf_vec3 *points, const wf_piece *piece, double place) {
    return place == 1 ? points[piece->ends[1]]
                      : wf_lerp(points[piece->ends[0]], points[piece->ends[1]], place);
}

/* Its start for an `end` of 0, and its end for 1. */
static inline wf_vec3 wf_piece_end(const wf_vec3 *points, const wf_piece *piece, int end) {
    double place = end ? piece->span.to : piece->span.from;
    return place == end ? points[piece->ends[end]] : wf_piece_point(points, piece, place);
}

/* A drawing before it is chained. */
typedef struct {
    wf_points points;
    wf_pieces pieces;
} wf_soup;

bool wf_pieces_of_lines(wf_context *context, wf_indices lines, wf_pieces *pieces);

/* By where they start. */
void wf_sort_spans(wf_spans spans);

/* Adds a copy of the piece for each of the spans. */
bool wf_add_pieces(wf_context *context, wf_piece piece, wf_spans spans, wf_pieces *pieces);

enum { WF_MAX_OPEN = 4 };

/* A search whose visitor calls wf_cut for each stretch that an item covers. It goes on over the
 * stretches that are left open. Once those are many, or it keeps meeting items between them, it
 * keeps the first, and each of the others waits for a search of its own. */
typedef struct {
    wf_search search;
    wf_context *context;
    wf_span whole; /* the stretch of the line to cut */
    double speck;  /* as a share of the line: shorter stretches, covered or not, are rounding */
    size_t cuts_left;
    wf_span open[WF_MAX_OPEN + 2]; /* in order, with room for a cut */
    size_t open_count, idle_cuts;
    wf_spans waiting;   /* the last comes first on the line */
    wf_spans uncovered; /* the result, in order */
} wf_cutter;

static inline void wf_cutter_aim(wf_cutter *cutter, wf_vec3 start, wf_vec3 end, wf_span whole,
                                 double speck) {
    cutter->search.start = start;
    cutter->search.end = end;
    cutter->whole = whole;
    cutter->speck =
        wf_min(speck, 0.5); /* a tiny line is kept or dropped whole, by its greater half */
}

/* Leaves out a line's very ends. What covers only those does not matter, and at the hub of a fan
 * that can be thousands of triangles. */
static inline wf_span wf_short_of_ends(const wf_cutter *cutter, wf_span span) {
    return (wf_span){wf_max(span.from, cutter->speck / 2), wf_min(span.to, 1 - cutter->speck / 2)};
}

/* Moves all open stretches but the first to `waiting`. */
bool wf_cutter_defer(wf_cutter *cutter);

/* Returns what the visitor should: whether the search is to go on. */
static inline bool wf_cut(wf_cutter *cutter, wf_span covered) {
    enum { MAX_IDLE_CUTS = 8 };
    wf_span *hull = &cutter->search.span;
    if ((covered.from >= hull->to) | (covered.to <= hull->from) | (covered.from >= covered.to))
        return true;
    wf_span old[WF_MAX_OPEN];
    memcpy(old, cutter->open, sizeof old);
    size_t count = 0;
    bool met = false;
    for (size_t i = 0; i < cutter->open_count; i++) {
        wf_span before = {old[i].from, wf_min(old[i].to, covered.from)};
        wf_span after = {wf_max(old[i].from, covered.to), old[i].to};
        met |= (covered.from < old[i].to) & (covered.to > old[i].from);
        cutter->open[count] = before;
        count += before.to - before.from >= cutter->speck;
        cutter->open[count] = after;
        count += after.to - after.from >= cutter->speck;
    }
    cutter->open_count = count;
    if (count == 0)
        return false;
    cutter->idle_cuts += !met;
    if (((count > WF_MAX_OPEN) | (cutter->idle_cuts > MAX_IDLE_CUTS)) && !wf_cutter_defer(cutter))
        return false;
    *hull = wf_short_of_ends(
        cutter, (wf_span){cutter->open[0].from, cutter->open[cutter->open_count - 1].to});
    cutter->cuts_left -= met;
    return cutter->cuts_left > 0;
}

/* Finds what the tree's items leave of each line. The packet holds aimed cutters. If one's
 * cuts_left reaches 0 it gives up, and its result is all that it has not yet found covered. */
bool wf_cutters_run(wf_context *context, const wf_bvh *tree, wf_packet cutters);

/* The same for one aimed cutter, given all that covers its line. Sorts `covered`. */
bool wf_cut_all(wf_cutter *cutter, wf_spans covered);

/* Adds the next uncovered stretch, closing any speck between it and the last or an end. */
bool wf_cutter_keep(wf_cutter *cutter, wf_span span);

void wf_cutter_free(wf_cutter *cutter);

#endif

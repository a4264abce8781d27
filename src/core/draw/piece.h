/* Pieces of lines, and the cutting away of what covers a line. */
#ifndef WF_DRAW_PIECE_H
#define WF_DRAW_PIECE_H

#include "core/tree/tree.h"

typedef struct {
    uint32_t ends[2]; /* the whole line's points */
    wf_span span;
    bool hidden;
    bool put_off; /* not yet known to be visible */
} wf_piece;

typedef WF_LIST(wf_piece) wf_pieces;
typedef WF_LIST(wf_span) wf_spans;

/* A drawing before it is chained. */
typedef struct {
    wf_points points;
    wf_pieces pieces;
} wf_tangle;

bool wf_pieces_of_lines(wf_context *context, wf_indices lines, wf_pieces *pieces);

/* Adds a copy of the piece for each of the spans. */
bool wf_add_pieces(wf_context *context, wf_piece piece, wf_spans spans, wf_pieces *pieces);

/* A search whose visitor calls wf_cut for each stretch that an item covers. The search goes on with
 * what is left before that stretch, and what is left after it waits for a search of its own. So
 * nothing that is covered already is searched again. */
typedef struct {
    wf_search search;
    wf_context *context;
    wf_span whole; /* the part of the line to cut */
    double speck;  /* as a part of the line: shorter stretches, covered or not, are rounding */
    size_t cuts_left;
    wf_spans waiting;
    wf_spans uncovered; /* the result, in order */
} wf_cutter;

static inline void wf_cutter_aim(wf_cutter *cutter, wf_vec3 start, wf_vec3 end, wf_span whole,
                                 double speck) {
    cutter->search.start = start;
    cutter->search.end = end;
    cutter->whole = whole;
    cutter->speck = wf_min(speck, 0.5); /* a tiny line goes the way of its greater part */
}

/* Returns what the visitor should: whether the search is to go on. */
static inline bool wf_cut(wf_cutter *cutter, wf_span covered) {
    wf_span *open = &cutter->search.span;
    if (covered.from >= open->to || covered.to <= open->from || covered.from >= covered.to)
        return true;
    wf_span before = {open->from, covered.from}, after = {covered.to, open->to};
    bool keep_before = before.to - before.from >= cutter->speck;
    bool keep_after = after.to - after.from >= cutter->speck;
    if (keep_before && keep_after && !WF_PUSH(cutter->context, &cutter->waiting, after))
        return false;
    *open = keep_before ? before : keep_after ? after : (wf_span){1, 0};
    return (keep_before || keep_after) && --cutter->cuts_left > 0;
}

/* Finds what the tree's items leave of each line. The packet holds aimed cutters. If one's
 * cuts_left reaches 0 it gives up, and its result is all that it has not yet found covered. */
bool wf_cutters_run(wf_context *context, const wf_tree *tree, wf_packet cutters);

/* Adds the next uncovered stretch, closing any speck between it and the last or an end. */
bool wf_cutter_keep(wf_cutter *cutter, wf_span span);

void wf_cutter_free(wf_cutter *cutter);

#endif

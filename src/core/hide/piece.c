#include "core/hide/piece.h"

#include <stdlib.h>

bool wf_pieces_of_lines(wf_context *context, wf_indices lines, wf_pieces *pieces) {
    if (!WF_RESERVE(context, pieces, lines.count / 2))
        return false;
    for (size_t i = 0; i < lines.count; i += 2)
        pieces->items[pieces->count++] =
            (wf_piece){{lines.items[i], lines.items[i + 1]}, {0, 1}, .line = (uint32_t)(i / 2)};
    return true;
}

static int by_start(const void *first, const void *second) {
    double a = ((const wf_span *)first)->from, b = ((const wf_span *)second)->from;
    return wf_compare(a, b);
}

void wf_sort_spans(wf_spans spans) {
    enum { FEW = 32 };
    if (spans.count > FEW)
        qsort(spans.items, spans.count, sizeof *spans.items, by_start);
    for (size_t i = 1; i < spans.count && spans.count <= FEW; i++) {
        wf_span own = spans.items[i];
        size_t place = i;
        for (; place > 0 && spans.items[place - 1].from > own.from; place--)
            spans.items[place] = spans.items[place - 1];
        spans.items[place] = own;
    }
}

bool wf_add_pieces(wf_context *context, wf_piece piece, wf_spans spans, wf_pieces *pieces) {
    enum { FIRST_CAPACITY = 512 }; /* about a slice's worth, to save growing step by step */
    if (spans.count > 0 &&
        !WF_RESERVE(context, pieces, pieces->count ? spans.count : spans.count + FIRST_CAPACITY))
        return false;
    for (size_t i = 0; i < spans.count; i++) {
        piece.span = spans.items[i];
        pieces->items[pieces->count++] = piece;
    }
    return true;
}

bool wf_cutter_keep(wf_cutter *cutter, wf_span span) {
    wf_spans *kept = &cutter->uncovered;
    span.from = span.from < cutter->whole.from + cutter->speck ? cutter->whole.from : span.from;
    span.to = span.to > cutter->whole.to - cutter->speck ? cutter->whole.to : span.to;
    if (kept->count == 0 || span.from - kept->items[kept->count - 1].to >= cutter->speck)
        return WF_PUSH(cutter->context, kept, span);
    kept->items[kept->count - 1].to = span.to;
    return true;
}

bool wf_cutter_defer(wf_cutter *cutter) {
    cutter->idle_cuts = 0;
    for (; cutter->open_count > 1; cutter->open_count--)
        if (!WF_PUSH(cutter->context, &cutter->waiting, cutter->open[cutter->open_count - 1]))
            return false;
    return true;
}

static void open_span(wf_cutter *cutter, wf_span span) {
    cutter->search.span = wf_short_of_ends(cutter, span);
    cutter->open[0] = span;
    cutter->open_count = 1;
    cutter->idle_cuts = 0;
}

/* After a search: keeps what it left, and takes up the next stretch if `more` is set. */
static bool move_on(wf_cutter *cutter, bool *more) {
    do {
        for (size_t i = 0; i < cutter->open_count; i++)
            if (!wf_cutter_keep(cutter, cutter->open[i]))
                return false;
        *more = cutter->waiting.count > 0;
        if (*more)
            open_span(cutter, cutter->waiting.items[--cutter->waiting.count]);
    } while (*more && cutter->cuts_left == 0);
    return true;
}

bool wf_cutters_run(wf_context *context, const wf_bvh *tree, wf_packet cutters) {
    for (size_t i = 0; i < cutters.count; i++) {
        wf_cutter *cutter = (wf_cutter *)cutters.searches[i];
        open_span(cutter, cutter->whole);
        cutter->waiting.count = cutter->uncovered.count = 0;
    }
    while (cutters.count > 0) {
        size_t count = cutters.count;
        if (!wf_bvh_find(context, tree, &cutters))
            return false;
        for (size_t i = 0; i < count; i++) {
            bool more;
            if (!move_on((wf_cutter *)cutters.searches[i], &more))
                return false;
            if (more)
                wf_packet_add(&cutters, cutters.searches[i]);
        }
    }
    return true;
}

bool wf_cut_all(wf_cutter *cutter, wf_spans covered) {
    wf_span open = cutter->whole;
    cutter->uncovered.count = 0;
    wf_sort_spans(covered);
    for (size_t i = 0; i < covered.count; i++) {
        wf_span before = {open.from, wf_min(open.to, covered.items[i].from)};
        if (before.to - before.from >= cutter->speck && !wf_cutter_keep(cutter, before))
            return false;
        open.from = wf_max(open.from, covered.items[i].to);
    }
    return open.to - open.from < cutter->speck || wf_cutter_keep(cutter, open);
}

void wf_cutter_free(wf_cutter *cutter) {
    WF_LIST_FREE(cutter->context, &cutter->waiting);
    WF_LIST_FREE(cutter->context, &cutter->uncovered);
}

#include "core/draw/piece.h"

bool wf_pieces_of_lines(wf_context *context, wf_indices lines, wf_pieces *pieces) {
    if (!WF_RESERVE(context, pieces, lines.count / 2))
        return false;
    for (size_t i = 0; i < lines.count; i += 2)
        pieces->items[pieces->count++] = (wf_piece){{lines.items[i], lines.items[i + 1]}, {0, 1}, false};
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

bool wf_cutter_run(wf_cutter *cutter, const wf_tree *tree) {
    wf_search *search = &cutter->search;
    search->span = cutter->whole;
    cutter->waiting.count = cutter->uncovered.count = 0;
    for (;;) {
        search->work = 1;
        if (cutter->cuts_left > 0)
            wf_tree_find(tree, search);
        if (wf_failed(cutter->context) || !wf_poll(cutter->context, search->work))
            return false;
        if (search->span.from < search->span.to && !wf_cutter_keep(cutter, search->span))
            return false;
        if (cutter->waiting.count == 0)
            return true;
        search->span = cutter->waiting.items[--cutter->waiting.count];
    }
}

void wf_cutter_free(wf_cutter *cutter) {
    WF_LIST_FREE(cutter->context, &cutter->waiting);
    WF_LIST_FREE(cutter->context, &cutter->uncovered);
}

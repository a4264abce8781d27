#include "core/draw/piece.h"

bool wf_cutter_keep(wf_cutter *cutter, wf_span span) {
    wf_spans *kept = &cutter->uncovered;
    span.from = span.from < cutter->speck ? 0 : span.from;
    span.to = span.to > 1 - cutter->speck ? 1 : span.to;
    if (kept->count == 0 || span.from - kept->items[kept->count - 1].to >= cutter->speck)
        return WF_PUSH(cutter->context, kept, span);
    kept->items[kept->count - 1].to = span.to;
    return true;
}

bool wf_cutter_run(wf_cutter *cutter, const wf_tree *tree) {
    wf_search *search = &cutter->search;
    search->span = (wf_span){0, 1};
    cutter->waiting.count = 0;
    uint32_t hints[WF_HINTS]; /* a copy, since the visitor may note new ones */
    memcpy(hints, cutter->hints, sizeof hints);
    bool open = cutter->hint_count == 0 || search->visit(search, hints, cutter->hint_count);
    for (;; open = true) {
        search->work = 1;
        if (open)
            wf_tree_find(tree, search);
        if (wf_failed(cutter->context) || !wf_poll(cutter->context, search->work))
            return false;
        if (search->span.from < search->span.to && !wf_cutter_keep(cutter, search->span))
            return false;
        if (cutter->waiting.count == 0 || cutter->cuts_left == 0)
            return true;
        search->span = cutter->waiting.items[--cutter->waiting.count];
    }
}

void wf_cutter_free(wf_cutter *cutter) {
    WF_LIST_FREE(cutter->context, &cutter->waiting);
    WF_LIST_FREE(cutter->context, &cutter->uncovered);
}

#include "core/lines/line.h"

bool wf_tag_next_line(wf_context *context, wf_lines *lines, wf_tag tag) {
    wf_indices *tags = &lines->tags;
    size_t untagged = wf_line_count(lines) - tags->count;
    if (!WF_RESERVE(context, tags, untagged + 1))
        return false;
    for (; untagged > 0; untagged--)
        tags->items[tags->count++] = 0;
    tags->items[tags->count++] = tag;
    return true;
}

void wf_lines_free(wf_context *context, wf_lines *lines) {
    WF_LIST_FREE(context, &lines->ends);
    WF_LIST_FREE(context, &lines->tags);
}

#include "core/lines/line.h"

/* Gives the lines from `first` up to `end` the tag. Those before keep theirs, or get 0. */
static bool tag_lines(wf_context *context, wf_indices *tags, size_t first, size_t end, wf_tag tag) {
    if (!WF_RESERVE(context, tags, end - tags->count))
        return false;
    for (size_t line = tags->count; line < first; line++)
        tags->items[line] = 0;
    for (size_t line = first; line < end; line++)
        tags->items[line] = tag;
    tags->count = end;
    return true;
}

bool wf_tag_next_line(wf_context *context, wf_lines *lines, wf_tag tag) {
    return tag_lines(context, &lines->tags, wf_line_count(lines), wf_line_count(lines) + 1, tag);
}

bool wf_retag_lines(wf_context *context, wf_lines *lines, size_t first, wf_tag tag) {
    return first == wf_line_count(lines) ||
           tag_lines(context, &lines->tags, first, wf_line_count(lines), tag);
}

void wf_lines_free(wf_context *context, wf_lines *lines) {
    WF_LIST_FREE(context, &lines->ends);
    WF_LIST_FREE(context, &lines->tags);
}

#include "core/lines/line.h"

bool wf_add_line(wf_context *context, wf_lines *lines, uint32_t from, uint32_t to, wf_tag tag) {
    while (tag && lines->tags.count < wf_line_count(lines))
        if (!WF_PUSH(context, &lines->tags, 0))
            return false;
    return (!tag || WF_PUSH(context, &lines->tags, tag)) && WF_PUSH(context, &lines->ends, from) &&
           WF_PUSH(context, &lines->ends, to);
}

void wf_lines_free(wf_context *context, wf_lines *lines) {
    WF_LIST_FREE(context, &lines->ends);
    WF_LIST_FREE(context, &lines->tags);
}

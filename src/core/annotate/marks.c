#include "core/annotate/marks.h"

#include "core/options/value.h"

bool wf_parse_marks(wf_context *context, wf_text text, wf_marks *marks) {
    while (text.data) {
        wf_text item = wf_next_item(&text, ';'), rest = item;
        wf_value value;
        if (item.size == 0)
            continue;
        if (!wf_parse_value(&wf_option_table[WF_OPTION_TARGET], wf_next_item(&rest, ':'), &value))
            return wf_fail_option(context, "marks", "marks: mark %zu must be x,y,z:TEXT, not '%s'",
                                  marks->count + 1, wf_excerpt(item).text);
        wf_mark mark = {rest.data ? wf_trim(rest) : wf_text_of(""),
                        .position = {value.numbers[0], value.numbers[1], value.numbers[2]}};
        if (!WF_PUSH(context, marks, mark))
            return false;
    }
    return true;
}

#include "core/drafting/wording.h"

#include <stdarg.h>
#include <stdio.h>

double wf_hundredths(double value) {
    /* Sizes in inches often end in 5 at the third decimal. The nudge rounds all of them up, where
     * a file's rounding would send equal sizes different ways. */
    const double nudge = 0.02;
    return round(100 * value + copysign(nudge, value));
}

wf_numeral wf_figure_of(double value) {
    return wf_numeral_of(wf_hundredths(value) / 100, 2);
}

double wf_degrees(double radians) {
    return round(radians * 1800 / WF_PI) / 10;
}

const char *wf_printed(wf_context *context, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(nullptr, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = WF_NEW(context, char, size);
    if (!text)
        return "";
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

const char *wf_counted(wf_context *context, size_t count, const char *text) {
    return count > 1 ? wf_printed(context, "%zu× %s", count, text) : text;
}

wf_text wf_take_line(wf_text *rest, double width) {
    wf_text unread = *rest, line = {rest->data, 0};
    size_t whole_words = 0;
    for (wf_letter letter; wf_next_letter(&unread, &letter);) {
        if (wf_is_space(rest->data[line.size]))
            whole_words = line.size;
        width -= wf_letter_width(letter);
        if (width < 0 && line.size) {
            line.size = whole_words ? whole_words : line.size;
            break;
        }
        line.size = rest->size - unread.size;
    }
    *rest = wf_trim((wf_text){rest->data + line.size, rest->size - line.size});
    return line;
}

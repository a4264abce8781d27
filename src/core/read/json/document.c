#include "core/read/json/document.h"

wf_cause wf_describe_json_error(wf_cursor cursor, const char *cause) {
    enum { SHOWN = 20 };
    wf_place place = wf_place_of(cursor);
    wf_cursor line = cursor;
    wf_skip_line(&line);
    wf_text rest = {cursor.at, wf_min_size((size_t)(line.at - cursor.at), SHOWN)};
    return wf_cause_of("line %zu, column %zu: invalid JSON: %s%s%s%s", place.line, place.column,
                       cause, rest.size ? " at '" : "", wf_excerpt(rest).text,
                       rest.size ? "'" : "");
}

/* An upper bound. Every value but the first follows a comma or a bracket, and takes a node and up
 * to two strings, each with malloc's overhead. */
static size_t memory_needed(wf_text text) {
    enum { BYTES_A_VALUE = sizeof(cJSON) + 16, BYTES_A_QUOTE = 16 };
    size_t values = 1, quotes = 0;
    for (size_t i = 0; i < text.size; i++) {
        values += (size_t)((text.data[i] == ',') | ((text.data[i] | 0x20) == '{'));
        quotes += text.data[i] == '"';
    }
    return values * BYTES_A_VALUE + quotes * BYTES_A_QUOTE + text.size;
}

bool wf_json_open_span(wf_context *context, wf_cursor span, wf_json_document *document) {
    wf_text text = wf_cursor_rest(span);
    *document = (wf_json_document){.charged = memory_needed(text)};
    /* Without a NUL, cJSON lets trailing garbage pass, and can read a byte too far. */
    char *copy = WF_NEW(context, char, text.size + 1);
    if (!copy || !wf_charge(context, document->charged))
        return false;
    memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    const char *stop = copy; /* cJSON's own error pointer is shared by all threads */
    document->root = cJSON_ParseWithLengthOpts(copy, text.size + 1, &stop, true);
    span.at += stop - copy;
    wf_free(context, copy);
    if (document->root)
        return true;
    wf_refund(context, document->charged);
    return wf_fail_json(context, span, span.at < span.end ? "unexpected text" : "it is cut off");
}

bool wf_json_open(wf_context *context, wf_text text, wf_json_document *document) {
    return wf_json_open_span(context, wf_cursor_over(text), document);
}

void wf_json_close(wf_context *context, wf_json_document *document) {
    cJSON_Delete(document->root);
    wf_refund(context, document->charged);
    *document = (wf_json_document){};
}

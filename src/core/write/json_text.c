#include "core/write/json_text.h"

#include "core/write/format.h"

/* Where to print at most `size` bytes after `before`; null on failure. */
static char *begin(const wf_json *json, const char *before, size_t size) {
    size_t length = strlen(before);
    char *at = wf_failed(json->context) ? nullptr
                                        : wf_room_for(json->context, json->out, length + size + 1);
    return at ? wf_print_bytes(at, before, length) : nullptr;
}

void wf_json_raw(const wf_json *json, const char *before) {
    wf_keep_up_to(json->out, begin(json, before, 0));
}

void wf_json_string(const wf_json *json, const char *before, wf_text text) {
    char *at = begin(json, before, 6 * text.size + sizeof "null");
    if (!at)
        return;
    if (!text.data) {
        wf_keep_up_to(json->out, WF_PRINT_LITERAL(at, "null"));
        return;
    }
    *at++ = '"';
    for (size_t i = 0; i < text.size; i++) {
        unsigned char c = (unsigned char)text.data[i];
        /* With < escaped too, an answer is safe inside a page's <script>. */
        if (c < ' ' || c == '"' || c == '\\' || c == '<') {
            at = WF_PRINT_LITERAL(at, "\\u00");
            *at++ = "0123456789abcdef"[c >> 4];
            *at++ = "0123456789abcdef"[c & 15];
        } else {
            *at++ = text.data[i];
        }
    }
    wf_keep_up_to(json->out, WF_PRINT_LITERAL(at, "\""));
}

void wf_json_number(const wf_json *json, const char *before, double number) {
    char *at = begin(json, before, WF_PRINT_ROOM);
    if (at)
        wf_keep_up_to(json->out, wf_print_exact(at, number + 0.0));
}

void wf_json_vector(const wf_json *json, const char *before, wf_vec3 vector) {
    wf_json_raw(json, before);
    wf_json_number(json, "[", vector.x);
    wf_json_number(json, ",", vector.y);
    wf_json_number(json, ",", vector.z);
    wf_json_raw(json, "]");
}

void wf_json_coordinates(const wf_json *json, const char *before, const double *values,
                         size_t count) {
    char *at = begin(json, before, count * (WF_PRINT_ROOM + 1) + sizeof "null");
    if (!at)
        return;
    if (isnan(values[0])) {
        wf_keep_up_to(json->out, WF_PRINT_LITERAL(at, "null"));
        return;
    }
    for (size_t i = 0; i < count; i++) {
        *at++ = i ? ',' : '[';
        at = wf_print_fixed(at, values[i], json->decimals);
    }
    wf_keep_up_to(json->out, WF_PRINT_LITERAL(at, "]"));
}

void wf_json_end_list(const wf_json *json) {
    json->out->count -= json->out->count > 0 && json->out->items[json->out->count - 1] == ',';
    wf_json_raw(json, "]");
}

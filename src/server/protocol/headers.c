#include "server/protocol/headers.h"

#include "server/protocol/field.h"

#include <nettle/memops.h>
#include <stdio.h>
#include <stdlib.h>

#define HEADER(name, member) {name, sizeof(name) - 1, offsetof(request_headers, member)}

static const struct {
    const char *name;
    size_t name_size, offset;
} wanted[] = {
    /* The first JOINABLE_HEADERS are lists, which may come in any number of lines. */
    HEADER("accept", accept),
    HEADER("accept-encoding", accept_encoding),
    HEADER("access-control-request-headers", preflight_headers),
    HEADER("content-encoding", content_encoding),
    HEADER("if-none-match", if_none_match),
    HEADER("access-control-request-method", preflight_method),
    HEADER("authorization", authorization),
    HEADER("content-length", content_length),
    HEADER("content-type", content_type),
    HEADER("expect", expect),
    HEADER("origin", origin),
    HEADER("transfer-encoding", transfer_encoding),
    HEADER("x-request-id", request_id),
};

static void join(request_headers *headers, char **owner, wf_text *list, wf_text more) {
    char *longer;
    if (asprintf(&longer, "%s, %s", list->data, more.data) < 0) {
        headers->out_of_memory = true;
        return;
    }
    free(*owner);
    *list = wf_text_of(*owner = longer);
}

static void keep(request_headers *headers, size_t row, wf_text value) {
    wf_text *kept = (wf_text *)((char *)headers + wanted[row].offset);
    if (!kept->data)
        *kept = value;
    else if (row < JOINABLE_HEADERS)
        join(headers, &headers->joined[row], kept, value);
    else if (kept == &headers->content_length)
        headers->framing_conflicts |= !wf_text_is(value, kept->data);
    else if (kept == &headers->transfer_encoding)
        headers->framing_conflicts = true;
}

static enum MHD_Result note_header(void *user, enum MHD_ValueKind, const char *name,
                                   size_t name_size, const char *value, size_t value_size) {
    request_headers *headers = user;
    headers->host_count += wf_text_is((wf_text){name, name_size}, "host");
    for (size_t row = 0; row < WF_COUNT_OF(wanted); row++)
        if (name_size == wanted[row].name_size && strcasecmp(name, wanted[row].name) == 0)
            keep(headers, row, (wf_text){value, value_size});
    return MHD_YES;
}

bool headers_read(request_headers *headers, struct MHD_Connection *http) {
    MHD_get_connection_values_n(http, MHD_HEADER_KIND, note_header, headers);
    headers->framing_conflicts |= headers->content_length.data && headers->transfer_encoding.data;
    return !headers->out_of_memory;
}

void headers_release(request_headers *headers) {
    for (size_t row = 0; row < JOINABLE_HEADERS; row++) {
        if (headers->joined[row]) {
            free(headers->joined[row]);
            headers->joined[row] = nullptr;
            *(wf_text *)((char *)headers + wanted[row].offset) = (wf_text){};
        }
    }
}

bool headers_accept_gzip(const request_headers *headers) {
    return field_preference(headers->accept_encoding, "gzip") > 0;
}

bool headers_ask_for_image(const request_headers *headers) {
    wf_text accept = headers->accept;
    if (!accept.data || !strcasestr(accept.data, "image/"))
        return false;
    unsigned image = field_preference(accept, "image/svg+xml");
    return image > 0 && image >= field_preference(accept, "application/json") &&
           image >= field_preference(accept, "application/problem+json");
}

bool headers_carry_token(const request_headers *headers, wf_text token) {
    wf_text given = headers->authorization;
    if (!wf_text_skip(&given, "bearer "))
        return false;
    given = wf_trim(given);
    return given.size == token.size && memeql_sec(given.data, token.data, token.size);
}

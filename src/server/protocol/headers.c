#include "server/protocol/headers.h"

#include "server/protocol/field.h"

#define HEADER(name, member)                                                                       \
    { name, sizeof(name) - 1, offsetof(request_headers, member) }

static const struct {
    const char *name;
    size_t name_size, offset;
} wanted[] = {
    HEADER("accept", accept),
    HEADER("accept-encoding", accept_encoding),
    HEADER("access-control-request-headers", preflight_headers),
    HEADER("access-control-request-method", preflight_method),
    HEADER("authorization", authorization),
    HEADER("content-encoding", content_encoding),
    HEADER("content-length", content_length),
    HEADER("content-type", content_type),
    HEADER("expect", expect),
    HEADER("if-none-match", if_none_match),
    HEADER("origin", origin),
    HEADER("transfer-encoding", transfer_encoding),
    HEADER("x-request-id", request_id),
};

static void keep(request_headers *headers, wf_text *kept, wf_text value) {
    if (!kept->data)
        *kept = value;
    else if (kept == &headers->content_length)
        headers->framing_conflicts |= !wf_text_is(value, kept->data);
    else if (kept == &headers->transfer_encoding)
        headers->framing_conflicts = true;
}

static enum MHD_Result note_header(void *user, enum MHD_ValueKind kind, const char *name,
                                   size_t name_size, const char *value, size_t value_size) {
    (void)kind;
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++)
        if (name_size == wanted[i].name_size && strcasecmp(name, wanted[i].name) == 0)
            keep(user, (wf_text *)((char *)user + wanted[i].offset), (wf_text){value, value_size});
    return MHD_YES;
}

void headers_read(request_headers *headers, struct MHD_Connection *http) {
    MHD_get_connection_values_n(http, MHD_HEADER_KIND, note_header, headers);
    headers->framing_conflicts |= headers->content_length.data && headers->transfer_encoding.data;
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

bool headers_match_etag(const request_headers *headers, const char *etag) {
    for (wf_text rest = headers->if_none_match; rest.size > 0;) {
        wf_text tag = field_next(&rest, ',');
        wf_text_skip(&tag, "w/");
        if (wf_text_is(tag, etag) || wf_text_is(tag, "*"))
            return true;
    }
    return false;
}

bool headers_carry_token(const request_headers *headers, const char *token) {
    /* A token that came from a file often ends in a newline, which no header can carry. */
    wf_text given = headers->authorization, secret = wf_trim(wf_text_of(token));
    if (!wf_text_skip(&given, "bearer "))
        return false;
    given = wf_trim(given);
    if (given.size == 0)
        return false;
    volatile size_t difference = given.size ^ secret.size;
    for (size_t i = 0; i < secret.size; i++)
        difference |= (unsigned char)(secret.data[i] ^ given.data[i % given.size]);
    return difference == 0;
}

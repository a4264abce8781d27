/* The request headers that matter here, found in one pass. */
#ifndef WF_SERVER_PROTOCOL_HEADERS_H
#define WF_SERVER_PROTOCOL_HEADERS_H

#include "core/internal.h"

#include <microhttpd.h>

/* `data` is NULL for a header that is absent. The texts live as long as the request. */
typedef struct {
    wf_text accept, accept_encoding, authorization, content_encoding, content_length, content_type,
        expect, if_none_match, origin, preflight_method, preflight_headers, request_id,
        transfer_encoding;
    bool framing_conflicts; /* the body's length is given in two ways that could disagree */
} request_headers;

/* `headers` starts zeroed. */
void headers_read(request_headers *headers, struct MHD_Connection *http);

bool headers_accept_gzip(const request_headers *headers);
/* Whether Accept names images and does not prefer JSON, as that of an <img> does. */
bool headers_ask_for_image(const request_headers *headers);
/* Whether If-None-Match covers `etag`, which has its quotes. */
bool headers_match_etag(const request_headers *headers, const char *etag);
/* The time taken tells nothing about the token but its length. */
bool headers_carry_token(const request_headers *headers, const char *token);

#endif

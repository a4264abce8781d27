/* The request headers that matter here, found in one pass. */
#ifndef WF_SERVER_PROTOCOL_HEADERS_H
#define WF_SERVER_PROTOCOL_HEADERS_H

#include "core/internal.h"

#include <microhttpd.h>

enum { JOINABLE_HEADERS = 5 };

/* `data` is null for a header that is absent. A list that came in several lines is joined. */
typedef struct {
    wf_text accept, accept_encoding, authorization, content_encoding, content_length, content_type,
        expect, if_none_match, origin, preflight_method, preflight_headers, request_id,
        transfer_encoding;
    char *joined[JOINABLE_HEADERS]; /* owns such lists */
    unsigned host_count;
    bool out_of_memory;
    bool framing_conflicts; /* the body's length is given in two ways that could disagree */
} request_headers;

/* `headers` starts zeroed. False if memory is short. */
bool headers_read(request_headers *headers, struct MHD_Connection *http);
void headers_release(request_headers *headers);

bool headers_accept_gzip(const request_headers *headers);
/* Whether Accept names images and does not prefer JSON, as that of an <img> does. */
bool headers_ask_for_image(const request_headers *headers);
/* The time taken tells nothing about the token but its length. */
bool headers_carry_token(const request_headers *headers, wf_text token);

#endif

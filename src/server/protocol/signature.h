/* Signed URLs, with which an <img> can show what is behind the token. The query holds `expires`, in
 * Unix seconds, and ends in "&sig=" and the HMAC-SHA256 of all that precedes the "&", in hex. */
#ifndef WF_SERVER_PROTOCOL_SIGNATURE_H
#define WF_SERVER_PROTOCOL_SIGNATURE_H

#include "core/internal.h"

#include <time.h>

typedef struct {
    char text[65];
} signature_hex;

signature_hex signature_make(wf_text token, wf_text target);

typedef enum {
    SIGNATURE_ABSENT,
    SIGNATURE_WRONG,
    SIGNATURE_EXPIRED,
    SIGNATURE_VALID
} signature_verdict;

/* `target` is the path and query as they were sent. Sets `expires` if the signature is valid. */
signature_verdict signature_check(wf_text token, wf_text target, time_t now, time_t *expires);

/* How many times the target's query has the parameter. `value` gets the last one's. */
size_t signature_find_parameter(wf_text target, const char *name, wf_text *value);

#endif

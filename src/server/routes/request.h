/* One request, from its first line to its answer. It belongs to its event loop, except while it
 * is with a worker. */
#ifndef WF_SERVER_ROUTES_REQUEST_H
#define WF_SERVER_ROUTES_REQUEST_H

#include "server/jobs/body.h"
#include "server/operations/timing.h"
#include "server/protocol/etag.h"
#include "server/protocol/headers.h"
#include "server/protocol/signature.h"
#include "server/routes/metrics.h"

typedef struct {
    wf_job *job;    /* owns the body of a drawing, and any compressed body */
    char *own_text; /* owns the body of a page that was made for this request, or of an error */
    wf_bytes body;  /* `data` is null for a 204, and for a 304 that was known without drawing */
    char location[sizeof "/uploads/" + UPLOAD_ID_SIZE]; /* of what a POST has made; else empty */
    bool gzipped;
    bool compressible; /* another Accept-Encoding could have given another body */
    uint64_t hash;   /* for the ETag: of all that the body is made from; if 0, of the body itself */
    entity_tag etag; /* empty for a POST */
} answer;

typedef struct {
    service *server;
    request_counters *counters;
    struct MHD_Connection *http;
    const char *method_name, *path; /* Null until the headers are in */
    http_method method;
    request_headers headers;
    route target;
    signature_verdict signature;
    time_t expires; /* of a valid signature */

    bool must_close; /* after a refusal, nothing more on the connection can be trusted */
    bool chunked, gzip_body;
    size_t length, received; /* of the body; `length` is 0 if it is chunked */
    request_body body;

    timing times;
    bool used_worker;
    atomic_bool abandoned; /* tells the worker that nobody waits for the answer */
    answer result;
    problem fault; /* the last, as clearing a request leaves its long message alone */
} request;

/* One that is worth a line in the log and the times of its stages. */
static inline bool request_is_mesh_job(const request *call) {
    return call->method == METHOD_POST || call->used_worker;
}

#endif

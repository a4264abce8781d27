#include "server/reply.h"

#include "server/clock.h"
#include "server/log.h"
#include "server/playground.h"

#include <assert.h>
#include <sys/socket.h>

enum { MAX_HEADERS = 20, LONGEST_ECHO = 1024 };

typedef struct {
    unsigned status;
    size_t count;
    struct {
        const char *name, *value;
    } headers[MAX_HEADERS];
    timing_header times; /* these two hold values that `headers` points to */
    request_id id;
} reply_head;

/* A NULL or empty value adds nothing. */
static void add(reply_head *head, const char *name, const char *value) {
    assert(head->count < MAX_HEADERS);
    head->headers[head->count].name = name;
    head->headers[head->count].value = value;
    head->count += value && *value;
}

static const char *allowed_methods(const request *call) {
    return rules_of_route[call->target.kind].takes_post ? "GET, HEAD, POST, OPTIONS"
                                                        : "GET, HEAD, OPTIONS";
}

static void add_cors(reply_head *head, const request *call) {
    cors_rule rule = rules_of_route[call->target.kind].cors;
    const char *origin = rule == CORS_ANY ? "*" : call->server->settings.cors;
    if (rule == CORS_NONE || !origin)
        return;
    add(head, "Access-Control-Allow-Origin", origin);
    if (call->method == METHOD_OPTIONS) {
        wf_text asked = call->headers.preflight_headers;
        add(head, "Access-Control-Allow-Methods", allowed_methods(call));
        add(head, "Access-Control-Allow-Headers",
            asked.data && asked.size <= LONGEST_ECHO
                ? asked.data
                : "Authorization, Content-Type, Content-Encoding");
        add(head, "Access-Control-Max-Age", "86400");
    } else if (call->headers.origin.data) {
        add(head, "Access-Control-Expose-Headers",
            "ETag, Retry-After, Server-Timing, X-Request-Id");
    }
}

static void add_caching(reply_head *head, const request *call) {
    static const char *const directives[][2] = {
        [CACHE_NEVER] = {"no-store", "private, no-store"},
        [CACHE_REVALIDATE] = {"no-cache", "private, no-cache"},
        [CACHE_AN_HOUR] = {"public, max-age=3600", "private, max-age=3600"},
    };
    const answer *result = &call->result;
    cache_rule rule = result->etag[0] ? rules_of_route[call->target.kind].cache : CACHE_NEVER;
    add(head, "Cache-Control", directives[rule][call->server->settings.token != NULL]);
    add(head, "ETag", result->etag);
    if (call->target.negotiated || call->fault.status)
        add(head, "Vary", result->compressible ? "Accept, Accept-Encoding" : "Accept");
    else if (result->compressible)
        add(head, "Vary", "Accept-Encoding");
}

static void add_content(reply_head *head, const char *media_type, const char *policy) {
    add(head, "Content-Type", media_type);
    add(head, "X-Content-Type-Options", "nosniff");
    add(head, "Content-Security-Policy", policy);
}

/* An SVG that is opened by itself is a document, which could otherwise run or load things. */
static const char NOTHING_ALLOWED[] = "default-src 'none'";

static void describe_fault(reply_head *head, request *call) {
    const char *extension = call->path ? strrchr(call->path, '.') : NULL;
    bool as_picture = call->method != METHOD_POST && extension &&
                      strcasecmp(extension, ".svg") == 0 && headers_ask_for_image(&call->headers);
    char *text = as_picture ? problem_as_svg(&call->fault) : problem_as_json(&call->fault);
    call->result = (answer){.own_text = text, .body = wf_text_of(text ? text : "")};
    head->status = call->fault.status;
    add_content(head, as_picture ? "image/svg+xml" : "application/problem+json", NOTHING_ALLOWED);
    if (head->status == 401)
        add(head, "WWW-Authenticate", "Bearer");
    if (head->status == 405)
        add(head, "Allow", allowed_methods(call));
    if (head->status == 503)
        add(head, "Retry-After", "1");
}

/* A 304 keeps its body: libmicrohttpd does not send it, and without it would state a length of 0,
 * which a cache could take for the stored answer's. */
static void describe_answer(reply_head *head, const request *call) {
    const answer *result = &call->result;
    bool unchanged = result->etag[0] && headers_match_etag(&call->headers, result->etag);
    head->status = unchanged ? 304 : 200;
    if (!unchanged) {
        add_content(head, route_media_type(&call->target),
                    call->target.kind == ROUTE_PLAYGROUND ? playground_policy() : NOTHING_ALLOWED);
        add(head, "Content-Encoding", result->gzipped ? "gzip" : NULL);
    }
    if (route_is_drawing(&call->target)) {
        timing_format(&call->times, call->method == METHOD_POST || call->used_worker, &head->times);
        add(head, "Server-Timing", head->times.text);
    }
}

/* Returns whether the request has an id. */
static bool record(const request *call, unsigned status, request_id *id) {
    metrics_count(call->tally, call->target.kind, status, timing_total(&call->times));
    return log_request(call, status, id);
}

static void prepare(reply_head *head, request *call) {
    timing_enter(&call->times, call->times.step, clock_now());
    head->count = 0;
    if (call->fault.status) {
        describe_fault(head, call);
    } else if (call->method == METHOD_OPTIONS) {
        head->status = 204;
        add(head, "Allow", allowed_methods(call));
    } else {
        describe_answer(head, call);
    }
    add_caching(head, call);
    add_cors(head, call);
    if (record(call, head->status, &head->id))
        add(head, "X-Request-Id", head->id.text);
}

enum MHD_Result reply_queue(request *call) {
    reply_head head;
    prepare(&head, call);
    if (call->server->state != SERVING)
        add(&head, "Connection", "close");
    /* The request keeps the body until the library says that it is complete. */
    struct MHD_Response *response = MHD_create_response_from_buffer(
        call->result.body.size, (void *)call->result.body.data, MHD_RESPMEM_PERSISTENT);
    if (!response)
        return MHD_NO;
    for (size_t i = 0; i < head.count; i++)
        MHD_add_response_header(response, head.headers[i].name, head.headers[i].value);
    enum MHD_Result queued = MHD_queue_response(call->http, head.status, response);
    MHD_destroy_response(response);
    return queued;
}

void reply_refuse(request *call, int socket) {
    reply_head head;
    prepare(&head, call);
    char text[8 << 10];
    FILE *out = fmemopen(text, sizeof text, "w");
    if (out) {
        fprintf(out, "HTTP/1.1 %u %s\r\nConnection: close\r\nContent-Length: %zu\r\n", head.status,
                MHD_get_reason_phrase_for(head.status), call->result.body.size);
        for (size_t i = 0; i < head.count; i++)
            if (!strchr(head.headers[i].value, '\r'))
                fprintf(out, "%s: %s\r\n", head.headers[i].name, head.headers[i].value);
        fprintf(out, "\r\n%s", call->method == METHOD_HEAD ? "" : call->result.body.data);
        fclose(out);
        send(socket, text, strnlen(text, sizeof text), MSG_NOSIGNAL | MSG_DONTWAIT);
    }
    shutdown(socket, SHUT_WR);
}

void reply_to_nobody(request *call) {
    request_id id;
    timing_enter(&call->times, call->times.step, clock_now());
    record(call, call->fault.status, &id);
}

#include "server/reply.h"

#include "server/clock.h"
#include "server/log.h"
#include "server/playground.h"
#include "server/reply_head.h"

static const char *allowed_methods(const request *call) {
    return rules_of_route[call->target.kind].takes_post ? "GET, HEAD, POST, OPTIONS"
                                                        : "GET, HEAD, OPTIONS";
}

/* Whichever a preflight asks for. */
static const char *allowed_headers(const request *call) {
    enum { LONGEST_ECHO = 1024 };
    wf_text asked = call->headers.preflight_headers;
    bool can_echo = asked.data && asked.size <= LONGEST_ECHO && !strpbrk(asked.data, "\r\n");
    return can_echo ? asked.data : "Authorization, Content-Type, Content-Encoding";
}

static void add_cors(reply_head *head, const request *call) {
    cors_rule rule = rules_of_route[call->target.kind].cors;
    const char *origin = rule == CORS_ANY ? "*" : call->server->settings.cors;
    if (rule == CORS_NONE || !origin)
        return;
    reply_head_add(head, "Access-Control-Allow-Origin", origin);
    if (call->method == METHOD_OPTIONS) {
        reply_head_add(head, "Access-Control-Allow-Methods", allowed_methods(call));
        reply_head_add(head, "Access-Control-Allow-Headers", allowed_headers(call));
        reply_head_add(head, "Access-Control-Max-Age", "86400");
    } else if (call->headers.origin.data) {
        reply_head_add(head, "Access-Control-Expose-Headers",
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
    reply_head_add(head, "Cache-Control", directives[rule][call->server->settings.token != NULL]);
    reply_head_add(head, "ETag", result->etag);
    if (call->target.negotiated || call->fault.status)
        reply_head_add(head, "Vary", result->compressible ? "Accept, Accept-Encoding" : "Accept");
    else if (result->compressible)
        reply_head_add(head, "Vary", "Accept-Encoding");
}

static void add_content(reply_head *head, const char *media_type, const char *policy) {
    reply_head_add(head, "Content-Type", media_type);
    reply_head_add(head, "X-Content-Type-Options", "nosniff");
    reply_head_add(head, "Content-Security-Policy", policy);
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
        reply_head_add(head, "WWW-Authenticate", "Bearer");
    if (head->status == 405)
        reply_head_add(head, "Allow", allowed_methods(call));
    if (head->status == 503)
        reply_head_add(head, "Retry-After", "1");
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
        reply_head_add(head, "Content-Encoding", result->gzipped ? "gzip" : NULL);
    }
    if (route_is_drawing(&call->target)) {
        timing_header times;
        timing_format(&call->times, request_is_mesh_job(call), &times);
        reply_head_add(head, "Server-Timing", times.text);
    }
}

/* Returns whether the request has an id. */
static bool record(const request *call, unsigned status, request_id *id) {
    metrics_count(call->tally, call->target.kind, status, timing_total(&call->times));
    return log_request(call, status, id);
}

static void prepare(reply_head *head, request *call) {
    timing_enter(&call->times, call->times.step, clock_now());
    reply_head_begin(head);
    if (call->fault.status) {
        describe_fault(head, call);
    } else if (call->method == METHOD_OPTIONS) {
        head->status = 204;
        reply_head_add(head, "Allow", allowed_methods(call));
    } else {
        describe_answer(head, call);
    }
    add_caching(head, call);
    add_cors(head, call);
    request_id id;
    if (record(call, head->status, &id))
        reply_head_add(head, "X-Request-Id", id.text);
}

enum MHD_Result reply_queue(request *call) {
    reply_head head;
    prepare(&head, call);
    return reply_head_queue(&head, call->http, call->result.body, call->server->state != SERVING);
}

void reply_refuse(request *call, int socket) {
    reply_head head;
    prepare(&head, call);
    reply_head_send_last(&head, socket, call->result.body, call->method != METHOD_HEAD);
}

void reply_to_nobody(request *call) {
    request_id id;
    timing_enter(&call->times, call->times.step, clock_now());
    record(call, call->fault.status, &id);
}

#include "server/http/reply.h"

#include "server/operations/clock.h"
#include "server/operations/log.h"
#include "server/routes/playground.h"

/* A reply's status and headers. The values point into the request, or to the members here. */
typedef struct {
    unsigned status;
    size_t count;
    struct {
        const char *name, *value;
    } fields[20];
    timing_header times;
    request_id id;
    char cache_control[64];
} reply_headers;

/* A null or empty value adds nothing. */
static void add_header(reply_headers *head, const char *name, const char *value) {
    if (!value || !*value || head->count == WF_COUNT_OF(head->fields))
        return;
    head->fields[head->count].name = name;
    head->fields[head->count++].value = value;
}

static const char *allowed_methods(const request *call) {
    return rules_of_route[call->target.kind].methods;
}

/* Whichever a preflight asks for. */
static const char *allowed_headers(const request *call) {
    enum { LONGEST_ECHO = 1024 };
    wf_text asked = call->headers.preflight_headers;
    bool can_echo = asked.data && asked.size <= LONGEST_ECHO && !strpbrk(asked.data, "\r\n");
    return can_echo ? asked.data : "Authorization, Content-Type, Content-Encoding";
}

static void add_cors(reply_headers *head, const request *call) {
    cors_rule rule = rules_of_route[call->target.kind].cors;
    const char *origin = rule == CORS_ANY ? "*" : call->server->settings.cors;
    if (rule == CORS_NONE || !origin)
        return;
    add_header(head, "Access-Control-Allow-Origin", origin);
    if (call->method == METHOD_OPTIONS) {
        add_header(head, "Access-Control-Allow-Methods", allowed_methods(call));
        add_header(head, "Access-Control-Allow-Headers", allowed_headers(call));
        add_header(head, "Access-Control-Max-Age", "86400");
    } else if (call->target.kind != ROUTE_SHAPE || call->headers.origin.data) {
        /* Sent whether or not a script asks, as a cache may hand the answer on to one that does.
         * A shape's answer has little to expose, and is 2% quicker without. */
        add_header(head, "Access-Control-Expose-Headers",
                   "ETag, Location, Retry-After, Server-Timing, X-Request-Id");
    }
}

enum { HOUR = 3600 };

static const char *cache_control(reply_headers *head, const request *call) {
    cache_rule rule =
        call->result.etag.text[0] ? rules_of_route[call->target.kind].cache : CACHE_NEVER;
    bool guarded = call->server->settings.token.data != nullptr;
    if (rule == CACHE_NEVER)
        return guarded ? "private, no-store" : "no-store";
    if (call->signature == SIGNATURE_VALID) {
        /* The present second has partly gone, so it does not count. */
        time_t left = rule == CACHE_AN_HOUR ? call->expires - time(nullptr) - 1 : 0;
        snprintf(head->cache_control, sizeof head->cache_control,
                 "private, max-age=%d, must-revalidate",
                 left < 0      ? 0
                 : left > HOUR ? HOUR
                               : (int)left);
        return head->cache_control;
    }
    /* With a token, a browser must ask each time, or its cache would answer for a wrong token. */
    if (guarded || rule == CACHE_PRIVATE)
        return "private, no-cache";
    return rule == CACHE_AN_HOUR ? "public, max-age=3600" : "no-cache";
}

static void add_caching(reply_headers *head, const request *call) {
    const answer *result = &call->result;
    add_header(head, "Cache-Control", cache_control(head, call));
    add_header(head, "ETag", result->etag.text);
    if (call->target.negotiated || call->fault.status)
        add_header(head, "Vary", result->compressible ? "Accept, Accept-Encoding" : "Accept");
    else if (result->compressible)
        add_header(head, "Vary", "Accept-Encoding");
}

static void add_content(reply_headers *head, const char *media_type, const char *policy) {
    add_header(head, "Content-Type", media_type);
    add_header(head, "X-Content-Type-Options", "nosniff");
    add_header(head, "Content-Security-Policy", policy);
}

/* An SVG that is opened by itself is a document, which could otherwise run or load things. */
static const char NOTHING_ALLOWED[] = "default-src 'none'";

static void describe_fault(reply_headers *head, request *call) {
    const char *extension = call->path ? strrchr(call->path, '.') : nullptr;
    bool as_picture = call->method != METHOD_POST && extension &&
                      strcasecmp(extension, ".svg") == 0 && headers_ask_for_image(&call->headers);
    char *text = as_picture ? problem_as_svg(&call->fault) : problem_as_json(&call->fault);
    call->result = (answer){.own_text = text, .body = wf_text_of(text ? text : "")};
    head->status = call->fault.status;
    add_content(head, as_picture ? "image/svg+xml" : "application/problem+json", NOTHING_ALLOWED);
    if (head->status == 401)
        add_header(head, "WWW-Authenticate", "Bearer");
    if (head->status == 405)
        add_header(head, "Allow", allowed_methods(call));
    if (head->status == 503)
        add_header(head, "Retry-After", "1");
}

static void describe_answer(reply_headers *head, const request *call) {
    const answer *result = &call->result;
    bool unchanged =
        result->etag.text[0] && etag_is_listed(call->headers.if_none_match, &result->etag);
    head->status = unchanged ? 304 : result->location[0] ? 201 : 200;
    add_header(head, "Location", result->location);
    if (!unchanged) {
        add_content(head, route_media_type(&call->target),
                    call->target.kind == ROUTE_PLAYGROUND ? playground_policy() : NOTHING_ALLOWED);
        add_header(head, "Content-Encoding", result->gzipped ? "gzip" : nullptr);
    }
    if (route_is_drawing(&call->target) && request_is_mesh_job(call)) {
        timing_format(&call->times, &head->times);
        add_header(head, "Server-Timing", head->times.text);
    }
}

/* Returns whether the request has an id. */
static bool record(const request *call, unsigned status, request_id *id) {
    metrics_count(call->counters, call->target.kind, status, timing_total(&call->times));
    log_level level = status >= 400 ? LOG_ERROR : request_is_mesh_job(call) ? LOG_INFO : LOG_ALL;
    bool has_id = log_take_given_id(call->headers.request_id, id);
    if (level > call->server->settings.log)
        return has_id;
    if (!has_id)
        log_make_id(id);
    log_request(&(logged_request){
        .id = id->text,
        .method = call->method_name,
        .path = call->path,
        .route = rules_of_route[call->target.kind].label,
        .detail = call->fault.status ? call->fault.cause.message : nullptr,
        .status = status,
        .seconds = timing_total(&call->times),
        .bytes_in = call->received,
        .bytes_out = status == 304 ? 0 : call->result.body.size,
    });
    return true;
}

static void prepare(reply_headers *head, request *call) {
    timing_enter(&call->times, call->times.step, clock_now());
    head->count = 0;
    if (call->fault.status) {
        describe_fault(head, call);
    } else if (call->method == METHOD_OPTIONS) {
        head->status = 204;
        add_header(head, "Allow", allowed_methods(call));
    } else if (call->method == METHOD_DELETE) {
        head->status = 204;
    } else {
        describe_answer(head, call);
    }
    add_caching(head, call);
    add_cors(head, call);
    if (record(call, head->status, &head->id))
        add_header(head, "X-Request-Id", head->id.text);
}

// NOLINTNEXTLINE(readability-non-const-parameter)
static ssize_t no_content(void *unused, uint64_t position, char *buffer, size_t size) {
    (void)unused, (void)position, (void)buffer, (void)size;
    return MHD_CONTENT_READER_END_OF_STREAM;
}

/* libmicrohttpd sends no body with a 304, but states its length, and a cache could take a 0 for the
 * stored answer's. So it is given the true body, or else a source of that length. */
static struct MHD_Response *create_response(unsigned status, wf_bytes body) {
    if (status == 304 && !body.data)
        return MHD_create_response_from_callback(body.size, 1, no_content, nullptr, nullptr);
    /* The request keeps the body until the library says that it has ended. */
    return MHD_create_response_from_buffer(body.size, (void *)body.data, MHD_RESPMEM_PERSISTENT);
}

enum MHD_Result reply_queue(request *call) {
    reply_headers head;
    prepare(&head, call);
    if (call->server->state != SERVING)
        add_header(&head, "Connection", "close");
    struct MHD_Response *response = create_response(head.status, call->result.body);
    if (!response)
        return MHD_NO;
    enum MHD_Result result = MHD_YES;
    for (size_t i = 0; result == MHD_YES && i < head.count; i++)
        result = MHD_add_response_header(response, head.fields[i].name, head.fields[i].value);
    if (result == MHD_YES)
        result = MHD_queue_response(call->http, head.status, response);
    MHD_destroy_response(response);
    return result;
}

void reply_refuse(request *call, int socket) {
    reply_headers head;
    prepare(&head, call);
    char date[32], text[8 << 10];
    strftime(date, sizeof date, "%a, %d %b %Y %T GMT",
             gmtime_r(&(time_t){time(nullptr)}, &(struct tm){}));
    add_header(&head, "Date", date);
    FILE *out = fmemopen(text, sizeof text, "w");
    if (out) {
        wf_bytes body = call->result.body;
        fprintf(out, "HTTP/1.1 %u %s\r\nConnection: close\r\nContent-Length: %zu\r\n", head.status,
                MHD_get_reason_phrase_for(head.status), body.size);
        for (size_t i = 0; i < head.count; i++)
            fprintf(out, "%s: %s\r\n", head.fields[i].name, head.fields[i].value);
        fprintf(out, "\r\n%s", call->method == METHOD_HEAD ? "" : body.data);
        long size = ftell(out);
        if (fclose(out) == 0 && size > 0 && size <= (long)sizeof text)
            send(socket, text, (size_t)size, MSG_NOSIGNAL | MSG_DONTWAIT);
    }
    shutdown(socket, SHUT_WR);
}

void reply_to_nobody(request *call) {
    request_id id;
    timing_enter(&call->times, call->times.step, clock_now());
    record(call, call->fault.status, &id);
}

#include "server/http/screen.h"

#include "server/protocol/url.h"
#include "server/routes/answer.h"
#include "server/routes/outputs.h"

#include <stdlib.h>

/* libmicrohttpd falls silent once a request's head fills its buffer. These stay well below that. */
enum { MAX_URI = 16 << 10, MAX_PARAMETERS = 128, MAX_HEAD = 18 << 10 };

bool screen_uri(request *call, const char *uri) {
    size_t size = strlen(uri), parameters = 1;
    if (size > MAX_URI)
        return problem_set(&call->fault, 414,
                           "the URL is %zu bytes long and the limit is %d; POST a mesh this large",
                           size, MAX_URI);
    for (const char *at = uri; (at = strchr(at, '&')); at++)
        parameters++;
    if (parameters > MAX_PARAMETERS)
        return problem_set(&call->fault, 414, "the query has %zu parameters and the limit is %d",
                           parameters, MAX_PARAMETERS);
    /* The library would cut the path there, and so name another resource. */
    const char *nul = strstr(uri, "%00");
    if (nul && nul < uri + strcspn(uri, "?"))
        return problem_set(&call->fault, 400, "the path holds a NUL byte (%%00)");
    wf_text token = call->server->settings.token;
    if (token.data)
        call->signature =
            signature_check(token, (wf_text){uri, size}, time(nullptr), &call->expires);
    return true;
}

/* libmicrohttpd lets through framing that a proxy could read differently, and waits for ever on a
 * transfer coding other than plain "chunked". */
static bool check_framing(request *call) {
    const request_headers *headers = &call->headers;
    call->chunked = headers->transfer_encoding.data != nullptr;
    if (headers->framing_conflicts) {
        call->must_close = true;
        return problem_set(&call->fault, 400,
                           "the body's length is given twice, by Content-Length or "
                           "Transfer-Encoding");
    }
    if (call->chunked && !wf_text_is(headers->transfer_encoding, "chunked"))
        return problem_set(&call->fault, 400,
                           "Transfer-Encoding is '%s', and only chunked is supported; name gzip in "
                           "Content-Encoding",
                           wf_excerpt(headers->transfer_encoding).text);
    if (headers->content_length.data)
        call->length = strtoull(headers->content_length.data, nullptr, 10);
    return screen_body_size(call, call->length);
}

bool screen_body_size(request *call, size_t size) {
    size_t limit = call->server->settings.max_body;
    return size <= limit ||
           problem_set(&call->fault, 413,
                       "the body is larger than the limit of %zu bytes (max-body)", limit);
}

static bool check_head_size(request *call) {
    size_t size =
        MHD_get_connection_info(call->http, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size;
    if (size <= MAX_HEAD)
        return true;
    call->must_close = true;
    return problem_set(&call->fault, 431, "the URL and headers are %zu bytes and the limit is %d",
                       size, MAX_HEAD);
}

/* RFC 9112 asks for this, as proxies could otherwise disagree on whose resource is meant. */
static bool check_host(request *call, const char *version) {
    unsigned count = call->headers.host_count;
    return count == 1 || (count == 0 && strcmp(version, MHD_HTTP_VERSION_1_0) == 0) ||
           problem_set(&call->fault, 400, "a request needs one Host header, and this has %u",
                       count);
}

static const char *why_unauthorized(const request *call) {
    switch (call->signature) {
    case SIGNATURE_VALID:
        return "a signed URL serves only for GET and HEAD; send 'Authorization: Bearer TOKEN'";
    case SIGNATURE_EXPIRED:
        return "the signed URL has expired";
    case SIGNATURE_WRONG:
        return "the signature does not match: the URL must be sent exactly as it was signed, with "
               "one expires, and sig at its end";
    default:
        return call->headers.authorization.data
                   ? "the Authorization header does not hold this server's bearer token"
                   : "this server needs a token: send 'Authorization: Bearer TOKEN'";
    }
}

static bool check_token(request *call) {
    wf_text token = call->server->settings.token;
    /* A browser sends no credentials with a preflight. */
    bool preflight = call->method == METHOD_OPTIONS && call->headers.preflight_method.data;
    bool reads = call->method == METHOD_GET || call->method == METHOD_HEAD;
    return !token.data || preflight || rules_of_route[call->target.kind].needs_no_token ||
           (reads && call->signature == SIGNATURE_VALID) ||
           headers_carry_token(&call->headers, token) ||
           problem_set(&call->fault, 401, "%s", why_unauthorized(call));
}

static bool check_route_exists(request *call) {
    const server_settings *settings = &call->server->settings;
    route_kind kind = call->target.kind;
    if (kind == ROUTE_UNKNOWN)
        return problem_set(&call->fault, 404,
                           "there is nothing at '%s'; try /cube.svg, or POST a mesh to /render.svg",
                           wf_excerpt(wf_text_of(call->path)).text);
    if ((kind == ROUTE_MODEL || kind == ROUTE_MODEL_LIST) && !settings->models)
        return problem_set(&call->fault, 404, "this server has no models folder (--models)");
    if (kind == ROUTE_MODEL && call->target.subject.size == 0)
        return problem_set(&call->fault, 404, "name a model and add %s, as in /models/part.stl.svg",
                           outputs_extensions(".").text);
    if (kind == ROUTE_MODEL_LIST && !settings->list_models)
        return problem_set(&call->fault, 404,
                           "this server does not list its models (--list-models); name one, as in "
                           "/models/part.stl.svg");
    /* A preflight passes, so that a script on another site can read why its upload is refused. */
    if ((kind == ROUTE_NEW_UPLOAD || kind == ROUTE_UPLOAD) && settings->max_uploads == 0 &&
        call->method != METHOD_OPTIONS)
        return problem_set(
            &call->fault, 404,
            "this server keeps no uploads (max-uploads); POST the model to /render.svg");
    return true;
}

static bool check_route(request *call) {
    route *target = &call->target;
    if (!check_route_exists(call))
        return false;
    if (call->method == METHOD_OTHER ||
        !strstr(rules_of_route[target->kind].methods, call->method_name))
        return problem_set(&call->fault, 405, "'%s' does not take the method %s",
                           wf_excerpt(wf_text_of(call->path)).text,
                           wf_excerpt(wf_text_of(call->method_name)).text);
    if (target->negotiated && call->method != METHOD_OPTIONS && call->method != METHOD_DELETE &&
        !route_negotiate(target, call->headers.accept))
        return problem_set(&call->fault, 406, "Accept must allow %s", outputs_media_types().text);
    if (target->kind == ROUTE_HEALTH && call->server->state != SERVING)
        return problem_set(&call->fault, 503, "the server is draining");
    return true;
}

bool screen_refuse_for_queue(request *call) {
    return problem_set(&call->fault, 503, "the queue of %zu jobs is full (max-queue)",
                       call->server->settings.max_queue);
}

static bool admit_body(request *call) {
    wf_text coding = wf_trim(call->headers.content_encoding);
    call->gzip_body = wf_text_is(coding, "gzip") || wf_text_is(coding, "x-gzip");
    if (coding.size > 0 && !call->gzip_body && !wf_text_is(coding, "identity"))
        return problem_set(&call->fault, 415,
                           "Content-Encoding is '%s', and only gzip is supported",
                           wf_excerpt(coding).text);
    if (call->length > ANSWER_IN_LOOP_BODY && !workers_have_room(call->server->workers))
        return screen_refuse_for_queue(call);
    eviction allowed = call->target.kind == ROUTE_NEW_UPLOAD ? EVICT_UPLOADS : EVICT_ANY;
    return body_begin(&call->body, &call->server->memory, allowed, call->length, &call->fault);
}

bool screen_head(request *call, const char *method, const char *path, const char *version) {
    call->method_name = method;
    call->method = route_method_named(method);
    /* A client that takes the server for a proxy sends the scheme and the host too. */
    path = url_without_authority(path);
    call->path = path ? path : "/";
    call->target = route_find(call->path);
    if (!headers_read(&call->headers, call->http))
        problem_set_out_of_memory(&call->fault);
    if (!check_head_size(call) || !check_framing(call) || call->fault.status ||
        !check_host(call, version) || !check_token(call) || !check_route(call))
        return false;
    return call->method != METHOD_POST || !(call->chunked || call->length) || admit_body(call);
}

#include "server/routes/route.h"

#include "core/internal.h"
#include "server/protocol/field.h"

#define READ "GET, HEAD, OPTIONS"
#define JSON "application/json"

const route_rules rules_of_route[ROUTE_COUNT] = {
    [ROUTE_UNKNOWN] = {"unknown", nullptr, nullptr, READ, CORS_ANY, .cache = CACHE_NEVER},
    [ROUTE_SHAPE] = {"shape", nullptr, nullptr, READ, CORS_ANY, .cache = CACHE_AN_HOUR},
    [ROUTE_RENDER] = {"render", nullptr, nullptr, "GET, HEAD, POST, OPTIONS", CORS_ANY,
                      .cache = CACHE_AN_HOUR},
    [ROUTE_MODEL] = {"models", nullptr, nullptr, READ, CORS_CONFIGURED, CACHE_REVALIDATE,
                     .needs_worker = true},
    [ROUTE_MODEL_LIST] = {"model_list", "/models/", JSON, READ, CORS_CONFIGURED, CACHE_REVALIDATE,
                          .needs_worker = true},
    [ROUTE_NEW_UPLOAD] = {"new_upload", "/uploads", JSON, "POST, OPTIONS", CORS_ANY, CACHE_NEVER,
                          .needs_worker = true},
    [ROUTE_UPLOAD] = {"uploads", nullptr, nullptr, "GET, HEAD, DELETE, OPTIONS", CORS_ANY,
                      CACHE_PRIVATE, .needs_worker = true},
    [ROUTE_PLAYGROUND] = {"playground", "/", "text/html; charset=utf-8", READ, CORS_NONE,
                          CACHE_REVALIDATE, .needs_no_token = true},
    [ROUTE_OPENAPI] = {"openapi", "/openapi.json", JSON, READ, CORS_ANY, .cache = CACHE_REVALIDATE},
    [ROUTE_HEALTH] = {"healthz", "/healthz", JSON, READ, CORS_ANY, CACHE_NEVER,
                      .needs_no_token = true},
    [ROUTE_METRICS] = {"metrics", "/metrics", "text/plain; version=0.0.4; charset=utf-8", READ,
                       CORS_NONE, .cache = CACHE_NEVER},
};

http_method route_method_named(const char *name) {
    static const char *const names[] = {[METHOD_GET] = "GET",
                                        [METHOD_HEAD] = "HEAD",
                                        [METHOD_POST] = "POST",
                                        [METHOD_DELETE] = "DELETE",
                                        [METHOD_OPTIONS] = "OPTIONS"};
    for (http_method method = METHOD_GET; method <= METHOD_OPTIONS; method++)
        if (strcmp(name, names[method]) == 0)
            return method;
    return METHOD_OTHER;
}

/* Takes a known extension off the subject, and sets the output by it. */
static bool take_extension(route *target) {
    const char *dot = strrchr(target->subject.data, '.');
    if (!dot || !wf_find_writer(wf_text_of(dot + 1), &target->output))
        return false;
    target->subject.size = (size_t)(dot - target->subject.data);
    return true;
}

route route_find(const char *path) {
    route found = {.subject = wf_text_of(path)};
    if (wf_text_skip(&found.subject, "/models/")) {
        found.kind = found.subject.size > 0 ? ROUTE_MODEL : ROUTE_MODEL_LIST;
        if (!take_extension(&found))
            found.subject.size = 0;
    } else if (wf_text_skip(&found.subject, "/uploads/")) {
        found.kind = found.subject.size > 0 ? ROUTE_UPLOAD : ROUTE_NEW_UPLOAD;
        found.negotiated = found.kind == ROUTE_UPLOAD && !take_extension(&found);
    } else if (wf_text_skip(&found.subject, "/")) {
        found.negotiated = !take_extension(&found);
        if (wf_text_is(found.subject, "render"))
            found.kind = ROUTE_RENDER;
        else if (!found.negotiated && wf_is_shape(found.subject))
            found.kind = ROUTE_SHAPE;
    }
    for (route_kind kind = 0; found.kind == ROUTE_UNKNOWN && kind < ROUTE_COUNT; kind++)
        if (rules_of_route[kind].path && strcmp(path, rules_of_route[kind].path) == 0)
            return (route){.kind = kind};
    return found;
}

bool route_negotiate(route *target, wf_text accept) {
    unsigned best = 0;
    for (wf_output i = 0; i < WF_OUTPUT_COUNT; i++) {
        unsigned preference = field_preference(accept, wf_writers[i].media_type);
        if (preference > best) {
            best = preference;
            target->output = i;
        }
    }
    return best > 0 || accept.size == 0;
}

bool route_is_drawing(const route *target) {
    return !rules_of_route[target->kind].path;
}

bool route_gives_text(const route *target) {
    return !route_is_drawing(target) || wf_writers[target->output].is_text;
}

const char *route_media_type(const route *target) {
    return route_is_drawing(target) ? wf_writers[target->output].media_type
                                    : rules_of_route[target->kind].media_type;
}

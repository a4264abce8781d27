/* What a path stands for, and the rules that go with it. */
#ifndef WF_SERVER_ROUTES_ROUTE_H
#define WF_SERVER_ROUTES_ROUTE_H

#include "core/internal.h"

typedef enum {
    ROUTE_UNKNOWN,
    ROUTE_SHAPE,
    ROUTE_RENDER,
    ROUTE_MODEL,
    ROUTE_MODEL_LIST,
    ROUTE_NEW_UPLOAD,
    ROUTE_UPLOAD,
    ROUTE_PLAYGROUND,
    ROUTE_OPENAPI,
    ROUTE_HEALTH,
    ROUTE_METRICS,
    ROUTE_COUNT
} route_kind;

typedef enum {
    METHOD_OTHER,
    METHOD_GET,
    METHOD_HEAD,
    METHOD_POST,
    METHOD_DELETE,
    METHOD_OPTIONS
} http_method;

typedef enum { CORS_NONE, CORS_ANY, CORS_CONFIGURED } cors_rule;
typedef enum { CACHE_NEVER, CACHE_REVALIDATE, CACHE_PRIVATE, CACHE_AN_HOUR } cache_rule;

typedef struct {
    const char *label;      /* in metrics and logs */
    const char *path;       /* of a page; null for a drawing */
    const char *media_type; /* likewise */
    const char *methods;    /* as the Allow header lists them */
    cors_rule cors;
    cache_rule cache;
    bool needs_no_token;
    bool needs_worker; /* it reads files or loads a model, so an event loop never tries it */
} route_rules;

extern const route_rules rules_of_route[ROUTE_COUNT];

typedef struct {
    route_kind kind;
    wf_output output;
    bool negotiated; /* the path has no extension, so Accept picks the output */
    wf_text subject; /* a shape's name, a model's path or an upload's id, within the path */
} route;

http_method route_method_named(const char *name);

route route_find(const char *path);
/* Sets the output that Accept prefers. False if it takes none of them. */
bool route_negotiate(route *target, wf_text accept);

bool route_is_drawing(const route *target);
bool route_gives_text(const route *target);
const char *route_media_type(const route *target);

#endif

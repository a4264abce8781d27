/* What all the threads of a running server share. */
#ifndef WF_SERVER_ROUTES_SERVICE_H
#define WF_SERVER_ROUTES_SERVICE_H

#include "server/jobs/budget.h"
#include "server/jobs/workers.h"
#include "server/operations/settings.h"

typedef enum {
    SERVING,
    DRAINING, /* /healthz fails, and each answer closes its connection */
    CLOSING,  /* idle connections are closed too */
    ABORTING, /* and so are those in use */
} service_state;

typedef struct {
    server_settings settings;
    budget memory;
    worker_pool *workers;
    struct request_counters *counters; /* one for each event loop, then one for the main thread */
    char *openapi;
    _Atomic service_state state;
} service;

#endif

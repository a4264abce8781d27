/* What all the threads of a running server share. */
#ifndef WF_SERVER_SERVICE_H
#define WF_SERVER_SERVICE_H

#include "server/budget.h"
#include "server/settings.h"
#include "server/workers.h"

typedef enum {
    SERVING,
    DRAINING, /* /healthz fails, and each answer closes its connection */
    CLOSING,  /* idle connections are closed too */
    ABORTING, /* and so are those in use */
} service_state;

typedef struct {
    server_settings settings;
    budget memory;
    workers *crew;
    struct request_tally *tallies; /* one for each event loop, then one for the main thread */
    char *openapi;
    _Atomic service_state state;
    atomic_uint_fast64_t next_request_id, dropped_log_lines;
} service;

#endif

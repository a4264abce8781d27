/* Counts of requests, and the page that Prometheus reads. */
#ifndef WF_SERVER_ROUTES_METRICS_H
#define WF_SERVER_ROUTES_METRICS_H

#include "server/routes/route.h"
#include "server/routes/service.h"

enum { METRICS_STATUS_COUNT = 18, METRICS_BUCKET_COUNT = 14 };

/* Each event loop has counters of its own, so counting takes no lock. Zeroed at first. */
typedef struct request_counters {
    struct {
        atomic_uint_fast64_t by_status[METRICS_STATUS_COUNT], by_duration[METRICS_BUCKET_COUNT];
        atomic_uint_fast64_t nanoseconds;
    } routes[ROUTE_COUNT];
} request_counters;

void metrics_count(request_counters *counters, route_kind kind, unsigned status, double seconds);

/* In Prometheus's text format. The caller frees it. Null if memory is short. */
char *metrics_page(service *server);

#endif

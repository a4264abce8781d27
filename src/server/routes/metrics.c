#include "server/routes/metrics.h"

#include "server/operations/log.h"
#include "server/operations/system.h"

#include <inttypes.h>
#include <math.h>

/* The last stands for any other. */
static const unsigned statuses[METRICS_STATUS_COUNT] = {
    200, 304, 201, 204, 400, 401, 404, 405, 406, 408, 413, 414, 415, 422, 431, 499, 503, 500};

/* Upper bounds, in seconds. */
static const double buckets[METRICS_BUCKET_COUNT] = {
    0.0001, 0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30, INFINITY};

/* A counter has one writer, so it needs no locked instruction. */
static void add(atomic_uint_fast64_t *counter, uint64_t amount) {
    atomic_store_explicit(counter, atomic_load_explicit(counter, memory_order_relaxed) + amount,
                          memory_order_relaxed);
}

void metrics_count(request_counters *counters, route_kind kind, unsigned status, double seconds) {
    size_t column = 0, bucket = 0;
    while (column < METRICS_STATUS_COUNT - 1 && statuses[column] != status)
        column++;
    while (seconds > buckets[bucket])
        bucket++;
    add(&counters->routes[kind].by_status[column], 1);
    add(&counters->routes[kind].by_duration[bucket], 1);
    add(&counters->routes[kind].nanoseconds, (uint64_t)(seconds * 1e9));
}

static void sum_counters(const service *server, request_counters *sum) {
    for (size_t loop = 0; loop <= server->settings.threads; loop++) {
        const request_counters *counters = &server->counters[loop];
        for (route_kind kind = 0; kind < ROUTE_COUNT; kind++) {
            for (size_t i = 0; i < METRICS_STATUS_COUNT; i++)
                add(&sum->routes[kind].by_status[i], counters->routes[kind].by_status[i]);
            for (size_t i = 0; i < METRICS_BUCKET_COUNT; i++)
                add(&sum->routes[kind].by_duration[i], counters->routes[kind].by_duration[i]);
            add(&sum->routes[kind].nanoseconds, counters->routes[kind].nanoseconds);
        }
    }
}

static void describe(FILE *out, const char *name, const char *type, const char *help) {
    fprintf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void print_requests(FILE *out, const request_counters *sum) {
    const char *name = "wireframe_requests_total";
    describe(out, name, "counter", "Requests answered; status 499 means that the client left.");
    for (route_kind kind = 0; kind < ROUTE_COUNT; kind++) {
        for (size_t i = 0; i < METRICS_STATUS_COUNT; i++) {
            uint64_t count = sum->routes[kind].by_status[i];
            if (count > 0)
                fprintf(out, "%s{route=\"%s\",status=\"%u\"} %" PRIu64 "\n", name,
                        rules_of_route[kind].label, statuses[i], count);
        }
    }
}

static void print_durations(FILE *out, const request_counters *sum) {
    const char *name = "wireframe_request_duration_seconds";
    describe(out, name, "histogram", "From the request line until the answer is ready to send.");
    for (route_kind kind = 0; kind < ROUTE_COUNT; kind++) {
        const char *label = rules_of_route[kind].label;
        uint64_t count = 0;
        for (size_t i = 0; i < METRICS_BUCKET_COUNT; i++) {
            char bound[16] = "+Inf";
            if (isfinite(buckets[i]))
                snprintf(bound, sizeof bound, "%g", buckets[i]);
            count += sum->routes[kind].by_duration[i];
            fprintf(out, "%s_bucket{route=\"%s\",le=\"%s\"} %" PRIu64 "\n", name, label, bound,
                    count);
        }
        fprintf(out, "%s_sum{route=\"%s\"} %.9f\n%s_count{route=\"%s\"} %" PRIu64 "\n", name, label,
                (double)sum->routes[kind].nanoseconds * 1e-9, name, label, count);
    }
}

static void print_state(FILE *out, service *server) {
    worker_statistics jobs = workers_statistics(server->workers);
    cache_statistics models = cache_statistics_of(server->memory.models, FOLDER_MODELS);
    cache_statistics uploads = cache_statistics_of(server->memory.models, UPLOADED_MODELS);
    const struct {
        const char *name, *help;
        uint64_t value;
    } values[] = {
        {"wireframe_connections", "Open connections.", server->memory.connections},
        {"wireframe_queue_depth", "Jobs that wait for a worker.", jobs.queued},
        {"wireframe_workers_busy", "Workers that run a job.", jobs.running},
        {"wireframe_workers", "Worker threads.", server->settings.threads},
        {"wireframe_worker_jobs_total", "Jobs that workers have run.", jobs.finished},
        {"wireframe_memory_used_bytes", "The part of the budget in use.",
         budget_used(&server->memory)},
        {"wireframe_memory_budget_bytes", "The memory budget.", server->settings.max_memory},
        {"process_resident_memory_bytes", "Resident memory.", system_resident_memory()},
        {"wireframe_model_cache_hits_total", "Requests that found their model.", models.hits},
        {"wireframe_model_cache_misses_total", "Requests that loaded their model.", models.misses},
        {"wireframe_model_cache_entries", "Models in the cache.", models.count},
        {"wireframe_model_cache_bytes", "Memory that cached models hold.", models.bytes},
        {"wireframe_uploads", "Uploaded models that are kept.", uploads.count},
        {"wireframe_upload_bytes", "Memory that uploaded models hold.", uploads.bytes},
        {"wireframe_log_lines_dropped_total", "Lines lost because the log was not being read.",
         log_dropped_lines()},
    };
    for (size_t i = 0; i < WF_COUNT_OF(values); i++) {
        const char *name = values[i].name;
        describe(out, name, strstr(name, "_total") ? "counter" : "gauge", values[i].help);
        fprintf(out, "%s %" PRIu64 "\n", name, values[i].value);
    }
}

char *metrics_page(service *server) {
    char *page = nullptr;
    size_t size;
    FILE *out = open_memstream(&page, &size);
    if (!out)
        return nullptr;
    request_counters sum = {};
    sum_counters(server, &sum);
    print_requests(out, &sum);
    print_durations(out, &sum);
    print_state(out, server);
    fclose(out);
    return page;
}

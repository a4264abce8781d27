/* What travels with a job: its limits, its memory, its helper threads and its first error.
 *
 * A function that can fail returns false or null once the error is recorded, and its caller just
 * passes that on. Nothing needs freeing on the way out: the context owns every allocation. */
#ifndef WF_BASE_CONTEXT_H
#define WF_BASE_CONTEXT_H

#include "core/base/heap.h"
#include "wireframe.h"

#include <pthread.h>

typedef struct wf_team wf_team;

/* The part that all of a job's threads share. */
typedef struct {
    wf_heap heap;
    wf_team *team, **kept_team; /* see parallel.h */
    wf_stage stage;
    bool cancelled; /* guarded by the heap's lock, like the progress callback */
} wf_shared;

/* Each helper thread works with a copy, so that it has an error of its own. */
typedef struct {
    wf_settings settings;
    wf_shared *shared;
    size_t work;  /* done since the last progress call */
    uint8_t seat; /* in a task of wf_parallel, the number of its thread from 1; else 0 */
    wf_error error;
} wf_context;

/* `settings` may be null for the defaults. Returns null if memory is short. */
wf_context *wf_context_create(const wf_settings *settings);
void wf_context_destroy(wf_context *context);

/* To use a context's own block again: end it, and later begin it anew or free() it. */
void wf_context_end(wf_context *context);
void wf_context_begin(wf_context *context, const wf_settings *settings);

/* Record an error, unless there is one already. Users' text goes through wf_excerpt first.
 * They are macros so that static analysis sees that the result is false. */
#define wf_fail(context, status, ...) (wf_record_error(context, status, "", __VA_ARGS__), false)
#define wf_fail_option(context, field, ...)                                                        \
    (wf_record_error(context, WF_ERROR_OPTION, field, __VA_ARGS__), false)

[[gnu::cold, gnu::format(printf, 4, 5)]] void
wf_record_error(wf_context *context, wf_status status, const char *field, const char *format, ...);

static inline bool wf_failed(const wf_context *context) {
    return context->error.status != WF_OK;
}

/* Calls the progress callback now. False if the job is cancelled. */
bool wf_report_progress(wf_context *context);
bool wf_begin_stage(wf_context *context, wf_stage stage);

/* Counts work, in units of about one triangle handled, and now and then reports progress.
 * Any loop that can run for long calls it. False if the job is cancelled. */
static inline bool wf_poll(wf_context *context, size_t work) {
    enum { WORK_BETWEEN_REPORTS = 1 << 15 };
    context->work += work;
    return context->work < WORK_BETWEEN_REPORTS || wf_report_progress(context);
}

#endif

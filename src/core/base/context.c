#include "core/base/context.h"

#include "core/base/parallel.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

wf_settings wf_settings_default() {
    return (wf_settings){
        /* Three corners a triangle, each with its own vertex, leave an index's top bits free. */
        .max_triangles = 1 << 28, .max_pixels = 1 << 30, .max_inflated_bytes = SIZE_MAX,
        .max_memory = SIZE_MAX,   .threads = 1,
    };
}

typedef struct {
    wf_context context;
    wf_shared shared;
} context_block;

void wf_context_begin(wf_context *context, const wf_settings *settings) {
    context_block *block = (context_block *)context;
    wf_settings widest = wf_settings_default();
    *context = (wf_context){.settings = settings ? *settings : widest, .shared = &block->shared};
    if (context->settings.max_triangles > widest.max_triangles)
        context->settings.max_triangles = widest.max_triangles;
    if (context->settings.max_pixels > widest.max_pixels)
        context->settings.max_pixels = widest.max_pixels;

    wf_heap_init(&block->shared.heap, context->settings.pool, context->settings.max_memory);
    block->shared.team = nullptr;
    block->shared.kept_team = nullptr;
    block->shared.stage = WF_STAGE_READ;
    block->shared.cancelled = false;
}

void wf_context_end(wf_context *context) {
    wf_parallel_stop(context);
    wf_heap_finish(&context->shared->heap);
}

wf_context *wf_context_create(const wf_settings *settings) {
    context_block *block = malloc(sizeof *block);
    if (block)
        wf_context_begin(&block->context, settings);
    return (wf_context *)block;
}

void wf_context_destroy(wf_context *context) {
    if (!context)
        return;
    wf_context_end(context);
    free(context);
}

void wf_record_error(wf_context *context, wf_status status, const char *field, const char *format,
                     ...) {
    if (wf_failed(context))
        return;
    wf_error *error = &context->error;
    error->status = status;
    snprintf(error->field, sizeof error->field, "%s", field);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

bool wf_report_progress(wf_context *context) {
    const wf_settings *settings = &context->settings;
    wf_shared *shared = context->shared;
    context->work = 0;
    if (!settings->progress)
        return true;
    wf_heap_lock(&shared->heap);
    bool cancelled = shared->cancelled || !settings->progress(settings->user, shared->stage);
    shared->cancelled = cancelled;
    wf_heap_unlock(&shared->heap);
    return !cancelled || wf_fail(context, WF_ERROR_CANCELLED, "the job was cancelled");
}

bool wf_begin_stage(wf_context *context, wf_stage stage) {
    wf_heap_lock(&context->shared->heap);
    context->shared->stage = stage;
    wf_heap_unlock(&context->shared->heap);
    return wf_report_progress(context);
}

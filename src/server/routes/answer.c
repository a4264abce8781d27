#include "server/routes/answer.h"

#include "core/internal.h"
#include "server/operations/clock.h"
#include "server/protocol/gzip.h"
#include "server/routes/inputs.h"
#include "server/routes/listing.h"
#include "server/routes/models.h"
#include "server/routes/playground.h"
#include "server/routes/uploads.h"

#include <stdlib.h>
#include <xxhash.h>

/* What a job may take in an event loop. The memory is less than starting a converter's process
 * asks for, so no loop ever waits for one. */
static const double IN_LOOP_SECONDS = 0.0005;
enum { IN_LOOP_MEMORY = 2 << 20, IN_LOOP_GZIP = 128 << 10 };

enum { SMALLEST_TO_COMPRESS = 2 << 10 };

typedef struct {
    request *call;
    bool in_loop;
    void **spare_job;    /* see wf_job_create_in */
    wf_team **helpers;   /* see wf_parallel_keep_in */
    double deadline;     /* by clock_now */
    double cpu_deadline; /* by the thread's own clock; 0 until the other has passed */
    wf_bytes input;      /* the body as it was sent */
} attempt;

/* A small job whose thread was merely preempted must not be sent to wait behind large ones. So
 * what counts in a loop is processor time, whose clock is too slow to read for every request. */
static bool has_time_left_in_loop(attempt *trial) {
    double used = clock_read(CLOCK_THREAD_CPUTIME_ID);
    if (trial->cpu_deadline == 0)
        trial->cpu_deadline = used + IN_LOOP_SECONDS;
    return used < trial->cpu_deadline;
}

static bool keep_going(void *user, wf_stage stage) {
    attempt *trial = user;
    request *call = trial->call;
    /* A stage that ends without having reported was short, however slow the machine is. */
    if (trial->in_loop && stage != call->times.step) {
        if (request_is_mesh_job(call))
            timing_enter(&call->times, stage, clock_now());
        else
            call->times.step = stage; /* its stages' times are not shown, so no clock is read */
        return true;
    }
    double now = clock_now();
    timing_enter(&call->times, stage, now);
    if (now < trial->deadline)
        return !call->abandoned;
    return trial->in_loop && has_time_left_in_loop(trial);
}

static wf_bytes draw_body(const request *call, wf_bytes body) {
    wf_job *job = call->result.job;
    request_files found;
    wf_bytes drawing = {};
    if (!inputs_read_body(call, body, job, &found))
        return drawing;
    if (found.files.count > 0)
        drawing = wf_render_files(job, found.files.items, found.files.count, call->target.output);
    else if (job->options.vertices.data || call->method != METHOD_POST ||
             inputs_fail_for_no_file(job))
        drawing = wf_render_options(job, call->target.output);
    wf_free(job->context, found.inflated.data);
    return drawing;
}

static wf_bytes draw_shape(const request *call) {
    wf_text name = call->target.subject;
    char shape[32] = {};
    memcpy(shape, name.data, wf_min_size(name.size, sizeof shape - 1));
    return wf_render_shape(call->result.job, shape, call->target.output);
}

static bool set_body(request *call, wf_bytes body) {
    call->result.body = body;
    return body.data != nullptr;
}

/* A failure is left in the request's job, or else in its fault. */
static bool make_body(request *call, wf_bytes input) {
    if (route_is_drawing(&call->target) && !inputs_read_query(call, call->result.job))
        return false;
    switch (call->target.kind) {
    case ROUTE_SHAPE:
        return set_body(call, draw_shape(call));
    case ROUTE_RENDER:
        return set_body(call, draw_body(call, input));
    case ROUTE_MODEL:
        return models_draw_file(call);
    case ROUTE_MODEL_LIST:
        return listing_make(call);
    case ROUTE_NEW_UPLOAD:
        return uploads_add(call, input);
    case ROUTE_UPLOAD:
        return call->method == METHOD_DELETE ? uploads_delete(call) : uploads_draw(call);
    case ROUTE_METRICS:
        call->result.own_text = metrics_page(call->server);
        return call->result.own_text ? set_body(call, wf_text_of(call->result.own_text))
                                     : problem_set_out_of_memory(&call->fault);
    case ROUTE_HEALTH:
        return set_body(call, wf_text_of("{\"status\":\"ok\"}\n"));
    case ROUTE_OPENAPI:
        return set_body(call, wf_text_of(call->server->openapi));
    default:
        return set_body(call, playground_page());
    }
}

static bool compress(const attempt *trial) {
    answer *result = &trial->call->result;
    wf_context *context = result->job->context;
    bool is_drawing = route_is_drawing(&trial->call->target);
    if (trial->in_loop && is_drawing && result->body.size > IN_LOOP_GZIP)
        return wf_fail(context, WF_ERROR_CANCELLED, "the answer takes too long to compress");
    timing_enter(&trial->call->times, STEP_GZIP, clock_now());
    wf_bytes packed = gzip_deflate(context, result->body);
    if (packed.data) {
        if (is_drawing)
            wf_free(context, result->body.data);
        result->body = packed;
        result->gzipped = true;
    }
    /* With no memory for it, the plain body does as well, unless the ETag has promised gzip. */
    return packed.data || !result->hash;
}

static bool encode(const attempt *trial) {
    request *call = trial->call;
    answer *result = &call->result;
    bool worth_it = result->body.data && route_gives_text(&call->target) &&
                    result->body.size >= SMALLEST_TO_COMPRESS;
    result->compressible |= worth_it;
    if (worth_it && headers_accept_gzip(&call->headers) && !compress(trial))
        return false;
    wf_bytes body = result->body;
    if (call->method == METHOD_GET || call->method == METHOD_HEAD)
        result->etag =
            etag_make(result->hash ? result->hash : XXH3_64bits(body.data, body.size), body.size);
    return true;
}

static bool run(attempt *trial, unsigned cores) {
    request *call = trial->call;
    const service *server = call->server;
    if (!body_join(&call->body, &trial->input, &call->fault))
        return false;
    size_t room = server->memory.pool_bytes - body_footprint(&call->body);
    wf_job *job = call->result.job = wf_job_create_in(
        trial->spare_job,
        &(wf_settings){
            .max_triangles = server->settings.max_triangles,
            .max_pixels = server->settings.max_pixels,
            .max_inflated_bytes = server->settings.max_body,
            .max_memory = trial->in_loop ? wf_min_size(room, IN_LOOP_MEMORY) : room,
            .threads = cores,
            .pool = server->memory.pool,
            .progress = keep_going,
            .user = trial,
        });
    if (!job)
        return problem_set_out_of_memory(&call->fault);
    wf_parallel_keep_in(job->context, trial->helpers);
    if (trial->input.size > ANSWER_IN_LOOP_BODY)
        wf_parallel_wake(job->context);
    bool made = make_body(call, trial->input) && encode(trial);
    wf_parallel_stop(job->context);
    return made || problem_set_from_job(&call->fault, job);
}

/* Returns the library's error, if that is what the attempt failed with. */
static wf_status attempt_answer(attempt trial, unsigned cores) {
    request *call = trial.call;
    if (run(&trial, cores))
        return WF_OK;
    answer_discard(&call->result);
    return call->fault.cause.status;
}

static bool forget_fault(request *call) {
    call->fault = (problem){};
    return false;
}

bool answer_in_loop(request *call, void **spare_job) {
    if (rules_of_route[call->target.kind].needs_worker || call->body.size > ANSWER_IN_LOOP_BODY)
        return false;
    attempt trial = {call, true, spare_job, .deadline = call->times.step_started + IN_LOOP_SECONDS};
    wf_status status = attempt_answer(trial, 1);
    bool outgrew =
        status == WF_ERROR_CANCELLED || status == WF_ERROR_BUSY || call->fault.over_memory_limit;
    return !outgrew || forget_fault(call);
}

/* For a job that ran short although it ran alone. Uploads go first, and a new upload never pushes
 * out the folder's models. False if there is nothing more to give it. */
static bool evict_for(const request *call) {
    model_cache *cache = call->server->memory.models;
    return cache_evict_all(cache, EVICT_UPLOADS, call->target.subject) ||
           (call->target.kind != ROUTE_NEW_UPLOAD &&
            cache_evict_all(cache, EVICT_ANY, call->target.subject));
}

bool answer_on_worker(request *call, unsigned cores, wf_team **helpers, bool alone) {
    const server_settings *settings = &call->server->settings;
    timing_enter(&call->times, WF_STAGE_READ, clock_now());
    attempt trial = {call, false, &(void *){nullptr}, helpers,
                     .deadline = call->times.step_started + settings->timeout};
    wf_status status;
    while ((status = attempt_answer(trial, cores)) == WF_ERROR_BUSY && alone && evict_for(call))
        forget_fault(call);
    if (status == WF_ERROR_BUSY && !alone) {
        timing_enter(&call->times, STEP_QUEUE, clock_now());
        return forget_fault(call);
    }
    body_end(&call->body);
    if (status == WF_ERROR_CANCELLED) {
        forget_fault(call);
        problem_set(&call->fault, 422, "the job passed the time limit of %g seconds (timeout)",
                    settings->timeout);
    } else if (call->fault.over_memory_limit) {
        /* The library's figure is what was left for it, which the operator would not recognise. */
        forget_fault(call);
        problem_set_over_budget(&call->fault, settings->max_memory);
    }
    return true;
}

void answer_discard(answer *result) {
    wf_job_destroy(result->job);
    free(result->own_text);
    *result = (answer){};
}

#include "server/routes/answer.h"

#include "core/internal.h"
#include "server/operations/clock.h"
#include "server/protocol/gzip.h"
#include "server/protocol/multipart.h"
#include "server/routes/playground.h"

#include <stdlib.h>
#include <xxhash.h>

/* What a job may take in an event loop. */
static const double IN_LOOP_SECONDS = 0.0005;
enum { IN_LOOP_MEMORY = 2 << 20, IN_LOOP_GZIP = 128 << 10 };

enum { SMALLEST_TO_COMPRESS = 2 << 10 };

typedef struct {
    request *call;
    bool in_loop;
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

static enum MHD_Result set_query_option(void *user, enum MHD_ValueKind kind, const char *name,
                                        size_t name_size, const char *value, size_t value_size) {
    (void)kind;
    wf_job *job = user;
    wf_text key = {name, name_size};
    bool ignored = name_size + value_size == 0 || wf_text_is(key, "v") || wf_text_is(key, "_");
    return ignored || wf_options_set(job->context, &job->options, key,
                                     (wf_text){value ? value : "", value_size});
}

static wf_bytes draw_body(const request *call, wf_bytes input) {
    wf_job *job = call->result.job;
    wf_bytes inflated = {0}, mesh = input, drawing = {0};
    if (call->gzip_body && input.size > 0)
        mesh = inflated = gzip_inflate(job->context, input);
    if (mesh.data && multipart_is_form(call->headers.content_type)) {
        wf_bytes form = mesh;
        wf_options fields = {0};
        mesh = (wf_bytes){0};
        multipart_read(job->context, call->headers.content_type, form, &mesh, &fields);
        wf_options_merge(&job->options, &fields);
    }
    if (mesh.size > 0)
        drawing = wf_render_bytes(job, mesh.data, mesh.size, call->target.output);
    else if (job->options.vertices.data || call->method != METHOD_POST)
        drawing = wf_render_options(job, call->target.output);
    else
        wf_record_error(job->context, WF_ERROR_MESH, "",
                        "the body is empty or holds no file; send a model file or a JSON mesh, as "
                        "with curl --data-binary @part.stl");
    wf_free(job->context, inflated.data);
    return drawing;
}

static wf_bytes draw(const attempt *trial) {
    request *call = trial->call;
    const route *target = &call->target;
    wf_job *job = call->result.job;
    /* Iterating sees repeated names and NUL bytes, which a lookup would hide. */
    MHD_get_connection_values_n(call->http, MHD_GET_ARGUMENT_KIND, set_query_option, job);
    if (wf_failed(job->context))
        return (wf_bytes){0};
    if (target->kind == ROUTE_RENDER)
        return draw_body(call, trial->input);
    if (target->kind == ROUTE_MODEL)
        return models_render(call->server->memory.models, job, target->subject, target->output,
                             &call->fault);
    char shape[32] = {0};
    memcpy(shape, target->subject.data, wf_min_size(target->subject.size, sizeof shape - 1));
    return wf_render_shape(job, shape, target->output);
}

static wf_bytes page(request *call) {
    switch (call->target.kind) {
    case ROUTE_METRICS:
        call->result.own_text = metrics_page(call->server);
        if (call->result.own_text)
            return wf_text_of(call->result.own_text);
        problem_set_out_of_memory(&call->fault);
        return (wf_bytes){0};
    case ROUTE_HEALTH:
        return wf_text_of("{\"status\":\"ok\"}\n");
    case ROUTE_OPENAPI:
        return wf_text_of(call->server->openapi);
    default:
        return playground_page();
    }
}

static void set_etag(answer *result, uint64_t hash) {
    char *out = result->etag;
    *out++ = '"';
    for (int shift = 60; shift >= 0; shift -= 4)
        *out++ = "0123456789abcdef"[hash >> shift & 15];
    stpcpy(result->gzipped ? stpcpy(out, "-gzip") : out, "\"");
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
    return true; /* with no memory for it, the plain body does as well */
}

static bool encode(const attempt *trial) {
    request *call = trial->call;
    answer *result = &call->result;
    result->compressible =
        route_gives_text(&call->target) && result->body.size >= SMALLEST_TO_COMPRESS;
    if (result->compressible && headers_accept_gzip(&call->headers) && !compress(trial))
        return false;
    if (call->method != METHOD_POST) /* a hash of the body, so that replicas agree on it */
        set_etag(result, XXH3_64bits(result->body.data, result->body.size));
    return true;
}

static bool run(attempt *trial, unsigned cores) {
    request *call = trial->call;
    const service *server = call->server;
    if (!body_join(&call->body, &trial->input, &call->fault))
        return false;
    size_t room = server->memory.pool_bytes - body_footprint(&call->body);
    wf_job *job = call->result.job = wf_job_create(&(wf_settings){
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
    call->result.body = route_is_drawing(&call->target) ? draw(trial) : page(call);
    return (call->result.body.data && encode(trial)) || problem_set_from_job(&call->fault, job);
}

/* Returns the library's error, if that is what the attempt failed with. */
static wf_status attempt_answer(request *call, bool in_loop, unsigned cores, double seconds) {
    attempt trial = {
        .call = call, .in_loop = in_loop, .deadline = call->times.step_started + seconds};
    if (run(&trial, cores))
        return WF_OK;
    answer_discard(&call->result);
    return call->fault.cause.status;
}

static bool forget_fault(request *call) {
    call->fault = (problem){0};
    return false;
}

bool answer_in_loop(request *call) {
    if (call->target.kind == ROUTE_MODEL || call->body.size > ANSWER_IN_LOOP_BODY)
        return false;
    wf_status status = attempt_answer(call, true, 1, IN_LOOP_SECONDS);
    bool outgrew =
        status == WF_ERROR_CANCELLED || status == WF_ERROR_BUSY || call->fault.over_memory_limit;
    return !outgrew || forget_fault(call);
}

bool answer_on_worker(request *call, unsigned cores, bool alone) {
    const server_settings *settings = &call->server->settings;
    timing_enter(&call->times, WF_STAGE_READ, clock_now());
    if (alone)
        models_evict(call->server->memory.models);
    wf_status status = attempt_answer(call, false, cores, settings->timeout);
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
    *result = (answer){0};
}

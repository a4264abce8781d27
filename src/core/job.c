/* The public API: each call reads a mesh in its own way, and hands it to the one pipeline. */
#include "core/job.h"

#include "core/arrange/solids.h"
#include "core/base/parallel.h"
#include "core/model/shapes.h"
#include "core/prepare.h"
#include "core/read/read.h"
#include "core/render.h"

static wf_job *job_in(wf_context *context) {
    wf_job *job = context ? WF_NEW_ZEROED(context, wf_job, 1) : nullptr;
    if (job)
        job->context = context;
    else
        wf_context_destroy(context);
    return job;
}

wf_job *wf_job_create(const wf_settings *settings) {
    return job_in(wf_context_create(settings));
}

void wf_job_destroy(wf_job *job) {
    if (job)
        wf_context_destroy(job->context);
}

wf_job *wf_job_create_in(void **spare, const wf_settings *settings) {
    wf_context *context = *spare;
    if (!context)
        return wf_job_create(settings);
    *spare = nullptr;
    wf_context_begin(context, settings);
    return job_in(context);
}

void wf_job_destroy_into(void **spare, wf_job *job) {
    if (job && !*spare)
        wf_context_end(*spare = job->context);
    else
        wf_job_destroy(job);
}

bool wf_job_set_option(wf_job *job, const char *name, const char *value) {
    return !wf_failed(job->context) &&
           wf_options_set(job->context, &job->options, wf_text_of(name), wf_text_of(value));
}

const wf_error *wf_job_error(const wf_job *job) {
    return &job->context->error;
}

static bool begin_reading(wf_job *job) {
    return !wf_failed(job->context) && wf_begin_stage(job->context, WF_STAGE_READ);
}

static bool finish_reading(wf_job *job, wf_model *model) {
    return wf_begin_stage(job->context, WF_STAGE_WELD) &&
           wf_mesh_finish(job->context, &model->mesh);
}

/* Drawing one mesh and dropping the other would hide a mistake. */
static bool check_no_query_mesh(wf_job *job) {
    const wf_options *options = &job->options;
    const char *given = options->vertices.data ? "vertices"
                        : options->edges.data  ? "edges"
                        : options->faces.data  ? "faces"
                                               : nullptr;
    return !given || wf_fail_option(job->context, given,
                                    "%s: this request already has a mesh; give only one", given);
}

static bool read_files(wf_job *job, const wf_file *files, size_t count, wf_model *model) {
    return begin_reading(job) && check_no_query_mesh(job) &&
           wf_read_files(job->context, files, count, job->options.format, &model->mesh,
                         &model->options) &&
           finish_reading(job, model);
}

/* Renders the model, if there is one, and leaves the job holding nothing new but the answer. */
static wf_bytes answer(wf_job *job, size_t mark, const wf_model *model, wf_output output) {
    wf_buffer out = {};
    if (!model || !wf_render(job->context, model, job->options, output, &out))
        out = (wf_buffer){};
    wf_parallel_stop(job->context);
    wf_free_since(job->context, mark, out.items);
    wf_shrink(job->context, out.items, out.count);
    return (wf_bytes){out.items, out.count};
}

wf_bytes wf_render_bytes(wf_job *job, const void *input, size_t size, wf_output output) {
    return wf_render_files(job, &(wf_file){nullptr, input, size}, 1, output);
}

wf_bytes wf_render_files(wf_job *job, const wf_file *files, size_t count, wf_output output) {
    size_t mark = wf_memory_mark(job->context);
    wf_model model = {};
    return answer(job, mark, read_files(job, files, count, &model) ? &model : nullptr, output);
}

wf_bytes wf_render_shape(wf_job *job, const char *name, wf_output output) {
    size_t mark = wf_memory_mark(job->context);
    wf_model model = {};
    bool read = begin_reading(job) && check_no_query_mesh(job) &&
                wf_shape_build(job->context, wf_text_of(name), &model.mesh) &&
                finish_reading(job, &model);
    return answer(job, mark, read ? &model : nullptr, output);
}

wf_bytes wf_render_options(wf_job *job, wf_output output) {
    size_t mark = wf_memory_mark(job->context);
    wf_model model = {};
    bool read = begin_reading(job) && wf_read_query(job->context, &job->options, &model.mesh) &&
                finish_reading(job, &model);
    return answer(job, mark, read ? &model : nullptr, output);
}

const char *const *wf_files_beside(wf_job *job, const void *input, size_t size) {
    return begin_reading(job) ? wf_list_files_beside(job->context, (wf_text){input, size})
                              : nullptr;
}

const wf_model *wf_model_load(wf_job *job, const void *input, size_t size) {
    return wf_model_load_files(job, &(wf_file){nullptr, input, size}, 1);
}

const wf_model *wf_model_load_files(wf_job *job, const wf_file *files, size_t count) {
    wf_model *model = WF_NEW_ZEROED(job->context, wf_model, 1);
    bool loaded = model && read_files(job, files, count, model) &&
                  wf_find_faces_and_solids(job->context, model);
    wf_parallel_stop(job->context);
    return loaded ? model : nullptr;
}

wf_bytes wf_render_model(wf_job *job, const wf_model *model, wf_output output) {
    bool ready = !wf_failed(job->context) && check_no_query_mesh(job);
    return answer(job, wf_memory_mark(job->context), ready ? model : nullptr, output);
}

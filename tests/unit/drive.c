#include "drive.h"

#include "packing.h"

#include "core/base/parallel.h"
#include "core/job.h"
#include "core/read/convert/answer.h"
#include "core/render.h"

#include <cjson/cJSON.h>
#include <expat.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const VIEWS[] = {
    "",
    "view=iso",
    "view=front",
    "view=top&up=z",
    "rho=0.7&d=40&target=0.3,0.4,0.1",
    "view=right&projection=perspective",
    "projection=orthographic&theta=45deg&phi=90deg&d=3000",
};

static const struct {
    const char *options;
    wf_output output;
} DRAWINGS[] = {
    {"hidden=dash&lines=feature", WF_OUTPUT_SVG},
    {"", WF_OUTPUT_SVG},
    {"hidden=remove&lines=all", WF_OUTPUT_SVG},
    {"hidden=dash&page=a5&lines=all", WF_OUTPUT_SVG},
    {"hidden=show&lines=all&precision=12", WF_OUTPUT_SVG},
    {"hidden=dash&lines=feature&fields=camera,mesh,points,edges,paths,visible", WF_OUTPUT_JSON},
    {"hidden=show&lines=feature&crease=0", WF_OUTPUT_JSON},
    {"unit=mm&hidden=remove", WF_OUTPUT_JSON},
    {"width=48&hidden=dash&background=none", WF_OUTPUT_PNG},
    {"width=40&height=70&fill=tan", WF_OUTPUT_PNG},
    {"width=32&lines=all&hidden=show&stroke_width=5", WF_OUTPUT_PNG},
    {"width=200&crease=auto&outline_width=2&fill=model&merge=3&min_length=4", WF_OUTPUT_SVG},
    {"width=200&explode=0.6&balloons=true&highlight=*", WF_OUTPUT_SVG},
    {"width=200&section=y&hidden=dash&fill=tan", WF_OUTPUT_PDF},
    {"section=z&move=*:1,0,0&fields=parts,section,holes,layers,vertices,depth", WF_OUTPUT_JSON},
    {"width=48&section=x:1&fill=model&explode=1", WF_OUTPUT_PNG},
    {"width=100&hatch=5&slices=7&light=1,1", WF_OUTPUT_SVG},
    {"width=200&lines=outline", WF_OUTPUT_DXF},
    {"width=200&labels=index&axes=2&marks=0,0,0:Here&hidden=dash", WF_OUTPUT_DXF},
    {"width=40&spin=2&fill=red", WF_OUTPUT_PNG},
    {"page=a5&spin=3&labels=a,b", WF_OUTPUT_SVG},
    {"views=auto&balloons=true&title=Part", WF_OUTPUT_PDF},
    {"views=front,top&section=y&layout=first&fields=views,texts,holes", WF_OUTPUT_JSON},
};

static_assert(WF_COUNT_OF(VIEWS) * WF_COUNT_OF(DRAWINGS) == DRIVE_VARIANTS, "one for each pair");

static void set_query(wf_job *job, wf_text query) {
    while (query.size && !wf_failed(job->context)) {
        wf_text value = split(&query, '&'), name = split(&value, '=');
        wf_options_set(job->context, &job->options, name, value);
    }
}

static void check_attributes(void *user, const char *, const char **attributes) {
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], "d") == 0 && strpbrk(attributes[1], "nN"))
            *(bool *)user = false; /* "nan" or "inf" */
}

static bool has_near_end(wf_bytes answer, const char *word) {
    enum { REACH = 8 };
    return answer.size > REACH &&
           memmem(answer.data + answer.size - REACH, REACH, word, strlen(word));
}

static const char *check_answer(wf_bytes answer, wf_output output) {
    if (output == WF_OUTPUT_PNG || output == WF_OUTPUT_PDF || output == WF_OUTPUT_DXF)
        return has_near_end(answer, output == WF_OUTPUT_PNG ? "IEND" : "EOF")
                   ? nullptr
                   : "the file is unfinished";
    if (output == WF_OUTPUT_JSON) {
        cJSON *root = cJSON_ParseWithLength(answer.data, answer.size);
        const char *fault = root ? nullptr : "the answer is not JSON";
        cJSON_Delete(root);
        return fault;
    }
    bool finite = true;
    XML_Parser parser = XML_ParserCreate("UTF-8");
    XML_SetUserData(parser, &finite);
    XML_SetStartElementHandler(parser, check_attributes);
    bool parsed = XML_Parse(parser, answer.data, (int)answer.size, true) == XML_STATUS_OK;
    XML_ParserFree(parser);
    return !parsed ? "the SVG is not XML" : !finite ? "a path is not finite" : nullptr;
}

static const char *check_error(const wf_error *error) {
    wf_text message = wf_text_of(error->message);
    if (error->status == WF_OK || !message.size)
        return "there is neither an answer nor an error";
    while (message.size) {
        size_t length = wf_utf8_length(message);
        if (!length || (uint8_t)message.data[0] < ' ')
            return "the error is not one line of UTF-8";
        message = (wf_text){message.data + length, message.size - length};
    }
    return nullptr;
}

typedef struct {
    size_t calls, cancelling_call;
} progress_count;

static bool count_progress(void *user, wf_stage) {
    progress_count *progress = user;
    return ++progress->calls != progress->cancelling_call;
}

/* One primitive with positions alone, taken as the glTF reader would take it. */
static bool read_draco_answer(wf_context *context, wf_bytes answer, wf_mesh *mesh) {
    wf_draco_attribute positions = {0, 3, WF_FLOAT32, nullptr};
    wf_draco_primitive primitive = {.attributes = &positions, .attribute_count = 1};
    if (!wf_read_draco_answer(context, answer, &primitive, 1))
        return false;
    for (size_t i = 0; i < primitive.vertex_count; i++) {
        float xyz[3];
        memcpy(xyz, positions.values + sizeof xyz * i, sizeof xyz);
        if (!wf_is_coordinate((double)xyz[0] + xyz[1] + xyz[2]))
            return wf_fail(context, WF_ERROR_MESH, "a position is not finite");
        if (!WF_PUSH(context, &mesh->vertices, (wf_vec3){xyz[0], xyz[1], xyz[2]}))
            return false;
    }
    mesh->source = WF_SOURCE_FILE;
    return WF_APPEND(context, &mesh->corners, primitive.corners, 3 * primitive.triangle_count);
}

/* As if a converter had sent the input. */
static wf_bytes render_answer(wf_job *job, bool of_cad, wf_bytes input, wf_output output) {
    wf_context *context = job->context;
    wf_buffer aligned = {}, out = {};
    wf_model model = {};
    bool drawn = wf_begin_stage(context, WF_STAGE_READ) && WF_RESERVE(context, &aligned, 1) &&
                 WF_APPEND(context, &aligned, input.data, input.size) &&
                 (of_cad ? wf_read_cad_answer : read_draco_answer)(
                     context, (wf_bytes){aligned.items, aligned.count}, &model.mesh) &&
                 wf_mesh_finish_parts(context, &model.mesh, (wf_text){}) &&
                 wf_mesh_finish(context, &model.mesh) &&
                 wf_render(context, &model, job->options, output, &out);
    wf_parallel_stop(context);
    return drawn ? (wf_bytes){out.items, out.count} : (wf_bytes){};
}

static wf_bytes render(wf_job *job, drive_plan plan, wf_bytes input, wf_output output) {
    if (strcmp(plan.target, "query") == 0) {
        set_query(job, input);
        return job->options.vertices.data ? wf_render_options(job, output)
                                          : wf_render_shape(job, "cube", output);
    }
    /* A JSON request brings its own options, and these would override them. */
    if (strcmp(plan.target, "json") != 0) {
        const char *drawing = DRAWINGS[plan.variant % WF_COUNT_OF(DRAWINGS)].options;
        if (!strstr(drawing, "views=")) /* a sheet chooses its own cameras */
            set_query(job, wf_text_of(VIEWS[plan.variant % WF_COUNT_OF(VIEWS)]));
        set_query(job, wf_text_of(drawing));
    }
    if (strstr(plan.target, "_answer"))
        return render_answer(job, strcmp(plan.target, "cad_answer") == 0, input, output);
    if (!plan.detect)
        wf_job_set_option(job, "format", plan.target);
    if (!plan.preload)
        return wf_render_bytes(job, input.data, input.size, output);
    const wf_model *model = wf_model_load(job, input.data, input.size);
    return model ? wf_render_model(job, model, output) : (wf_bytes){};
}

drive_result drive(drive_plan plan, wf_bytes input) {
    char *packed = nullptr;
    bool is_3mf = strcmp(plan.target, "3mf") == 0;
    if ((is_3mf || strcmp(plan.target, "zip") == 0) &&
        (input.size < 2 || memcmp(input.data, "PK", 2) != 0))
        input.data = packed = pack_zip(input, is_3mf ? "3D/3dmodel.model" : nullptr, &input.size);
    progress_count progress = {0, plan.cancelling_call};
    wf_settings settings = {
        .max_triangles = plan.large ? 1 << 24 : 3000,
        .max_pixels = 1 << 18,
        .max_inflated_bytes = plan.large ? SIZE_MAX : 1 << 20,
        .max_memory = plan.large ? SIZE_MAX : 64 << 20,
        .threads = plan.large ? 2 : 1,
        .pool = wf_pool_create(SIZE_MAX),
        .progress = count_progress,
        .user = &progress,
    };
    wf_job *job = wf_job_create(&settings);
    wf_heap *heap = &job->context->shared->heap;
    size_t first = heap->serial;
    heap->failing_serial = plan.failing_allocation ? first + plan.failing_allocation : 0;

    wf_output output = DRAWINGS[plan.variant % WF_COUNT_OF(DRAWINGS)].output;
    wf_bytes answer = render(job, plan, input, output);
    drive_result result = {*wf_job_error(job), heap->serial - first, progress.calls, nullptr};
    result.fault = !answer.data                   ? check_error(&result.error)
                   : result.error.status != WF_OK ? "there is both an answer and an error"
                                                  : check_answer(answer, output);
    wf_job_destroy(job);
    if (wf_pool_used(settings.pool))
        result.fault = "the job did not give all its memory back";
    wf_pool_destroy(settings.pool);
    free(packed);
    return result;
}

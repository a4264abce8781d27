#include "answer.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>

static void set_options(wf_job *job, const char *options) {
    char *words = strdup(options), *rest = words;
    assert_non_null(words);
    for (char *word; (word = strsep(&rest, " "));) {
        const char *name = strsep(&word, "=");
        if (word)
            wf_job_set_option(job, name, word);
    }
    free(words);
}

wf_bytes render_json(wf_bytes input, const char *options, unsigned threads, bool preload,
                     wf_error *error) {
    wf_settings settings = wf_settings_default();
    settings.threads = threads;
    wf_job *loader = wf_job_create(&settings), *job = wf_job_create(&settings);
    assert_true(loader && job);
    set_options(job, options);
    const wf_model *model = preload ? wf_model_load(loader, input.data, input.size) : nullptr;
    assert_true(model || !preload);
    wf_bytes json = preload ? wf_render_model(job, model, WF_OUTPUT_JSON)
                            : wf_render_bytes(job, input.data, input.size, WF_OUTPUT_JSON);
    *error = *wf_job_error(job);
    if (json.data)
        json = copy_bytes(json.data, json.size);
    wf_job_destroy(job);
    wf_job_destroy(loader);
    return json;
}

static const cJSON *member(const cJSON *object, const char *name) {
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, name);
    assert_non_null(found);
    return found;
}

static double number(const cJSON *object, const char *name) {
    return cJSON_GetNumberValue(member(object, name));
}

static wf_vec3 read_point(const cJSON *list) {
    const cJSON *z = cJSON_GetArrayItem(list, 2);
    return (wf_vec3){cJSON_GetNumberValue(cJSON_GetArrayItem(list, 0)),
                     cJSON_GetNumberValue(cJSON_GetArrayItem(list, 1)), z ? z->valuedouble : 0};
}

static wf_camera read_camera(const cJSON *camera) {
    const cJSON *eye = member(camera, "eye");
    wf_vec3 center = read_point(member(camera, "center"));
    return (wf_camera){
        .rho = number(eye, "rho"),
        .theta = number(eye, "theta"),
        .phi = number(eye, "phi"),
        .d = number(camera, "d"),
        .target = read_point(member(camera, "target")),
        .center = {center.x, center.y},
        .orthographic = strcmp(member(camera, "projection")->valuestring, "orthographic") == 0,
        .y_up = strcmp(member(camera, "up")->valuestring, "y") == 0,
    };
}

static void read_paths(answer *drawing, const cJSON *paths, bool dashed) {
    const cJSON *path;
    cJSON_ArrayForEach(path, paths) {
        assert_true(path->child && path->child->next);
        for (const cJSON *point = path->child; point && point->next; point = point->next)
            PUSH(drawing->strokes, (stroke){read_point(point), read_point(point->next), dashed});
    }
}

answer read_answer(wf_bytes json) {
    cJSON *root = cJSON_ParseWithLength(json.data, json.size);
    answer drawing = {.width = number(root, "width"),
                      .height = number(root, "height"),
                      .camera = read_camera(member(root, "camera"))};
    read_paths(&drawing, member(root, "paths"), false);
    read_paths(&drawing, cJSON_GetObjectItemCaseSensitive(root, "hidden_paths"), true);
    const cJSON *flag, *flags = cJSON_GetObjectItemCaseSensitive(root, "visible");
    cJSON_ArrayForEach(flag, flags) {
        PUSH(drawing.visible, cJSON_IsTrue(flag));
    }
    cJSON_Delete(root);
    return drawing;
}

void free_answer(answer *drawing) {
    free(drawing->strokes.items);
    free(drawing->visible.items);
}

double drawn_length(const answer *drawing, bool dashed) {
    double length = 0;
    for (size_t i = 0; i < drawing->strokes.count; i++) {
        const stroke *line = &drawing->strokes.items[i];
        length += line->dashed == dashed ? wf_flat_distance(line->a, line->b) : 0;
    }
    return length;
}

#include "reading.h"

#include <stdio.h>
#include <stdlib.h>

char *describe_mesh(const wf_mesh *mesh) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        wf_vec3 point = mesh->vertices.items[i];
        fprintf(out, "%s%g,%g,%g", i ? " " : "", point.x, point.y, point.z);
    }
    for (size_t face = 0; face < wf_mesh_face_count(mesh); face++) {
        size_t start = wf_mesh_face_start(mesh, face);
        for (size_t i = start; i < wf_mesh_face_start(mesh, face + 1); i++)
            fprintf(out, i == start ? " f%u" : ",%u", mesh->corners.items[i]);
    }
    for (size_t i = 0; i < mesh->edges.count; i++)
        fprintf(out, i % 2 ? ",%u" : " e%u", mesh->edges.items[i]);
    fclose(out);
    return text;
}

char *describe_parts(const wf_mesh *mesh) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    for (size_t i = 0; i < mesh->parts.list.count; i++) {
        wf_part part = mesh->parts.list.items[i];
        fprintf(out, "%s%.*s", i ? "," : "", (int)part.name.size, part.name.data);
        if (part.original != i)
            fprintf(out, "=%u", part.original);
    }
    fputs(" |", out);
    for (size_t i = 0; i < mesh->parts.runs.count; i++) {
        wf_run run = mesh->parts.runs.items[i];
        fprintf(out, " f%ue%u:%u", run.first_face, run.first_edge, run.part);
        if (run.colour.alpha)
            fprintf(out, "#%02x%02x%02x", run.colour.red, run.colour.green, run.colour.blue);
    }
    fclose(out);
    return text;
}

static char *read_and_describe(wf_text input, wf_format format, const wf_settings *settings,
                               char *describe(const wf_mesh *), wf_status *status) {
    wf_context *context = wf_context_create(settings);
    wf_bytes copy = copy_bytes(input.data, input.size);
    wf_mesh mesh = {};
    wf_options options = {};
    bool read = read_mesh(context, copy, format, &mesh, &options) && wf_mesh_finish(context, &mesh);
    free_bytes(copy);
    assert_int_equal(read, !wf_failed(context));
    *status = context->error.status;
    char *text = read ? describe(&mesh) : strdup(context->error.message);
    wf_context_destroy(context);
    return text;
}

char *describe_reading(wf_text input, wf_format format, const wf_settings *settings,
                       wf_status *status) {
    return read_and_describe(input, format, settings, describe_mesh, status);
}

void expect_parts(wf_text input, const char *expected) {
    wf_status status;
    char *actual = read_and_describe(input, WF_FORMAT_DETECT, nullptr, describe_parts, &status);
    assert_string_equal(actual, expected);
    free(actual);
}

void expect_mesh(wf_text input, const char *expected) {
    wf_status status;
    char *actual = describe_reading(input, WF_FORMAT_DETECT, nullptr, &status);
    if (strcmp(actual, expected) != 0)
        fail_msg("%s\ngave %.300s\nand not %.300s", wf_excerpt(input).text, actual, expected);
    free(actual);
}

void expect_error(wf_text input, wf_status status, const char *phrase) {
    wf_status actual;
    char *message = describe_reading(input, WF_FORMAT_DETECT, nullptr, &actual);
    assert_contains(message, phrase);
    assert_int_equal(actual, status);
    free(message);
}

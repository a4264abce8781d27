/* Inputs long enough to be read in many chunks and batches: a ribbon of triangles and quads. */
#include "reading.h"

#include <stdio.h>
#include <stdlib.h>

enum { VERTICES = 60000, FIRST_QUAD = 50000 };

typedef struct {
    bool quads;
    size_t broken; /* the face that gets a bad index, or 0 */
} ribbon;

static wf_vec3 point_of(size_t vertex) {
    return (wf_vec3){(double)vertex, (double)(vertex % 7) / 4, -(double)(vertex % 2)};
}

/* A face is named after its last vertex, and its corners count up to that. */
static size_t size_of(ribbon shape, size_t face) {
    return face < 2 ? 0 : shape.quads && face >= FIRST_QUAD && face % 3 == 0 ? 4 : 3;
}

static void print_point(FILE *out, const char *pattern, size_t vertex) {
    wf_vec3 point = point_of(vertex);
    fprintf(out, pattern, point.x, point.y, point.z);
}

static void print_face(FILE *out, ribbon shape, size_t face, const char *separator, long offset) {
    for (size_t left = size_of(shape, face); left-- > 0;)
        fprintf(out, "%ld%s", face == shape.broken ? -999999 : (long)(face - left) + offset,
                left ? separator : "");
}

/* Each face has a continued line, and the comments make the file longer than one batch. */
static void write_obj(FILE *out, ribbon shape) {
    for (size_t i = 0; i < VERTICES; i++) {
        print_point(out, "v %g \\\r\n%g %g\r\n", i);
        fprintf(out, "#%*s\r\n%s", (int)(i % 120), "", i < 2 ? "#" : "f \\\r\n");
        print_face(out, shape, i, " ", i % 2 ? 1 : -(long)i - 1);
        fputs("\r\n", out);
    }
}

static void write_stl(FILE *out, ribbon shape) {
    fputs("solid\n", out);
    for (size_t i = 2; i < VERTICES; i++) {
        fputs("facet normal 0 0 0\nouter loop\n", out);
        for (size_t left = size_of(shape, i); left-- > 0;)
            print_point(out, i == shape.broken ? "vertex ?\n" : "vertex %g %g %g\n", i - left);
        fputs(i % 1000 ? "endloop\nendfacet\n" : "endloop\nendfacet\nendsolid\nsolid\n", out);
    }
    fputs("endsolid\n", out);
}

static void write_off(FILE *out, ribbon shape) {
    fprintf(out, "OFF\n%d %d 0\n", VERTICES, VERTICES - 2);
    for (size_t i = 0; i < VERTICES; i++)
        print_point(out, i < 1000 ? "\n# note\n %g %g %g\n" : "%g %g %g\n", i);
    for (size_t i = 2; i < VERTICES; i++) {
        fprintf(out, "%zu ", size_of(shape, i));
        print_face(out, shape, i, " ", 0);
        fputs("\n", out);
    }
}

static void write_binary_ply(FILE *out, ribbon shape) {
    fprintf(out,
            "ply\nformat binary_little_endian 1.0\nelement vertex %d\nproperty double x\n"
            "property double y\nproperty double z\nelement face %d\n"
            "property list uchar int vertex_indices\nend_header\n",
            VERTICES, VERTICES - 2);
    for (size_t i = 0; i < VERTICES; i++)
        fwrite((wf_vec3[]){point_of(i)}, sizeof(wf_vec3), 1, out);
    for (size_t i = 2; i < VERTICES; i++) {
        fputc((int)size_of(shape, i), out);
        for (size_t left = size_of(shape, i); left-- > 0;)
            fwrite(&(int32_t){i == shape.broken ? -999999 : (int32_t)(i - left)}, 4, 1, out);
    }
}

static void write_json(FILE *out, ribbon shape, const char *vertex, const char *faces,
                       const char *between_faces, const char *end) {
    fputs("{\"vertices\":[", out);
    for (size_t i = 0; i < VERTICES; i++) {
        fputs(i ? "," : "", out);
        print_point(out, vertex, i);
    }
    fprintf(out, "],\"faces\":%s", faces);
    for (size_t i = 2; i < VERTICES; i++) {
        print_face(out, shape, i, ",", 0);
        fputs(i + 1 < VERTICES ? between_faces : end, out);
    }
}

static void write_nested(FILE *out, ribbon shape) {
    write_json(out, shape, "[%g, %g, %g]\n", "[[", "] , [", "]]}");
}

static void write_flat(FILE *out, ribbon shape) {
    write_json(out, shape, "%g,%g,%g", "[", ",", "]}");
}

static void write_grouped(FILE *out, ribbon shape) {
    write_json(out, shape, "{\"x\":%g,\"y\":%g,\"z\":%g}", "\"", ";", "\"}");
}

/* As describe_mesh does. */
static void write_description(FILE *out, ribbon shape) {
    for (size_t i = 0; i < VERTICES; i++)
        print_point(out, i ? " %g,%g,%g" : "%g,%g,%g", i);
    for (size_t i = 2; i < VERTICES; i++) {
        fputs(" f", out);
        print_face(out, shape, i, ",", 0);
    }
}

typedef void writer(FILE *out, ribbon shape);

static wf_text written(writer *write, ribbon shape) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    write(out, shape);
    fclose(out);
    return (wf_text){text, size};
}

enum { BROKEN = 40001 };

static const struct {
    writer *write;
    bool quads;
    const char *place; /* of the broken face, worked out from the lines that each face takes */
} forms[] = {
    {write_obj, true, "line 200008:"},
    {write_stl, true, "line 280077:"},
    {write_off, true, "line 102002: face 39999:"},
    {write_binary_ply, true, "face 39999, at byte"},
    {write_nested, true, "faces[39999]:"},
    {write_flat, false, "faces[39999]:"},
    {write_grouped, true, "faces[39999]:"},
};

static void expect_reading(wf_text input, size_t max_triangles, wf_status expected,
                           const char *start) {
    wf_settings settings = wf_settings_default();
    settings.max_triangles = max_triangles;
    settings.threads = 3;
    wf_status status;
    char *result = describe_reading(input, WF_FORMAT_DETECT, &settings, &status);
    if (status != expected || strncmp(result, start, strlen(start) + (expected == WF_OK)) != 0)
        fail_msg("%s\ngave %.200s\nand not %.200s", wf_excerpt(input).text, result, start);
    free(result);
}

static void joins_chunks(void **) {
    for (size_t i = 0; i < WF_COUNT_OF(forms); i++) {
        ribbon shape = {forms[i].quads, 0};
        wf_text input = written(forms[i].write, shape), mesh = written(write_description, shape);
        size_t triangles = 0;
        for (size_t face = 2; face < VERTICES; face++)
            triangles += size_of(shape, face) - 2;
        expect_reading(input, triangles, WF_OK, mesh.data);
        expect_reading(input, triangles - 1, WF_ERROR_LIMIT, "the mesh has more than");
        free_bytes(input);
        free_bytes(mesh);
    }
}

static void places_errors_in_late_chunks(void **) {
    for (size_t i = 0; i < WF_COUNT_OF(forms); i++) {
        wf_text input = written(forms[i].write, (ribbon){forms[i].quads, BROKEN});
        expect_reading(input, SIZE_MAX, WF_ERROR_MESH, forms[i].place);
        free_bytes(input);
    }
}

/* The fault at the end is never reached. */
static void stops_soon_after_the_limit(void **) {
    wf_text input = written(write_stl, (ribbon){false, VERTICES - 1});
    expect_reading(input, 30000, WF_ERROR_LIMIT, "the mesh has more than 30000 triangles");
    free_bytes(input);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(joins_chunks),
        cmocka_unit_test(places_errors_in_late_chunks),
        cmocka_unit_test(stops_soon_after_the_limit),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

/* The JSON request, and the lists of a query. */
#include "reading.h"

#include <stdio.h>
#include <stdlib.h>

#define VERTICES "\"vertices\":[[0,0,0],[2,0,0],[0,1,0]]"
#define MESH VERTICES ",\"faces\":[[0,1,2]]"

static void reads_requests(void **) {
    const wf_text triangles[] = {
        BYTES("{" MESH "}"),
        BYTES("\xEF\xBB\xBF {\r\n\t\"Faces\" : [ [ 0 , 1.0 , 2e0 ] ] ,\r\n" VERTICES " }\r\n"),
        BYTES("{\"vertices\":[0,0,0,2,0,0,0,1,0],\"faces\":[0,1,2],\"edges\":[ ]}"),
        BYTES(
            "{\"vertices\":[{\"x\":0,\"y\":0,\"z\":0},{ \"z\" : 0, \"X\" : 2, \"y\" : 0 },[0,1,0]],"
            "\"faces\":[[0,1,2]],\"edges\":null}"),
        BYTES("{\"vert\\u0069ces\":\"0,0,0;2,0,0;0,1,0\",\"faces\":\"0,1,2\"}"),
        BYTES("{\"name\":\"a \\\"]}\\\\\",\"id\":7,\"metadata\":{\"asset\":1,\"faces\":[[9]]}," MESH
              ",\"normals\":[[0,0,1]]," VERTICES "}"),
    };
    for (size_t i = 0; i < WF_COUNT_OF(triangles); i++)
        expect_mesh(triangles[i], TRIANGLE);
    expect_mesh(BYTES("{\"vertices\":[[1,1,1],[1,1,1]],\"edges\":[[0,1],[1,0]]}"),
                "1,1,1 1,1,1 e0,1 e1,0");
}

static void passes_options_on(void **) {
    wf_context *context = wf_context_create(nullptr);
    wf_mesh mesh = {};
    wf_options options = {};
    assert_true(read_mesh(context, BYTES("{\"precision\":3," MESH ",\"title\":\"a\\u00e9\"}"),
                          WF_FORMAT_DETECT, &mesh, &options));
    assert_int_equal(options.precision, 3);
    assert_true(wf_text_is(options.title, "a\xC3\xA9"));
    assert_int_equal(context->shared->heap.charged, 0);
    wf_context_destroy(context);
    expect_error(BYTES("{" MESH ",\"thetta\":1}"), WF_ERROR_OPTION, "theta");
    expect_error(BYTES("{" MESH ",\"title\":\"a\\u0000b\"}"), WF_ERROR_OPTION, "NUL");
    expect_error(BYTES("{" MESH ",\"faces\":[[2,1,0]]}"), WF_ERROR_OPTION, "given twice");
    expect_error(BYTES("{\"edges\":[[0,1]]}"), WF_ERROR_OPTION, "vertices is missing");
    expect_error(BYTES("{\"vertices\":5}"), WF_ERROR_OPTION, "must be a list");
}

static void keeps_bulk_from_cjson(void **) {
    enum { NUMBERS = 500000 };
    static const char *const keys[] = {"normals", "indices", "target"};
    static const char *const results[] = {TRIANGLE, "indices", "target is longer than"};
    wf_settings settings = wf_settings_default();
    settings.max_memory = 1 << 20;
    for (size_t k = 0; k < WF_COUNT_OF(keys); k++) {
        char *text;
        size_t size;
        FILE *out = open_memstream(&text, &size);
        fprintf(out, "{\"%s\":[", keys[k]);
        for (int i = 0; i < NUMBERS; i++)
            fputs("[0],", out);
        fputs("0]," MESH "}", out);
        fclose(out);
        wf_status status;
        char *result =
            describe_reading((wf_text){text, size}, WF_FORMAT_DETECT, &settings, &status);
        assert_contains(result, results[k]);
        free(result);
        free(text);
    }
}

static void refuses_broken_lists(void **) {
    expect_broken("{" VERTICES ",\"edges\":[[0,1],[1,9]]}",
                  "edges[1]: vertex 9 does not exist; there are 3");
    expect_broken("{" VERTICES ",\"edges\":[0,1,1,2,2,-1]}", "edges[2]: vertex -1 does not exist");
    expect_broken("{" VERTICES ",\"edges\":[[0,4294967296]]}", "vertex 4294967296 does not exist");
    expect_broken("{" VERTICES ",\"edges\":[[0,1.5]]}", "edges[0]: expected a vertex index");
    expect_broken("{" VERTICES ",\"edges\":[[0,1,2]]}",
                  "edges[0]: an edge needs 2 vertices but has 3");
    expect_broken("{" VERTICES ",\"faces\":[[0,1,2],[0,1]]}", "faces[1]: a face needs 3 or more");
    expect_broken("{" VERTICES ",\"faces\":[[0,1,2],[]]}", "faces[1]: expected a vertex index");
    expect_broken("{" VERTICES ",\"faces\":[[0,1,2],]}", "faces[1]: expected '['");
    expect_broken("{\"vertices\":[0,0,0,1]}",
                  "vertices[1]: a vertex needs 3 coordinates but has 1");
    expect_broken("{\"vertices\":[[0,0,0,1,1]]}", "vertices[0]: a vertex needs 3 coordinates");
    expect_broken("{\"vertices\":[[0,0,0],[NaN,0,0]]}", "vertices[1]: expected a coordinate");
    expect_broken("{\"vertices\":[[0,0,1e999]]}", "'1e999'");
    expect_broken("{\"vertices\":[[0,\"0\",0]]}", "'\"0\"'");
    expect_broken("{\"vertices\":[[0,0,0][1,1,1]]}", "expected ','");
    expect_broken("{\"vertices\":[{\"x\":0,\"y\":0}]}", "vertices[0]: \"z\" is missing");
    expect_broken("{\"vertices\":[{\"x\":0,\"x\":0}]}", "once each");
}

static void refuses_broken_json(void **) {
    expect_broken("{" MESH ",\n\"title\": \"\xC3\xA9\" \"d\":1}",
                  "line 2, column 14: invalid JSON");
    expect_broken("{" MESH ",\n\"eye\": [1, 2,, 3]}", "line 2, column 14: invalid JSON");
    expect_broken("{" MESH ",}", "expected a name in double quotes");
    expect_broken("{vertices:[]}", "line 1, column 2");
    expect_broken("{" MESH "} x", "more text follows");
    expect_broken("{" MESH ",\"name\":bare}", "invalid JSON");
    expect_broken("// a mesh\n{" MESH "}", "line 1, column 1: invalid JSON");
    expect_broken("[[0,0,0]]", "expected an object");
    const wf_text whole = BYTES("{\"d\":100," MESH ",\"eye\":{\"rho\":18}}");
    for (size_t size = 1; size < whole.size; size++)
        expect_error((wf_text){whole.data, size}, WF_ERROR_MESH, "cut off");
}

static void places_the_first_fault(void **) {
#define OPEN "{\n\"vertices\": [\n[0,0,0],\n"
#define FACES "\"faces\": [\n[0,1,2]\n]\n}\n"
    expect_broken(OPEN "[2,0,0],\n[0,1,0],\n" FACES, "line 6, column 1: invalid JSON: a ']' is");
    expect_broken(OPEN "[2,0,0,\n[0,1,0]\n],\n" FACES, "line 5, column 1: invalid JSON: a ']' is");
    expect_broken(OPEN "[2,0,0],\n[0,1,0\n],\n" FACES, "line 7, column 1: invalid JSON: a ']' is");
    expect_broken(OPEN "[2,0,0]\n[0,1,0]],\n" FACES, "line 5, column 1");
    expect_broken(OPEN "[2,0 0],\n[0,1,0]],\n" FACES, "line 4, column 6");
    expect_broken(OPEN "[2,0,0],\n[0,1,0]]\n" FACES, "line 6, column 1");
    expect_broken(OPEN "2,0,0],\n[0,1,0]],\n" FACES, "line 5, column 1");
    expect_broken(OPEN "[2,0,0],\n[0,1,0],],\n" FACES, "line 5, column 9");
    expect_broken("{\"faces\":[[0 1]],\n\"vertices\":[[0 1]]}", "line 1, column 14");
    expect_broken("{\"view\": \"iso,\n" MESH "}",
                  "line 1, column 15: invalid JSON: expected a closing");
    expect_broken("{\"target\": [0,0,0,\n" MESH "\n}", "line 2, column 11");
    expect_broken("{\"scene\": 0\n\"asset\": {}}", "line 2, column 1");
    expect_broken("{\"asset\": {},\n\"nodes\": [{},\n\"meshes\": []\n}", "line 3, column 9");
}

static void expect_query(const char *vertices, const char *edges, const char *faces,
                         const char *expected) {
    wf_context *context = wf_context_create(nullptr);
    wf_options options = {
        .vertices = wf_text_of(vertices), .edges = wf_text_of(edges), .faces = wf_text_of(faces)};
    wf_mesh mesh = {};
    char *actual = wf_read_query(context, &options, &mesh) ? describe_mesh(&mesh)
                                                           : strdup(context->error.message);
    assert_string_equal(actual, expected);
    free(actual);
    wf_context_destroy(context);
}

static void reads_queries(void **) {
    expect_query("0,0,0;2,0,0;0,1,0", "", "0,1,2", TRIANGLE);
    expect_query("0, 0, 0 ; 0.2e 1,0,0; 0,1,0;", "", "0,1,2;", TRIANGLE);
    expect_query("[[0,0,0],[2,0,0],[0,1,0]]", "[]", "[[0,1,2]]", TRIANGLE);
    expect_query("0,0,0,2,0,0,0,1,0", "0,1,1,2", "0,1,2,1", TRIANGLE ",1 e0,1 e1,2");
    expect_query("0,0,0;1,1", "", "", "vertices[1]: a vertex needs 3 coordinates but has 2");
    expect_query("0,0,0;1,1,1", "0,1;1,2", "", "edges[1]: vertex 2 does not exist; there are 2");
    expect_query("0,0,0;1,1,1", "0-1", "", "edges[0]: expected ',' but found '-1'");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_requests),        cmocka_unit_test(passes_options_on),
        cmocka_unit_test(keeps_bulk_from_cjson), cmocka_unit_test(refuses_broken_lists),
        cmocka_unit_test(refuses_broken_json),   cmocka_unit_test(places_the_first_fault),
        cmocka_unit_test(reads_queries),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

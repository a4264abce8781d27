/* Hidden lines of the models in $CORPUS, against a ray caster and against other programs. */
#include "trial.h"

#include "core/read/read.h"
#include "core/surface/triangulate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *corpus_path(const char *name) {
    const char *corpus = getenv("CORPUS");
    char *path = nullptr;
    assert_true(asprintf(&path, "%s/models/%s", corpus ? corpus : "", name) > 0);
    return path;
}

static void need_corpus() {
    const char *corpus = getenv("CORPUS");
    if (!corpus || !*corpus)
        skip();
}

/* The library's readers supply the triangles; other tests hold them to the files. */
static specimen read_specimen(wf_bytes input) {
    wf_context *context = wf_context_create(nullptr);
    wf_mesh mesh = {};
    wf_options body = {};
    assert_true(
        read_mesh(context, (wf_text){input.data, input.size}, WF_FORMAT_DETECT, &mesh, &body));
    assert_true(wf_mesh_finish(context, &mesh));
    size_t triangles = wf_mesh_triangle_count(&mesh);
    uint32_t *corners = calloc(3 * triangles + 1, sizeof *corners);
    assert_true(!triangles || wf_triangulate(context, &mesh, corners));

    specimen copy = {};
    for (size_t i = 0; i < mesh.vertices.count; i++)
        add_vertex(&copy, mesh.vertices.items[i]);
    for (size_t i = 0; i < mesh.corners.count; i++)
        PUSH(copy.corners, mesh.corners.items[i]);
    for (size_t i = 0; i < wf_mesh_face_count(&mesh); i++)
        PUSH(copy.faces,
             (index_pair){wf_mesh_face_start(&mesh, i), wf_mesh_face_start(&mesh, i + 1)});
    for (size_t i = 0; i < mesh.edges.count; i += 2)
        PUSH(copy.edges, (index_pair){mesh.edges.items[i], mesh.edges.items[i + 1]});
    for (const uint32_t *at = corners; at < corners + 3 * triangles; at += 3)
        PUSH(copy.triangles, (index_triple){{at[0], at[1], at[2]}});
    free(corners);
    wf_context_destroy(context);
    return copy;
}

static void try_model(const char *name, tally *total) {
    static const struct {
        const char *view;
        wanted_kind kind;
        bool dashes;
    } DRAWINGS[] = {
        {"", WANT_PLAIN_FEATURES, false},
        {"view=front", WANT_PLAIN_FEATURES, true},
        {"view=iso", WANT_PLAIN_FEATURES, true},
        {"theta=2 phi=2", WANT_ALL, false},
    };
    char *path = corpus_path(name);
    trial test = {.path = path, .input = read_file(path), .has_visible = true};
    specimen mesh = read_specimen(test.input);
    snprintf(test.name, sizeof test.name, "%s", name);
    for (size_t i = 0; i < WF_COUNT_OF(DRAWINGS); i++) {
        snprintf(test.view, sizeof test.view, "width=1000 %s", DRAWINGS[i].view);
        test.plan = (audit_plan){&mesh, DRAWINGS[i].kind, WF_PI / 6, DRAWINGS[i].dashes, 100, i};
        test.compare_ways = i == 0;
        answer drawing = run_trial(&test, total);
        free_answer(&drawing);
    }
    free_specimen(&mesh);
    free_bytes(test.input);
    free(path);
}

static void test_every_model(void **) {
    need_corpus();
    char *path = corpus_path("expected.tsv"), name[200];
    FILE *table = open_file(path, "r");
    tally total = {};
    for (int row = 0; fscanf(table, " %199[^\t]%*[^\n]", name) == 1; row++)
        if (row > 0)
            try_model(name, &total);
    fclose(table);
    free(path);
    assert_tally(&total);
}

static void expect_total(const char *name, double expected) {
    char *path = corpus_path(name);
    wf_bytes input = read_file(path);
    wf_error error;
    wf_bytes json = render_json(input,
                                "up=z projection=orthographic theta=0.5 width=1000 margin=20 "
                                "crease=30deg merge=0 min_length=0",
                                1, false, &error);
    assert_string_equal(error.message, "");
    answer drawing = read_answer(json);
    assert_near(drawn_length(&drawing, false), expected, expected * 0.001);
    free_answer(&drawing);
    free_bytes(json);
    free_bytes(input);
    free(path);
}

/* Blender's Line Art and three-edge-projection agree on these. */
static void test_total_lengths(void **) {
    need_corpus();
    expect_total("common/fandisk.obj", 6504);
    expect_total("common/stanford-bunny.obj", 8234);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_total_lengths),
        cmocka_unit_test(test_every_model),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

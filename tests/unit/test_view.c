/* The projection against its formula, the properties of `fit`, and the built-in shapes. */
#include "support.h"

#include "core/model/shapes.h"
#include "core/view/view.h"

#include <stdio.h>

static void the_cube_has_its_classic_points(void **) {
    static const wf_vec2 expected[] = {{75.460677, 208.037944},  {172.884666, 240.506244},
                                       {221.893174, 183.183287}, {129.77069, 155.501238},
                                       {70.757078, 113.424335},  {174.400144, 143.364529},
                                       {226.258965, 90.623104},  {128.595527, 65.347753}};
    wf_context *context = wf_context_create(nullptr);
    wf_mesh cube = {};
    assert_true(wf_shape_build(context, wf_text_of("cube"), &cube));
    assert_int_equal(cube.vertices.count, WF_COUNT_OF(expected));
    wf_camera camera = wf_camera_default();
    for (size_t i = 0; i < WF_COUNT_OF(expected); i++) {
        wf_vec2 screen;
        assert_true(wf_camera_project(&camera, cube.vertices.items[i], &screen));
        assert_near(screen.x, expected[i].x, 5e-7);
        assert_near(screen.y, expected[i].y, 5e-7);
    }
    wf_context_destroy(context);
}

static wf_vec3 random_point(uint64_t *seed, double size) {
    double x = random_between(seed, -size, size), y = random_between(seed, -size, size);
    return (wf_vec3){x, y, random_between(seed, -size, size)};
}

/* As docs/projection.md has it. The result's z is the depth, negative in front of the eye. */
static wf_vec3 by_formula(const wf_camera *c, wf_vec3 point) {
    wf_vec3 p = wf_sub(point, c->target);
    if (c->y_up)
        p = (wf_vec3){p.x, -p.z, p.y};
    double st = sin(c->theta), ct = cos(c->theta), sp = sin(c->phi), cp = cos(c->phi);
    double xe = -st * p.x + ct * p.y;
    double ye = -cp * ct * p.x - cp * st * p.y + sp * p.z;
    double ze = sp * ct * p.x + sp * st * p.y + cp * p.z - c->rho;
    double zoom = c->orthographic ? c->d / c->rho : -c->d / ze;
    return (wf_vec3){c->center.x + zoom * xe, c->center.y - zoom * ye, ze};
}

static void any_camera_follows_the_formula(void **) {
    uint64_t seed = 1;
    int behind = 0;
    for (int i = 0; i < 5000; i++) {
        wf_vec3 a = random_point(&seed, 7), b = random_point(&seed, 500),
                point = random_point(&seed, 9);
        wf_camera camera = {8 + a.z,    a.x,   a.y,  501 + b.z, random_point(&seed, 2),
                            {b.x, b.y}, i & 1, i & 2};
        wf_vec3 expected = by_formula(&camera, point);
        wf_vec2 screen = {};
        bool seen = wf_camera_project(&camera, point, &screen);
        assert_int_equal(seen, camera.orthographic || expected.z < 0);
        behind += !seen;
        assert_near(screen.x, seen ? expected.x : 0, 1e-10 * (1 + fabs(expected.x)));
        assert_near(screen.y, seen ? expected.y : 0, 1e-10 * (1 + fabs(expected.y)));
    }
    assert_true(behind > 100);
}

/* `query` is "name=value&name=value". */
static wf_view choose(wf_vec3 *points, size_t count, const char *query) {
    wf_context *context = wf_context_create(nullptr);
    wf_mesh mesh = {.vertices = {points, count, count}, .source = WF_SOURCE_LISTS};
    wf_options options = {};
    for (const char *at = query; *at; at += *at == '&') {
        wf_text name = {at, strcspn(at, "=")},
                value = {at + name.size + 1, strcspn(at + name.size + 1, "&")};
        assert_true(wf_options_set(context, &options, name, value));
        at = value.data + value.size;
    }
    wf_view view = {};
    assert_true(wf_mesh_finish(context, &mesh) &&
                wf_options_resolve(context, &options, nullptr, &mesh, WF_FOR_DATA) &&
                wf_view_choose(context, &options, &mesh, &view));
    wf_context_destroy(context);
    return view;
}

/* The free space at the left, top, right and bottom. */
static void find_borders(const wf_view *view, const wf_vec3 *points, size_t count,
                         double borders[4]) {
    wf_box box = wf_box_empty();
    for (size_t i = 0; i < count; i++)
        box = wf_box_with(box, by_formula(&view->camera, points[i]));
    memcpy(borders,
           (double[]){box.low.x, box.low.y, view->width - box.high.x, view->height - box.high.y},
           4 * sizeof *borders);
}

static void fit_touches_the_margin_at_any_size_and_place(void **) {
    enum { LARGE = 70000 }; /* more than one slice */
    static wf_vec3 points[LARGE];
    uint64_t seed = 2;
    for (int i = 0; i < 2000; i++) {
        double size = pow(10, random_between(&seed, -50, 50)),
               margin = random_between(&seed, 0, 40);
        wf_vec3 place = random_point(&seed, i % 3 ? size : 1e8 * size),
                angles = random_point(&seed, 4);
        size_t count = i < 4 ? LARGE : 2 + random_below(&seed, 20);
        for (size_t k = 0; k < count; k++)
            points[k] = wf_add(place, random_point(&seed, size));
        char query[256];
        bool centred = i & 1;
        snprintf(query, sizeof query,
                 "theta=%g&phi=%g&width=%d&height=400&margin=%.17g&projection=%s&up=%s&center=%s",
                 angles.x, angles.y, 200 + i, margin, i & 2 ? "orthographic" : "perspective",
                 i & 4 ? "y" : "z", centred ? "" : "90,310");
        wf_view view = choose(points, count, query);
        double borders[4];
        find_borders(&view, points, count, borders);
        assert_near(fmin(fmin(borders[0], borders[1]), fmin(borders[2], borders[3])), margin, 1e-7);
        assert_near(centred ? borders[0] : view.camera.center.x, centred ? borders[2] : 90, 1e-7);
        assert_near(centred ? borders[1] : view.camera.center.y, centred ? borders[3] : 310, 1e-7);
    }
}

static void what_cannot_be_fitted_gets_the_shorter_side(void **) {
    wf_vec3 point[] = {{5, 6, 7}}, diagonal[] = {{1, -1, 1}, {-2, 2, -2}};
    const wf_view views[] = {
        choose(point, 1, "width=500&height=200"),
        choose(diagonal, 2, "width=500&height=200&view=iso"),
        choose(diagonal, 2, "width=500&height=200&view=iso&projection=perspective"),
        choose(diagonal, 2, "width=500&height=200&view=top&projection=perspective&rho=0.5"),
    };
    for (size_t i = 0; i < WF_COUNT_OF(views); i++) {
        assert_near(views[i].camera.d, 200, 0);
        assert_near(views[i].camera.center.x, 250, 1e-9);
        assert_near(views[i].camera.center.y, 100, 1e-9);
    }
}

static void named_views_lie_exactly_on_the_axes(void **) {
    static const struct {
        const char *query;
        wf_vec3 right, up;
    } views[] = {
        {"view=front", {1, 0, 0}, {0, 0, 1}},
        {"view=back", {-1, 0, 0}, {0, 0, 1}},
        {"view=right", {0, 1, 0}, {0, 0, 1}},
        {"view=left", {0, -1, 0}, {0, 0, 1}},
        {"view=top", {1, 0, 0}, {0, 1, 0}},
        {"view=bottom", {1, 0, 0}, {0, -1, 0}},
        {"view=front&up=y", {1, 0, 0}, {0, 1, 0}},
        {"theta=270deg&phi=1.5707963267948966", {1, 0, 0}, {0, 0, 1}},
    };
    wf_vec3 points[] = {{0, 0, 0}, {1, 2, 3}};
    for (size_t i = 0; i < WF_COUNT_OF(views); i++) {
        wf_view view = choose(points, 2, views[i].query);
        assert_near(wf_length(wf_sub(view.right, views[i].right)), 0, 0);
        assert_near(wf_length(wf_sub(view.up, views[i].up)), 0, 0);
        assert_near(wf_length(wf_sub(view.toward, wf_cross(view.right, view.up))), 0, 0);
    }
    assert_near(wf_dot(choose(points, 2, "view=iso").toward, (wf_vec3){1, -1, 1}), sqrt(3), 1e-15);
}

/* Checks that each side is run once each way, and returns the volume that the faces enclose. */
static double closed_volume(const wf_mesh *mesh) {
    size_t vertices = mesh->vertices.count;
    uint8_t *runs = test_calloc(vertices * vertices, 1);
    const wf_vec3 *at = mesh->vertices.items;
    double volume = 0;
    for (size_t face = 0; face < wf_mesh_face_count(mesh); face++) {
        const uint32_t *corners = mesh->corners.items + wf_mesh_face_start(mesh, face);
        size_t size = wf_mesh_face_start(mesh, face + 1) - wf_mesh_face_start(mesh, face);
        for (size_t k = 0; k < size; k++) {
            uint32_t from = corners[k], to = corners[(k + 1) % size];
            assert_int_equal(runs[from * vertices + to]++, 0);
            volume += wf_dot(at[corners[0]], wf_cross(at[from], at[to])) / 6;
        }
    }
    for (size_t i = 0; i < vertices * vertices; i++)
        assert_true(runs[i] == runs[i % vertices * vertices + i / vertices]);
    test_free(runs);
    return volume;
}

static void shapes_are_closed_centred_solids(void **) {
    double golden_edge = sqrt(5) - 1;
    /* Those of the true solids. The round ones fall a little short, being faceted. */
    const double volumes[] = {8,
                              27 / (6 * sqrt(2)),
                              4 * pow(1.75, 3) / 3,
                              (15 + 7 * sqrt(5)) / 4 * pow(golden_edge, 3),
                              10 * (3 + sqrt(5)) / 3,
                              4 * WF_PI * pow(1.75, 3) / 3,
                              2 * WF_PI * pow(1.25, 3),
                              2 * WF_PI * WF_PI * 1.5 * 0.25};
    wf_context *context = wf_context_create(nullptr);
    for (size_t i = 0; i < WF_COUNT_OF(volumes); i++) {
        wf_mesh mesh = {};
        assert_true(wf_shape_build(context, wf_text_of(wf_shape_name(i)), &mesh) &&
                    wf_mesh_finish(context, &mesh));
        assert_near(closed_volume(&mesh) / volumes[i], 1, i < 5 ? 1e-12 : 0.04);
        assert_near(wf_length(wf_box_middle(mesh.bounds)), 0, 0);
    }
    assert_null(wf_shape_name(WF_COUNT_OF(volumes)));
    wf_context_destroy(context);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cube_has_its_classic_points),
        cmocka_unit_test(any_camera_follows_the_formula),
        cmocka_unit_test(fit_touches_the_margin_at_any_size_and_place),
        cmocka_unit_test(what_cannot_be_fitted_gets_the_shorter_side),
        cmocka_unit_test(named_views_lie_exactly_on_the_axes),
        cmocka_unit_test(shapes_are_closed_centred_solids),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

/* Picking on random scenes, against the ray caster. */
#include "caster.h"
#include "families.h"

#include "core/hide/cover.h"
#include "core/hide/pick.h"
#include "core/read/read.h"
#include "core/surface/build.h"

enum { POINTS = 300 };

static void pick_in(wf_context *context, const specimen *given, bool perspective, uint64_t *seed,
                    size_t *hits) {
    wf_bytes input = specimen_text(given, false);
    wf_mesh mesh = {};
    wf_options body = {};
    wf_surface surface;
    wf_scene scene;
    wf_hi_z cover = {};
    /* From above, with theta = -90 degrees, so that the eye's axes are the mesh's. */
    wf_view view = {.camera = {.rho = 9, .theta = -WF_PI / 2, .d = 2000, .center = {500, 500}},
                    .width = 1000,
                    .height = 1000,
                    .right = {1, 0, 0},
                    .up = {0, 1, 0},
                    .toward = {0, 0, 1},
                    .near_z = INFINITY};
    view.camera.orthographic = !perspective;
    wf_vec2 points[POINTS];
    uint32_t picked[POINTS], any[POINTS];
    for (size_t i = 0; i < POINTS; i++) {
        points[i].x = random_between(seed, 100, 900);
        points[i].y = random_between(seed, 100, 900);
    }
    assert_true(
        read_mesh(context, (wf_text){input.data, input.size}, WF_FORMAT_DETECT, &mesh, &body));
    assert_true(wf_mesh_finish(context, &mesh) && wf_surface_build(context, &mesh, &surface) &&
                wf_scene_project(context, &view, &mesh, &surface, &scene) &&
                wf_cover_find(context, &scene, mesh.corners.count, &cover) &&
                wf_pick_triangles(context, &scene, points, POINTS, WF_PICK_NEAREST, picked) &&
                wf_pick_triangles(context, &scene, points, POINTS, WF_PICK_ANY, any));
    caster rays = make_caster(given, view.camera);
    for (size_t i = 0; i < POINTS; i++) {
        wf_vec3 hit;
        assert_int_equal(cast_ray(&rays, (wf_vec3){points[i].x, points[i].y, 0}, &hit),
                         picked[i] != WF_NONE);
        assert_int_equal(any[i] != WF_NONE, picked[i] != WF_NONE);
        if (picked[i] == WF_NONE)
            continue;
        wf_vec3 point = wf_add(wf_scale(hit, rays.size), (wf_vec3){0, 0, view.camera.rho});
        wf_vec3 offset = wf_sub(point, wf_surface_corner(&surface, 3 * (size_t)picked[i]));
        assert_near(wf_dot(wf_unit(wf_surface_area(&surface, picked[i])), offset), 0, 1e-4);
        ++*hits;
    }
    free_caster(&rays);
    free_bytes(input);
}

static void the_picked_triangle_holds_the_nearest_hit(void **state) {
    void (*const builders[])(specimen *, uint64_t *) = {build_solids, build_sheets, build_lattice,
                                                        build_crowd};
    size_t hits = 0;
    for (uint64_t scene = 0; scene < 24; scene++) {
        uint64_t seed = scene;
        specimen mesh = {};
        builders[scene / 2 % WF_COUNT_OF(builders)](&mesh, &seed);
        pick_in(*state, &mesh, scene % 2, &seed, &hits);
        free_specimen(&mesh);
    }
    assert_true(hits > 1000);
}

int main() {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_picked_triangle_holds_the_nearest_hit)};
    return cmocka_run_group_tests(tests, make_context, free_context);
}

/* Hiding lines in crowds of faces: the drawings are right, and the work for what is hidden stays
 * small. Work is counted, never timed. */
#include "staging.h"

#include "core/hide/line_bins.h"
#include "core/hide/soundness.h"
#include "core/spatial/bvh.h"

typedef struct {
    wf_search search;
    size_t met;
} counting_search;

static bool count_met(wf_search *search, const uint32_t *, size_t count) {
    ((counting_search *)search)->met += count;
    return true;
}

/* How many triangles the BVH offers as hiding the line between two vertices. */
static size_t suspects_of(wf_context *context, const wf_scene *scene, size_t from, size_t to) {
    const wf_vec3 *points = scene->points.items;
    wf_bvh tree = {points, scene->corners.items, 3, .region = {{0, 0, 0}, {1000, 1000, 0}}};
    wf_box in_front = {{0, 0, 1e-3}, {0, 0, WF_ENDLESS}};
    counting_search own = {{points[from], points[to], {0, 1}, in_front, .visit = count_met}, 0};
    wf_packet packet = {{&own.search}, 1};
    assert_true(wf_bvh_build(context, &tree, nullptr, scene->corners.count / 3) &&
                wf_bvh_find(context, &tree, &packet));
    return own.met;
}

static void a_line_on_a_lid_meets_nothing_under_it(void **state) {
    enum { SPOKES = 60 };
    specimen mesh = {};
    for (size_t i = 0; i < SPOKES; i++)
        add_box(&mesh, (wf_vec3){0, 0, 0}, (wf_vec3){1.5, 0.03, 0.03}, WF_PI * (double)i / SPOKES);
    staging own;
    stage(*state, &mesh, &own);
    assert_int_equal(suspects_of(*state, &own.scene, 4, 5), 0);
    assert_true(suspects_of(*state, &own.scene, 0, 1) > SPOKES);
    audit(&mesh, "spokes");
}

/* Thin upright bars in rows. */
static specimen palisade(size_t side, double half_width) {
    specimen mesh = {};
    for (size_t row = 0; row < side; row++)
        for (size_t column = 0; column < side; column++)
            add_box(&mesh, wf_scale((wf_vec3){(double)row, (double)column, 0}, 1 / (double)side),
                    (wf_vec3){half_width, half_width, 1}, 0);
    return mesh;
}

static void a_sample_of_the_lines_fills_its_share_of_the_bins(void **state) {
    enum { ONE_IN = 8 };
    specimen mesh = palisade(20, 1e-3);
    staging own;
    stage(*state, &mesh, &own);
    wf_pieces pieces = {};
    wf_line_bins bins;
    assert_true(wf_pieces_of_lines(*state, own.scene.corners, &pieces));
    wf_lay_line_bins(&own.scene, pieces, &bins);
    assert_true(wf_bin_lines(*state, &own.scene, pieces, ONE_IN, &bins));
    size_t estimate = ONE_IN * bins.count;
    assert_true(wf_bin_lines(*state, &own.scene, pieces, 1, &bins));
    assert_near((double)estimate / (double)bins.count, 1, 0.15);
    free_specimen(&mesh);
}

/* Each bar is little more than a pixel wide, and nearly all are behind others. */
static void a_thicket_of_very_thin_bars_covers_its_depths(void **state) {
    specimen mesh = palisade(150, 2.8e-3);
    staging own;
    stage(*state, &mesh, &own);
    wf_pieces pieces = {};
    wf_indices uprights = {};
    for (uint32_t bar = 0; bar < mesh.vertices.count; bar += 8)
        assert_true(WF_APPEND(*state, &uprights, ((uint32_t[]){bar + 3, bar + 7}), 2));
    assert_true(wf_cover_sift_lines(*state, &own.scene, &own.cover, uprights, &pieces));
    double left = 0;
    for (const wf_piece *piece = pieces.items; piece != WF_END(&pieces); piece++)
        left += piece->span.to - piece->span.from;
    assert_true(left < 0.2 * 150 * 150);
    free_specimen(&mesh);
}

/* Bars on the black squares of a chessboard, over a floor. The first is inside out, and the second
 * lacks a side. */
static specimen bars_that_touch() {
    enum { SIDE = 14 };
    specimen mesh = {};
    for (int square = SIDE * SIDE; square-- > 0;) {
        int row = square / SIDE, column = square % SIDE;
        if ((row + column) % 2)
            continue;
        size_t bar = mesh.vertices.count / 8;
        add_box(&mesh, (wf_vec3){row / 8.0 - 1, column / 8.0 - 1, 0},
                (wf_vec3){0.0625, 0.0625, bar == 0 ? -1 : 1}, 0);
        if (bar == 1) {
            mesh.faces.count -= 2;
            mesh.triangles.count -= 2;
        }
    }
    add_box(&mesh, (wf_vec3){0, 0, -1.2}, (wf_vec3){1.3, 1.3, 0.1}, 0);
    return mesh;
}

static void solids_that_touch_along_edges_hide_their_backs(void **state) {
    specimen mesh = bars_that_touch();
    staging own;
    stage(*state, &mesh, &own);
    const wf_soundness *found = own.scene.soundness;
    assert_int_equal(found->back[found->shells[0]], WF_FACING_EYE);
    assert_int_equal(found->back[found->shells[12]], 0);
    assert_int_equal(found->back[found->shells[24]], -WF_FACING_EYE);
    audit(&mesh, "chessboard");
}

/* Tiny boxes over a floor, each with two corners pushed in, so that none is convex. Every other one
 * is inside out. */
static void solids_that_fall_between_the_rays_hide_their_backs(void **state) {
    enum { STUDS = 100 };
    specimen mesh = {};
    uint64_t seed = 1;
    for (size_t i = 0; i < STUDS; i++) {
        wf_vec3 middle = random_point(&seed, 1);
        add_box(&mesh, middle, (wf_vec3){0.01, 0.01, i % 2 ? -0.01 : 0.01}, (double)i);
        for (size_t dent = 8 * i + 5; dent < 8 * i + 8; dent += 2)
            mesh.vertices.items[dent] = wf_lerp(mesh.vertices.items[dent], middle, 0.6);
    }
    add_box(&mesh, (wf_vec3){0, 0, -1.2}, (wf_vec3){1.3, 1.3, 0.1}, 0);
    staging own;
    stage(*state, &mesh, &own);
    const wf_soundness *found = own.scene.soundness;
    for (size_t i = 0; i < STUDS; i++)
        assert_int_equal(found->back[found->shells[12 * i]], (i % 2 ? 1 : -1) * WF_FACING_EYE);
    audit(&mesh, "studs");
}

static void assert_closed(const wf_surface *surface) {
    for (uint32_t i = 0; i < surface->corners.count; i++) {
        uint32_t other = surface->radial[i];
        assert_true(surface->radial[other] == i && wf_wound_alike(surface, i, other));
        assert_true(wf_length(wf_surface_area(surface, i / 3)) > 0);
    }
}

enum { RIM = 800 };

/* Near both ends of its strip, the rim's vertices are in line and closer together than a hairline,
 * so a run of the strip's triangles has no area. */
static specimen drum_with_flats() {
    enum { IN_LINE = 6 };
    specimen mesh = {};
    add_drum(&mesh, RIM);
    for (size_t i = 0; i < (size_t)2 * RIM; i++) {
        wf_vec3 *point = &mesh.vertices.items[i];
        double from_end = remainder((double)i, RIM / 2.0);
        if (fabs(from_end) <= IN_LINE)
            *point = (wf_vec3){round(point->x), round(point->x) * from_end * 2e-5, point->z};
    }
    return mesh;
}

static void triangles_of_no_area_leave_a_mesh_closed_and_its_back_culled(void **state) {
    specimen mesh = drum_with_flats();
    staging own;
    stage(*state, &mesh, &own);
    const wf_surface *surface = &own.surface;
    assert_true(surface->tolerance == surface->precision.rounding);
    assert_closed(surface);
    wf_pieces pieces = {};
    uint32_t far_edge[] = {5 * RIM / 8, RIM + 5 * RIM / 8};
    assert_true(wf_cover_sift_lines(*state, &own.scene, &(wf_hi_z){}, (wf_indices){far_edge, 2, 2},
                                    &pieces));
    assert_int_equal(pieces.count, 0);
    audit(&mesh, "drum");
}

static void slivers_that_rounding_tilts_leave_a_mesh_closed(void **state) {
    specimen mesh = {};
    add_drum(&mesh, 40000);
    place(&mesh, 0, 0.3, 0.2, 0.7);
    staging own;
    stage(*state, &mesh, &own);
    assert_closed(&own.surface);
    assert_int_equal(wf_surface_triangle_count(&own.surface), mesh.triangles.count);
    free_specimen(&mesh);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_on_a_lid_meets_nothing_under_it),
        cmocka_unit_test(a_sample_of_the_lines_fills_its_share_of_the_bins),
        cmocka_unit_test(a_thicket_of_very_thin_bars_covers_its_depths),
        cmocka_unit_test(solids_that_fall_between_the_rays_hide_their_backs),
        cmocka_unit_test(solids_that_touch_along_edges_hide_their_backs),
        cmocka_unit_test(triangles_of_no_area_leave_a_mesh_closed_and_its_back_culled),
        cmocka_unit_test(slivers_that_rounding_tilts_leave_a_mesh_closed),
    };
    return cmocka_run_group_tests(tests, make_context, free_context);
}

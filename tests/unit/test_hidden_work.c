/* Crowds of faces: their drawings are right, and the work for what is hidden stays small. Work is
 * counted, never timed. */
#include "families.h"
#include "trial.h"

#include "core/hide/cover.h"
#include "core/hide/line_bins.h"
#include "core/hide/soundness.h"
#include "core/seams/seams.h"
#include "core/seams/sieve.h"
#include "core/seams/visible_pairs.h"
#include "core/surface/build.h"

#include <stdio.h>

/* It is turned about z. The last four of its vertices are on top. */
static void add_box(specimen *mesh, wf_vec3 middle, wf_vec3 half, double turn) {
    wf_vec3 along = {cos(turn), sin(turn), 0}, across = {-along.y, along.x, 0};
    const wf_vec3 edges[] = {
        wf_scale(along, 2 * half.x), wf_scale(across, 2 * half.y), {0, 0, 2 * half.z}};
    add_block(mesh, middle, edges);
}

typedef struct {
    wf_mesh mesh;
    wf_surface surface;
    wf_view view;
    wf_scene scene;
    wf_hi_z cover;
} staging;

/* Prepares the mesh as far as its cover, seen from above a corner. */
static void stage(wf_context *context, const specimen *given, staging *own) {
    wf_bytes input = specimen_text(given, false);
    wf_options body = {0};
    wf_vec3 toward = wf_unit((wf_vec3){3, 2, 2}), right = wf_unit((wf_vec3){-2, 3, 0});
    *own = (staging){.view = {.camera = {.rho = 9, .d = 2000, .center = {500, 500}},
                              .width = 1000,
                              .height = 1000,
                              .right = right,
                              .up = wf_cross(toward, right),
                              .toward = toward,
                              .near_z = INFINITY}};
    assert_true(
        read_mesh(context, (wf_text){input.data, input.size}, WF_FORMAT_DETECT, &own->mesh, &body));
    assert_true(wf_mesh_finish(context, &own->mesh) &&
                wf_surface_build(context, &own->mesh, &own->surface) &&
                wf_scene_project(context, &own->view, &own->mesh, &own->surface, &own->scene) &&
                wf_cover_find(context, &own->scene, own->mesh.corners.count, &own->cover));
    free_bytes(input);
}

/* Frees the mesh. */
static void audit(specimen *mesh, const char *name) {
    tally total = {0};
    trial test = {.input = specimen_text(mesh, false),
                  .compare_ways = true,
                  .view = "theta=0.6 phi=1.1 up=z width=1000",
                  .plan = {mesh, WANT_FEATURES, WF_PI / 6, .samples = 300}};
    snprintf(test.name, sizeof test.name, "%s", name);
    answer features = run_trial(&test, &total);
    test.plan.kind = WANT_ALL;
    answer all = run_trial(&test, &total);
    assert_tally(&total);
    free_answer(&features);
    free_answer(&all);
    free_bytes(test.input);
    free_specimen(mesh);
}

/* Each face is on one of a few planes, so the faces of two such planes all cut each other. */
static specimen boxes_in_few_planes(size_t count) {
    specimen mesh = {0};
    uint64_t seed = 1;
    for (size_t i = 0; i < count; i++) {
        wf_vec3 jog = random_point(&seed, 1);
        add_box(&mesh, (wf_vec3){0.02 * round(jog.x), 0.05 * jog.y, 0.02 * round(jog.z)},
                (wf_vec3){1, 0.8, 0.6}, 0);
    }
    return mesh;
}

static void hidden_seams_between_crowded_planes_are_not_listed(void **state) {
    enum { BOXES = 300 };
    specimen mesh = boxes_in_few_planes(BOXES);
    staging own;
    wf_seams seams = {0};
    stage(*state, &mesh, &own);
    assert_true(wf_find_seams(*state, &own.scene, &own.cover, &seams));
    assert_in_range(seams.count, 0, 30 * BOXES);
    free_specimen(&mesh);
    mesh = boxes_in_few_planes(BOXES / 3);
    audit(&mesh, "planes");
}

typedef struct {
    wf_search search;
    size_t met;
} counting_search;

static bool count_met(wf_search *search, const uint32_t *items, size_t count) {
    (void)items;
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
    assert_true(wf_bvh_build(context, &tree, NULL, scene->corners.count / 3) &&
                wf_bvh_find(context, &tree, &packet));
    return own.met;
}

static void a_line_on_a_lid_meets_nothing_under_it(void **state) {
    enum { SPOKES = 60 };
    specimen mesh = {0};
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
    specimen mesh = {0};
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
    wf_pieces pieces = {0};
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
    wf_pieces pieces = {0};
    wf_indices uprights = {0};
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
static specimen bars_that_touch(void) {
    enum { SIDE = 14 };
    specimen mesh = {0};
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

/* Small triangles. On a lattice, many share corners and planes, and touch without cutting. */
static specimen confetti(uint64_t seed) {
    specimen mesh = {0};
    double steps = seed % 2 ? 8 : 0x1p40;
    for (size_t i = 0, count = 1 + random_below(&seed, 900); i < count; i++) {
        wf_vec3 middle = random_point(&seed, 1);
        for (int corner = 0; corner < 3; corner++) {
            wf_vec3 p = wf_scale(wf_add(middle, random_point(&seed, 0.25)), steps);
            add_vertex(&mesh, wf_scale((wf_vec3){round(p.x), round(p.y), round(p.z)}, 1 / steps));
        }
        add_triangle(&mesh, 3 * i, 3 * i + 1, 3 * i + 2);
    }
    return mesh;
}

/* Returns a count for each ordered pair of triangles. */
static const uint8_t *sift_all(wf_context *context, const wf_surface *surface, wf_indices all) {
    wf_sieve sieve;
    wf_siftings left = {.work = 0};
    size_t pairs = 0;
    uint8_t *passed = WF_NEW_ZEROED(context, uint8_t, all.count * all.count);
    assert_true(wf_sieve_build(context, surface, all.items, all, &sieve));
    for (size_t block = 0; block < sieve.block_count; block++) {
        assert_true(WF_WIDEST(wf_sift_block)(context, &sieve, block, &left));
        for (size_t i = 0; i < left.pairs.count; i++)
            passed[left.pairs.items[i] * all.count + left.pairs.items[i ^ 1]]++;
        pairs += left.pairs.count / 2;
    }
    assert_in_range(pairs, 0, all.count * all.count / 100);
    return passed;
}

static void the_sieve_passes_each_pair_that_cuts_once(void **state) {
    size_t cutting = 0;
    for (uint64_t seed = 0; seed < 16; seed++) {
        size_t mark = wf_memory_mark(*state);
        specimen mesh = confetti(seed);
        staging own;
        stage(*state, &mesh, &own);
        wf_indices all = {0};
        for (uint32_t i = 0; i < wf_surface_triangle_count(&own.surface); i++)
            assert_true(WF_PUSH(*state, &all, i));
        const uint8_t *passed = sift_all(*state, &own.surface, all);
        wf_seams seams = {0};
        const wf_seam_test test = {&own.surface, all.items, false};
        for (uint32_t i = 0; i < all.count; i++)
            assert_true(
                wf_intersect(*state, &test, i, all.items + i + 1, all.count - i - 1, &seams));
        for (const wf_seam *seam = seams.items; seam != WF_END(&seams); seam++)
            if (wf_length(wf_sub(seam->ends[1], seam->ends[0])) > own.surface.tolerance)
                assert_int_equal(passed[seam->triangles[0] * all.count + seam->triangles[1]], 1);
        cutting += seams.count;
        free_specimen(&mesh);
        wf_free_since(*state, mark, NULL);
    }
    assert_true(cutting > 1000);
}

/* Of slivers all over. Its top is a strip from side to side, and its bottom a fan. */
static void add_drum(specimen *mesh, size_t rim) {
    size_t top = mesh->vertices.count, bottom = top + rim;
    for (size_t i = 0; i < 2 * rim; i++) {
        double angle = 2 * WF_PI * (double)i / (double)rim;
        add_vertex(mesh, (wf_vec3){cos(angle), sin(angle), i < rim ? 1 : -1});
    }
    size_t hub = add_vertex(mesh, (wf_vec3){0, 0, -1});
    for (size_t i = 0; i < rim; i++) {
        size_t next = (i + 1) % rim;
        add_triangle(mesh, bottom + i, bottom + next, top + next);
        add_triangle(mesh, bottom + i, top + next, top + i);
        add_triangle(mesh, hub, bottom + next, bottom + i);
    }
    for (size_t i = 1; i < rim / 2; i++) {
        add_triangle(mesh, top + (rim + 1 - i) % rim, top + i, top + rim - i);
        add_triangle(mesh, top + i, top + i + 1, top + rim - i);
    }
}

/* Without `volatile`, gcc 12 skips the rounding when it makes vectors of two coordinates. */
static double as_float(double value) {
    volatile float rounded = (float)value;
    return rounded;
}

/* Turns the vertices from `first` on about z and then x, moves them along x, and rounds them as an
 * STL does. */
static void place(specimen *mesh, size_t first, double turn, double tilt, double shift) {
    for (wf_vec3 *p = mesh->vertices.items + first; p != WF_END(&mesh->vertices); p++) {
        double x = p->x * cos(turn) - p->y * sin(turn), y = p->x * sin(turn) + p->y * cos(turn);
        *p = (wf_vec3){as_float(x + shift), as_float(y * cos(tilt) - p->z * sin(tilt)),
                       as_float(y * sin(tilt) + p->z * cos(tilt))};
    }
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
static specimen drum_with_flats(void) {
    enum { IN_LINE = 6 };
    specimen mesh = {0};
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
    wf_pieces pieces = {0};
    uint32_t far_edge[] = {5 * RIM / 8, RIM + 5 * RIM / 8};
    assert_true(wf_cover_sift_lines(*state, &own.scene, &(wf_hi_z){0}, (wf_indices){far_edge, 2, 2},
                                    &pieces));
    assert_int_equal(pieces.count, 0);
    audit(&mesh, "drum");
}

static void slivers_that_rounding_tilts_leave_a_mesh_closed(void **state) {
    specimen mesh = {0};
    add_drum(&mesh, 40000);
    place(&mesh, 0, 0.3, 0.2, 0.7);
    staging own;
    stage(*state, &mesh, &own);
    assert_closed(&own.surface);
    assert_int_equal(wf_surface_triangle_count(&own.surface), mesh.triangles.count);
    free_specimen(&mesh);
}

/* The job may take so many more bytes for each triangle. */
static size_t count_seams(wf_context *context, const staging *own, const wf_hi_z *cover,
                          size_t bytes) {
    wf_heap *heap = &context->shared->heap;
    size_t limit = heap->limit;
    wf_seams seams = {0};
    heap->limit = heap->held + bytes * wf_surface_triangle_count(&own->surface);
    assert_true(wf_find_seams(context, &own->scene, cover, &seams));
    heap->limit = limit;
    return seams.count;
}

static void caps_that_are_nearly_flush_take_little_memory(void **state) {
    enum { SIDES = 6000 };
    specimen mesh = {0};
    add_drum(&mesh, SIDES);
    size_t second = mesh.vertices.count;
    add_drum(&mesh, SIDES);
    place(&mesh, second, 1, 2e-5, 0.75);
    staging own;
    stage(*state, &mesh, &own);
    assert_in_range(count_seams(*state, &own, &own.cover, 500), 1, 2 * SIDES);
    free_specimen(&mesh);
}

/* Two sheets of strips along the two rulings of one saddle. Every strip crosses all of the other
 * sheet's, and hides almost nothing. */
static void a_crowd_that_hides_little_gets_all_its_seams(void **state) {
    enum { STRIPS = 250 };
    specimen mesh = {0};
    for (size_t i = 0; i < (size_t)4 * (STRIPS + 1); i++) {
        size_t row = i / 2 % (STRIPS + 1);
        double u = 2.0 * (double)row / STRIPS - 1, v = i % 2 ? 1 : -1;
        add_vertex(&mesh, i / 2 > STRIPS ? (wf_vec3){u, v, u * v / 8} : (wf_vec3){v, u, u * v / 8});
        if (row > 0)
            add_triangle(&mesh, i - 2, i - 1, i);
    }
    staging own;
    stage(*state, &mesh, &own);
    wf_near_pairs pairs = {.scene = &own.scene};
    wf_seams seams = {0};
    bool done;
    assert_true(wf_group_by_shells(*state, &own.scene, &pairs.groups) &&
                wf_broad_phase(*state, &own.surface, pairs.groups.of, NULL, &pairs.contacts) &&
                wf_intersect_visible_pairs(*state, &pairs, &seams, &done));
    assert_false(done);
    size_t all = count_seams(*state, &own, NULL, 100000);
    assert_true(all > (size_t)STRIPS * STRIPS);
    assert_int_equal(count_seams(*state, &own, &(wf_hi_z){0}, 100000), all);
    free_specimen(&mesh);
}

static void a_plane_that_touches_a_cone_leaves_its_fan_whole(void **state) {
    enum { SIDES = 8000 };
    specimen mesh = {0};
    size_t tip = add_vertex(&mesh, (wf_vec3){0, 0, 1});
    for (size_t i = 0; i < SIDES; i++) {
        double angle = 2 * WF_PI * (double)i / SIDES;
        add_vertex(&mesh, (wf_vec3){cos(angle), sin(angle), 0});
    }
    for (size_t i = 0; i < SIDES; i++)
        add_triangle(&mesh, tip, 1 + i, 1 + (i + 1) % SIDES);
    staging own;
    stage(*state, &mesh, &own);
    wf_groups groups;
    bool changed;
    assert_true(
        wf_group_by_shells(*state, &own.scene, &groups) &&
        wf_regroup(*state, &own.surface, (wf_indices){(uint32_t[]){0}, 1, 1}, &groups, &changed));
    for (size_t i = 0; i < SIDES; i++)
        assert_true(groups.of[i] >= groups.fan_stride);
    free_specimen(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hidden_seams_between_crowded_planes_are_not_listed),
        cmocka_unit_test(a_line_on_a_lid_meets_nothing_under_it),
        cmocka_unit_test(a_sample_of_the_lines_fills_its_share_of_the_bins),
        cmocka_unit_test(a_thicket_of_very_thin_bars_covers_its_depths),
        cmocka_unit_test(solids_that_touch_along_edges_hide_their_backs),
        cmocka_unit_test(the_sieve_passes_each_pair_that_cuts_once),
        cmocka_unit_test(triangles_of_no_area_leave_a_mesh_closed_and_its_back_culled),
        cmocka_unit_test(slivers_that_rounding_tilts_leave_a_mesh_closed),
        cmocka_unit_test(caps_that_are_nearly_flush_take_little_memory),
        cmocka_unit_test(a_crowd_that_hides_little_gets_all_its_seams),
        cmocka_unit_test(a_plane_that_touches_a_cone_leaves_its_fan_whole),
    };
    return cmocka_run_group_tests(tests, make_context, free_context);
}

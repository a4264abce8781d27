/* Finding seams in crowds of faces: none is lost, and the work for those that are hidden stays
 * small. Work is counted, never timed. */
#include "staging.h"
#include "trial.h"

#include "core/seams/seams.h"
#include "core/seams/sieve.h"
#include "core/seams/visible_pairs.h"

#include <stdio.h>

/* Each face is on one of a few planes, so the faces of two such planes all cut each other. */
static specimen boxes_in_few_planes(size_t count) {
    specimen mesh = {};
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
    wf_seams seams = {};
    stage(*state, &mesh, &own);
    assert_true(wf_find_seams(*state, &own.scene, &own.cover, &seams));
    assert_in_range(seams.count, 0, 30 * BOXES);
    free_specimen(&mesh);
    mesh = boxes_in_few_planes(BOXES / 3);
    audit(&mesh, "planes");
}

/* Rods along all three axes, which pierce each other wherever they meet. */
static specimen lattice_of_rods(size_t side) {
    specimen mesh = {};
    double pitch = 2 / (double)side;
    for (size_t row = 0; row < side; row++) {
        for (size_t column = 0; column < side; column++) {
            double u = pitch * ((double)row + 0.5) - 1, v = pitch * ((double)column + 0.5) - 1;
            add_box(&mesh, (wf_vec3){0, u, v}, (wf_vec3){1, 0.2 * pitch, 0.2 * pitch}, 0);
            add_box(&mesh, (wf_vec3){u, 0, v}, (wf_vec3){0.18 * pitch, 1, 0.18 * pitch}, 0);
            add_box(&mesh, (wf_vec3){u, v, 0}, (wf_vec3){0.16 * pitch, 0.16 * pitch, 1}, 0);
        }
    }
    return mesh;
}

/* Of all the seams, the share that is listed for a view. */
static double share_listed(wf_context *context, const specimen *mesh, double rho, double d,
                           bool hides) {
    staging own;
    wf_seams seams = {};
    stage_at(context, mesh, rho, d, &own);
    assert_true(wf_find_seams(context, &own.scene, hides ? &own.cover : nullptr, &seams) &&
                wf_keep_seams(context, &own.scene, &own.surface));
    return (double)seams.count / (double)own.surface.seam_count;
}

static void few_seams_are_listed_for_a_close_up_or_an_eye_among_the_faces(void **state) {
    specimen mesh = lattice_of_rods(12);
    assert_near(share_listed(*state, &mesh, 9, 2000, false), 1, 0);
    assert_true(share_listed(*state, &mesh, 9, 50000, false) < 0.3);
    assert_true(share_listed(*state, &mesh, 1.2, 500, true) < 0.1);
    free_specimen(&mesh);
}

/* Few of the samples show, so the drawing with dashes, which keeps hidden seams, is a check too. */
static void no_seam_is_lost_to_an_eye_among_the_faces(void **) {
    specimen mesh = lattice_of_rods(7);
    tally total = {};
    trial test = {.input = specimen_text(&mesh, false),
                  .plan = {&mesh, WANT_FEATURES, WF_PI / 6, .samples = 500}};
    for (uint64_t seed = 1, i = 0; i < 8; i++) {
        double theta = random_between(&seed, -WF_PI, WF_PI), phi = random_between(&seed, 0, WF_PI);
        snprintf(test.name, sizeof test.name, "among-rods-%d", (int)i);
        snprintf(test.view, sizeof test.view, "theta=%g phi=%g rho=%g d=400 up=z width=1000", theta,
                 phi, random_between(&seed, 0.3, 1.4));
        double lengths[2];
        for (int dashes = 0; dashes < 2; dashes++) {
            test.plan.dashes = dashes;
            answer drawing = run_trial(&test, &total);
            lengths[dashes] = drawn_length(&drawing, false);
            free_answer(&drawing);
        }
        assert_near(lengths[0], lengths[1], 0.01);
    }
    assert_tally(&total);
    free_bytes(test.input);
    free_specimen(&mesh);
}

/* Small triangles. On a lattice, many share corners and planes, and touch without cutting. */
static specimen confetti(uint64_t seed) {
    specimen mesh = {};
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
    uint8_t *passed = WF_NEW_ZEROED(context, uint8_t, all.count *all.count);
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
        wf_indices all = {};
        for (uint32_t i = 0; i < wf_surface_triangle_count(&own.surface); i++)
            assert_true(WF_PUSH(*state, &all, i));
        const uint8_t *passed = sift_all(*state, &own.surface, all);
        wf_seams seams = {};
        const wf_seam_test test = {&own.surface, all.items, false};
        for (uint32_t i = 0; i < all.count; i++)
            assert_true(
                wf_intersect(*state, &test, i, all.items + i + 1, all.count - i - 1, &seams));
        for (const wf_seam *seam = seams.items; seam != WF_END(&seams); seam++)
            if (wf_length(wf_sub(seam->ends[1], seam->ends[0])) > own.surface.tolerance)
                assert_int_equal(passed[seam->triangles[0] * all.count + seam->triangles[1]], 1);
        cutting += seams.count;
        free_specimen(&mesh);
        wf_free_since(*state, mark, nullptr);
    }
    assert_true(cutting > 1000);
}

/* The job may take so many more bytes for each triangle. */
static size_t count_seams(wf_context *context, const staging *own, const wf_hi_z *cover,
                          size_t bytes) {
    wf_heap *heap = &context->shared->heap;
    size_t limit = heap->limit;
    wf_seams seams = {};
    heap->limit = heap->held + bytes * wf_surface_triangle_count(&own->surface);
    assert_true(wf_find_seams(context, &own->scene, cover, &seams));
    heap->limit = limit;
    return seams.count;
}

static void caps_that_are_nearly_flush_take_little_memory(void **state) {
    enum { SIDES = 6000 };
    specimen mesh = {};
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
    specimen mesh = {};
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
    wf_seams seams = {};
    bool done;
    assert_true(wf_group_by_shells(*state, &own.scene, &pairs.groups) &&
                wf_broad_phase(*state, &own.surface, pairs.groups.of, nullptr, &pairs.contacts) &&
                wf_intersect_visible_pairs(*state, &pairs, &seams, &done));
    assert_false(done);
    size_t all = count_seams(*state, &own, nullptr, 100000);
    assert_true(all > (size_t)STRIPS * STRIPS);
    assert_int_equal(count_seams(*state, &own, &(wf_hi_z){}, 100000), all);
    free_specimen(&mesh);
}

static void a_plane_that_touches_a_cone_leaves_its_fan_whole(void **state) {
    enum { SIDES = 8000 };
    specimen mesh = {};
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

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hidden_seams_between_crowded_planes_are_not_listed),
        cmocka_unit_test(few_seams_are_listed_for_a_close_up_or_an_eye_among_the_faces),
        cmocka_unit_test(no_seam_is_lost_to_an_eye_among_the_faces),
        cmocka_unit_test(the_sieve_passes_each_pair_that_cuts_once),
        cmocka_unit_test(caps_that_are_nearly_flush_take_little_memory),
        cmocka_unit_test(a_crowd_that_hides_little_gets_all_its_seams),
        cmocka_unit_test(a_plane_that_touches_a_cone_leaves_its_fan_whole),
    };
    return cmocka_run_group_tests(tests, make_context, free_context);
}

/* The edges that are found in a mesh, against those of the part that it was cut from. */
#include "../unit/support.h"
#include "sweep.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static score score_sweep(const sweep *part) {
    wf_context *context = wf_context_create(nullptr);
    truth wanted;
    wf_bytes model = mesh_sweep(context, part, &wanted);
    score result = score_model(context, model, &wanted);
    wf_context_destroy(context);
    return result;
}

/* Along the axes and turned, with few digits and many. */
static void expect_every_edge_and_no_other(sweep part) {
    for (part.seed = 0; part.seed < 6; part.seed++) {
        part.digits = part.seed % 2 ? 6 : 9;
        score found = score_sweep(&part);
        if (found.sharp < 99.9 || found.tangent < 99.9 || found.right < 99.9)
            fail_msg("%.1f sharp, %.1f tangent and %.1f true, at %g degrees with seed %d",
                     found.sharp, found.tangent, found.right, part.step, (int)part.seed);
    }
}

static void expect_floors(const score_sheet *sheet) {
    score mean = mean_score(sheet);
    print_message("%zu parts: %.1f sharp, %.1f tangent, %.1f true, and %.1f at the least\n",
                  sheet->parts, mean.sharp, mean.tangent, mean.right, sheet->least_right);
    assert_true(mean.sharp >= 99 && mean.tangent >= 93 && mean.right >= 99);
    assert_true(sheet->least_right >= 90);
    assert_int_equal(mean.bores_missed, 0);
}

static void a_cylinder_of_twelve_sides_or_more_shows_no_facets(void **) {
    for (int sides = 12; sides < 200; sides += sides / 2)
        expect_every_edge_and_no_other(
            (sweep){{{.up = 0}, {.out = 5}, {.out = 5, .up = 9}, {.up = 9}},
                    4,
                    .sides = 1,
                    .step = 360.0 / sides});
}

static void a_shallow_taper_between_two_shafts_has_both_its_rings(void **) {
    for (int step = 6; step <= 30; step += 8)
        expect_every_edge_and_no_other((sweep){{{.up = 0},
                                                {.out = 10},
                                                {.out = 10, .up = 8},
                                                {.out = 9, .up = 16},
                                                {.out = 9, .up = 24},
                                                {.up = 24}},
                                               6,
                                               .sides = 1,
                                               .step = step});
}

static void fillets_of_three_rows_or_more_have_their_tangent_edges(void **) {
    for (int step = 6; step <= 30; step += 8) {
        for (int sides = 1; sides <= 4; sides += 3)
            expect_every_edge_and_no_other(
                (sweep){{{.up = 0}, {.out = 8}, {.out = 8, .up = 6, .radius = 3}, {.up = 6}},
                        4,
                        sides,
                        .core = 12,
                        step,
                        step});
    }
}

static void a_rounded_box_has_spheres_at_its_corners(void **) {
    for (int step = 6; step <= 22; step += 8)
        expect_every_edge_and_no_other(
            (sweep){{{.up = 0}, {.out = 4}, {.out = 4, .up = 12, .radius = 4}, {.up = 12}},
                    4,
                    4,
                    .core = 12,
                    step,
                    step});
}

/* With an odd number of rows, the top one is level, and is flat all the way round the plate. */
static void a_bent_bead_has_no_lines_along_it(void **) {
    for (int rows = 7; rows <= 16; rows++) {
        sweep plate = {{{.up = 0}, {.out = 16}, {.out = 16, .up = 3}},
                       3,
                       .sides = 2 + rows % 3,
                       .core = 15,
                       .step = 180.0 / rows};
        for (int i = 0; i <= rows; i++)
            plate.corners[plate.corner_count++] = (profile_corner){
                10 + 3 * cos(WF_PI * i / rows), 3 + 3 * sin(WF_PI * i / rows), 0, i % rows > 0};
        plate.corners[plate.corner_count++].up = 3;
        expect_every_edge_and_no_other(plate);
    }
}

/* So few of its triangles are flat that a sample takes it for a scan. */
static void a_ball_knob_has_its_bore(void **) {
    enum { ROWS = 40 };
    sweep knob = {{{.up = 3}, {.out = 3, .up = 3}}, 2, .sides = 1, .step = 6, .staggers = true};
    for (int i = 0; i <= ROWS; i++) {
        double angle = asin(3.0 / 15) * (ROWS - i) / ROWS + WF_PI * i / ROWS;
        knob.corners[knob.corner_count++] =
            (profile_corner){i < ROWS ? 15 * sin(angle) : 0, -15 * cos(angle), 0, i > 0};
    }
    for (knob.digits = 6; knob.digits <= 9; knob.digits++) {
        wf_context *context = wf_context_create(nullptr);
        truth wanted;
        wf_bytes model = mesh_sweep(context, &knob, &wanted);
        assert_true(WF_PUSH(context, &wanted.bores,
                            (wf_primitive){WF_CYLINDER, .axis = {0, 0, 1}, .radius = 3}));
        score found = score_model(context, model, &wanted);
        assert_int_equal(found.bores_missed, 0);
        assert_true(found.sharp > 99.9 && found.right > 99.9);
        wf_context_destroy(context);
    }
}

/* A row of a curve has no vertices inside it, so these cones are faces, however short. */
static void short_cones_of_several_rows_have_their_rings(void **) {
    for (int step = 6; step <= 14; step += 4)
        expect_every_edge_and_no_other((sweep){{{.up = 0},
                                                {.out = 10},
                                                {10.15, 0.6, .is_step = true},
                                                {10.3, .up = 1.2},
                                                {10.3, .up = 1.9},
                                                {10.15, 2.7, .is_step = true},
                                                {10, .up = 3.5},
                                                {10, .up = 6},
                                                {.up = 6}},
                                               9,
                                               .sides = 1,
                                               .step = step,
                                               .staggers = true});
}

/* A flat with round ends, as a nut has, is cut into slivers from end to end. The exporter followed
 * one end only roughly, and left some vertices there a hair off the plane. */
static void a_flat_face_with_a_rough_edge_has_no_line_across_it(void **) {
    enum { STRIPS = 20, CORNERS = 2 * STRIPS + 2 };
    for (int first = 6; first < STRIPS - 4; first++) {
        wf_context *context = wf_context_create(nullptr);
        truth wanted = {.size = 22};
        wf_vec3 rim[CORNERS];
        char text[8192], *at = text;
        for (int i = 0; i < CORNERS; i++) {
            int x = i <= STRIPS ? i : CORNERS - 1 - i;
            double y = 10 + sin(WF_PI * x / STRIPS),
                   hair = i >= first && i <= STRIPS && (i - first) % 2 == 0 ? 1.2e-4 : 0;
            rim[i] = (wf_vec3){x / 6.0, i <= STRIPS ? -y : y, hair};
            at += sprintf(at, "v %.9g %.9g %.9g\n", rim[i].x, rim[i].y, rim[i].z);
        }
        for (int i = 1; i <= STRIPS; i++)
            at += sprintf(at, "f %d %d %d\nf %d %d %d\n", i, i + 1, -i, i + 1, -i - 1, -i);
        for (size_t i = 0; i < CORNERS; i++)
            assert_true(WF_PUSH(context, &wanted.edges,
                                (true_edge){rim[i], rim[(i + 1) % CORNERS], WF_EDGE_SHARP}));
        score found = score_model(context, (wf_bytes){text, (size_t)(at - text)}, &wanted);
        assert_true(found.sharp > 99.9 && found.right > 99.9);
        wf_context_destroy(context);
    }
}

/* With and without a flat top, and with and without a prism under it. */
static void a_low_pyramid_of_ten_sides_or_fewer_has_all_its_edges(void **) {
    for (int sides = 3; sides <= 10; sides++) {
        for (int form = 0; form < 16; form++) {
            double wall = form % 2 * 5, top = form / 2 % 2 * 9, rise = 2.5 * (1 << form / 4);
            sweep part = {{{.up = 0}, {.out = 20}}, 2, .sides = 1, .step = 360.0 / sides};
            if (wall > 0)
                part.corners[part.corner_count++] = (profile_corner){20, .up = wall};
            if (top > 0)
                part.corners[part.corner_count++] = (profile_corner){top, .up = wall + rise};
            part.corners[part.corner_count++].up = wall + rise;
            expect_every_edge_and_no_other(part);
        }
    }
}

static void a_part_that_was_saved_double_has_the_same_edges(void **) {
    sweep part = {
        {{.up = 0}, {.out = 8}, {.out = 8, .up = 6, .radius = 3}, {.up = 6}}, 4, 1, .step = 10, 10};
    part.saved = AS_TWO_SIDED_QUADS;
    expect_every_edge_and_no_other(part);
    part.saved = AS_TWO_COPIES;
    expect_every_edge_and_no_other(part);
}

/* Two bores of one size meet in a mitre, as in a tee or an elbow. It is tangent at two points. */
static void bores_that_meet_in_a_mitre_are_both_found(void **) {
    for (int sides = 16; sides <= 256; sides += 4) {
        wf_context *context = wf_context_create(nullptr);
        truth wanted = {.size = 40};
        static char text[1 << 16];
        char *at = text;
        wf_vec3 last = {6, 0, 6};
        for (int i = 0; i <= sides; i++) {
            double x = 6 * cos(2 * WF_PI * i / sides), y = 6 * sin(2 * WF_PI * i / sides);
            at += sprintf(at, "v %.7g %.7g 20\nv %.7g %.7g %.7g\nv 20 %.7g %.7g\n%s", x, y, x, y, x,
                          y, x, i ? "f -6 -5 -2 -3\nf -5 -4 -1 -2\n" : "");
            assert_true(
                !i || WF_PUSH(context, &wanted.edges, (true_edge){last, {x, y, x}, WF_EDGE_SHARP}));
            last = (wf_vec3){x, y, x};
        }
        for (int along_x = 0; along_x < 2; along_x++)
            assert_true(
                WF_PUSH(context, &wanted.bores,
                        (wf_primitive){WF_CYLINDER, .axis = {along_x, 0, !along_x}, .radius = 6}));
        score found = score_model(context, (wf_bytes){text, (size_t)(at - text)}, &wanted);
        if (found.bores_missed || found.sharp < 99.9)
            fail_msg("%zu bores missed and %.1f sharp with %d sides", found.bores_missed,
                     found.sharp, sides);
        wf_context_destroy(context);
    }
}

/* The height of a prism that lies along x, at some y. */
static double prism_height(int sides, double radius, double y) {
    double step = 2 * WF_PI / sides,
           middle = (floor(acos(wf_clamp(y / radius, -1, 1)) / step) + 0.5) * step;
    return fabs(y) < radius ? (radius * cos(step / 2) - y * cos(middle)) / sin(middle) : 0;
}

/* One side of an upright prism, above or below the other prism's cut. Returns the text's end. */
static char *write_cut_side(char *at, int sides, double cut, wf_vec3 from, wf_vec3 to, int way) {
    int count = 2;
    at += sprintf(at, "v %.6g %.6g %d\nv %.6g %.6g %d\n", to.x, to.y, 27 * way, from.x, from.y,
                  27 * way);
    for (int i = -1; i <= sides / 2 + 1; i++) {
        double y = copysign(cut, from.y - to.y) * cos(2 * WF_PI * i / sides);
        bool is_end = i < 0 || i > sides / 2;
        double share = is_end ? i > 0 : (y - from.y) / (to.y - from.y);
        if (!is_end && !(share > 1e-3 && share < 1 - 1e-3))
            continue;
        wf_vec3 p = wf_lerp(from, to, share);
        at += sprintf(at, "v %.6g %.6g %.6g\n", p.x, p.y, way * prism_height(sides, cut, p.y));
        count++;
    }
    *at++ = 'f';
    for (int i = 0; i < count; i++)
        at += sprintf(at, " %d", way > 0 ? i - count : -1 - i);
    *at++ = '\n';
    return at;
}

/* A boolean operation on two prisms leaves vertices on their flat sides. If those are narrow, the
 * vertices are all but on the cylinder, and must not spoil its fit. */
static void a_fine_bore_with_a_cross_hole_is_found(void **) {
    for (int sides = 48; sides <= 128; sides += 4) {
        for (int cut = 8; cut < 16; cut += 2) {
            static char text[1 << 17];
            char *at = text;
            for (int i = 0; i < 2 * sides; i++) {
                double a = 2 * WF_PI * (i % sides) / sides,
                       b = 2 * WF_PI * ((i + 1) % sides) / sides;
                at = write_cut_side(at, sides, cut / 10.0, (wf_vec3){1.6 * cos(a), 1.6 * sin(a), 0},
                                    (wf_vec3){1.6 * cos(b), 1.6 * sin(b), 0}, i < sides ? 1 : -1);
            }
            wf_context *context = wf_context_create(nullptr);
            truth wanted = {.size = 54};
            assert_true(WF_PUSH(context, &wanted.bores,
                                (wf_primitive){WF_CYLINDER, .axis = {0, 0, 1}, .radius = 1.6}));
            if (score_model(context, (wf_bytes){text, (size_t)(at - text)}, &wanted).bores_missed)
                fail_msg("missed with %d sides and a cross hole of radius %g", sides, cut / 10.0);
            wf_context_destroy(context);
        }
    }
}

/* Each of their rows is an exact cone. */
static void an_egg_and_a_vase_have_no_rings(void **) {
    for (int rows = 16; rows <= 40; rows += 12) {
        sweep egg = {.corner_count = (size_t)rows + 1, .sides = 1, .step = 180.0 / rows},
              vase = egg;
        vase.corner_count += 2;
        for (int i = 0; i <= rows; i++) {
            double angle = WF_PI * i / rows;
            egg.corners[i] =
                (profile_corner){i % rows ? 10 * sin(angle) : 0, -16 * cos(angle), 0, true};
            vase.corners[i + 1] =
                (profile_corner){10 + 3 * sin(2 * angle), 12 * angle, 0, i % rows > 0};
        }
        vase.corners[rows + 2].up = 12 * WF_PI;
        expect_every_edge_and_no_other(egg);
        expect_every_edge_and_no_other(vase);
    }
}

static void random_parts_meet_the_floors(void **) {
    score_sheet sheet = {};
    uint64_t seed = 14;
    for (int i = 0; i < 200; i++) {
        sweep part = random_sweep(&seed);
        add_score(&sheet, score_sweep(&part));
    }
    expect_floors(&sheet);
}

static void real_parts_meet_the_floors(void **) {
    const char *corpus = getenv("CORPUS");
    if (!corpus || !*corpus)
        skip();
    char *pattern = nullptr;
    glob_t truths;
    assert_true(asprintf(&pattern, "%s/cad/*.json", corpus) > 0);
    assert_int_equal(glob(pattern, 0, nullptr, &truths), 0);
    score_sheet sheet = {};
    for (size_t i = 0; i < truths.gl_pathc; i++) {
        memcpy(strrchr(truths.gl_pathv[i], '.'), ".stl", sizeof ".stl");
        add_score(&sheet, score_file(truths.gl_pathv[i]));
    }
    globfree(&truths);
    free(pattern);
    expect_floors(&sheet);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cylinder_of_twelve_sides_or_more_shows_no_facets),
        cmocka_unit_test(a_shallow_taper_between_two_shafts_has_both_its_rings),
        cmocka_unit_test(fillets_of_three_rows_or_more_have_their_tangent_edges),
        cmocka_unit_test(a_rounded_box_has_spheres_at_its_corners),
        cmocka_unit_test(a_bent_bead_has_no_lines_along_it),
        cmocka_unit_test(a_ball_knob_has_its_bore),
        cmocka_unit_test(short_cones_of_several_rows_have_their_rings),
        cmocka_unit_test(a_flat_face_with_a_rough_edge_has_no_line_across_it),
        cmocka_unit_test(a_low_pyramid_of_ten_sides_or_fewer_has_all_its_edges),
        cmocka_unit_test(a_part_that_was_saved_double_has_the_same_edges),
        cmocka_unit_test(bores_that_meet_in_a_mitre_are_both_found),
        cmocka_unit_test(a_fine_bore_with_a_cross_hole_is_found),
        cmocka_unit_test(an_egg_and_a_vase_have_no_rings),
        cmocka_unit_test(random_parts_meet_the_floors),
        cmocka_unit_test(real_parts_meet_the_floors),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

/* Badly saved faces, whose outlines can be added up on paper. */
#include "answer.h"
#include "specimen.h"

#include "core/base/tolerance.h"

static const double SCALE = 10;

/* In the mesh's units, as seen from above. Frees the mesh. */
static double feature_length(specimen *mesh) {
    wf_error error;
    wf_bytes input = specimen_text(mesh, false);
    wf_bytes json =
        render_json(input, "view=top scale=10 lines=feature hidden=remove fields=camera,paths", 1,
                    false, &error);
    assert_non_null(json.data);
    answer drawing = read_answer(json);
    double length = drawn_length(&drawing, false) / SCALE;
    free_answer(&drawing);
    free_bytes(json);
    free_bytes(input);
    free_specimen(mesh);
    return length;
}

static specimen specimen_of(const wf_vec3 *points, size_t count) {
    specimen mesh = {};
    for (size_t i = 0; i < count; i++)
        add_vertex(&mesh, points[i]);
    return mesh;
}

/* A square, bent along a diagonal by a little less than a crease. One half is cut in two, and a
 * filler closes the T-junction. Rounding may tilt that any way. */
static void a_filler_makes_no_crease_however_it_is_tilted(void **) {
    const double degree = WF_PI / 180, height = 2e-8;
    for (int tilt = 0; tilt < 360; tilt++) {
        const wf_vec3 points[] = {{-1, 0, 0},
                                  {1, 0, 0},
                                  {0, -1, 0},
                                  {0, 1, tan(28.5 * degree)},
                                  {0, height * cos(tilt * degree), height * sin(tilt * degree)}};
        specimen mesh = specimen_of(points, WF_COUNT_OF(points));
        add_triangle(&mesh, 1, 0, 2);
        add_triangle(&mesh, 0, 4, 3);
        add_triangle(&mesh, 4, 1, 3);
        add_triangle(&mesh, 0, 1, 4);
        assert_near(feature_length(&mesh), 4 * sqrt(2), 1e-4);
    }
}

/* A flat square with both halves cut, and a filler for each. They lie alike, and across it. */
static void two_fillers_do_not_vouch_for_each_other(void **) {
    const wf_vec3 points[] = {{-1, 0, 0}, {1, 0, 0},      {0, -1, 0},
                              {0, 1, 0},  {0.3, 0, 3e-8}, {-0.4, 0, -2e-8}};
    specimen mesh = specimen_of(points, WF_COUNT_OF(points));
    add_triangle(&mesh, 0, 4, 3);
    add_triangle(&mesh, 4, 1, 3);
    add_triangle(&mesh, 0, 1, 4);
    add_triangle(&mesh, 1, 5, 2);
    add_triangle(&mesh, 5, 0, 2);
    add_triangle(&mesh, 1, 0, 5);
    assert_near(feature_length(&mesh), 4 * sqrt(2), 1e-4);
}

/* A flat fan, seen at a slant. A filler's apex is near the hub, and the face beyond its base is so
 * obtuse that a triangle from there to its far corner would be a needle on its side. */
static void a_filler_beside_an_obtuse_face_makes_no_contour(void **) {
    const double slant = 1.3;
    for (int step = 0; step < 40; step++) {
        const wf_vec3 apex = {2e-5 * pow(1.05, step), 0, step % 2 ? 2e-6 : -2e-6};
        const wf_vec3 points[] = {{1, 0, 0},      {0, 1, 0}, {-1, 0.5, 0},
                                  {-1, -0.05, 0}, {0, 0, 0}, apex};
        specimen mesh = {};
        for (const wf_vec3 *p = points; p < points + WF_COUNT_OF(points); p++)
            add_vertex(&mesh, (wf_vec3){p->x, p->y * cos(slant) - p->z * sin(slant),
                                        p->y * sin(slant) + p->z * cos(slant)});
        add_triangle(&mesh, 5, 0, 1);
        add_triangle(&mesh, 4, 5, 1);
        add_triangle(&mesh, 4, 0, 5);
        double border = 0;
        for (size_t i = 0; i < 4; i++) {
            border += wf_flat_distance(mesh.vertices.items[i], mesh.vertices.items[(i + 1) % 4]);
            if (i > 0)
                add_triangle(&mesh, 4, i, (i + 1) % 4);
        }
        assert_near(feature_length(&mesh), border, 1e-4);
    }
}

/* A flat pentagon of two halves that were cut apart. The middle vertex of the left one is on an
 * edge of the right one, and about a hairline from its middle vertex. */
static void a_junction_near_a_corner_folds_no_flap(void **) {
    for (int step = 0; step < 60; step++) {
        const wf_vec3 points[] = {{0, -7, 0},
                                  {5, -7, 0},
                                  {5, 0, 0},
                                  {-2, 7, 0},
                                  {-4, 0, 0},
                                  {0, 0, 0},
                                  {0, -5e-5 * pow(1.035, step), 0}};
        specimen mesh = specimen_of(points, WF_COUNT_OF(points));
        double border = 0;
        for (size_t i = 0; i < 5; i++) {
            add_triangle(&mesh, i, (i + 1) % 5, i < 3 ? 5 : 6);
            border += wf_flat_distance(points[i], points[(i + 1) % 5]);
        }
        assert_near(feature_length(&mesh), border, 1e-4);
    }
}

/* Slivers between a row of vertices and the chord from its first to its last. */
static void add_slivers(specimen *mesh, size_t first, size_t last, uint64_t *seed) {
    if (last < first + 2)
        return;
    size_t apex = first + 1 + random_below(seed, last - first - 1);
    add_triangle(mesh, first, last, apex);
    add_slivers(mesh, first, apex, seed);
    add_slivers(mesh, apex, last, seed);
}

/* The square base of a pyramid, flat or so but for a float's rounding. One half is a fan over a row
 * of vertices that stray to both sides of the diagonal, so some slivers along it are turned over.
 */
static void slivers_that_are_turned_over_draw_no_line(void **) {
    for (uint64_t trial = 0; trial < 1000; trial++) {
        uint64_t seed = trial;
        size_t steps = 2 + random_below(&seed, 5);
        double stray = 2e-4 * pow(0.7, (double)random_below(&seed, 12));
        const wf_vec3 points[] = {{0, -1, 0}, {0, 1, 0}};
        specimen mesh = specimen_of(points, WF_COUNT_OF(points));
        for (size_t i = 0; i <= steps; i++) {
            wf_vec3 off = random_point(&seed, i % steps ? 1 : 0);
            add_vertex(&mesh, (wf_vec3){(2 * (double)i + 0.8 * off.x) / (double)steps - 1,
                                        stray * off.y, trial % 2 ? 2e-7 * off.z : 0});
            if (i > 0)
                add_triangle(&mesh, 1 + i, 2 + i, 1);
        }
        add_triangle(&mesh, 2 + steps, 2, 0);
        const size_t rim[] = {2, 0, 2 + steps, 1}, tip = add_vertex(&mesh, (wf_vec3){0, 0, -1});
        for (size_t i = 0; i < 4; i++)
            add_triangle(&mesh, rim[(i + 1) % 4], rim[i], tip);
        add_slivers(&mesh, 2, 2 + steps, &seed);
        assert_near(feature_length(&mesh), 4 * sqrt(2), 1e-4);
    }
}

/* A needle of a sheet whose two sides are cut differently. It is as narrow as a pleat. */
static void a_narrow_sheet_with_two_sides_keeps_its_length(void **) {
    const wf_vec3 points[] = {{0, 0, 0}, {2, 0, 0}, {2, 3e-4, 0}, {0, 3e-4, 0}};
    specimen mesh = specimen_of(points, WF_COUNT_OF(points));
    add_triangle(&mesh, 0, 1, 2);
    add_triangle(&mesh, 0, 2, 3);
    add_triangle(&mesh, 1, 0, 3);
    add_triangle(&mesh, 1, 3, 2);
    assert_near(feature_length(&mesh), 4 + 6e-4, 1e-4);
}

/* A 1 x 2 sheet lies partly on a 2 x 2 one, with a corner on its diagonal and another on its side.
 * They share one unit of border. */
static void a_doubled_face_costs_an_overlapping_sheet_no_border(void **) {
    const wf_vec3 points[] = {{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0},
                              {1, 1, 0}, {2, 1, 0}, {2, 3, 0}, {1, 3, 0}};
    for (size_t start = 0; start < 3; start++) {
        specimen mesh = specimen_of(points, WF_COUNT_OF(points));
        add_triangle(&mesh, start, (start + 1) % 3, (start + 2) % 3);
        add_triangle(&mesh, 0, 2, 3);
        add_triangle(&mesh, 0, 2, 3);
        add_triangle(&mesh, 4, 5, 7);
        add_triangle(&mesh, 5, 6, 7);
        assert_near(feature_length(&mesh), 8 + 6 - 1, 1e-4);
    }
}

/* A strip of squares, in which each choice of triangles in turn is followed by a copy and by one of
 * no area. Whichever are removed, from the middle or the end, the strip stays whole. */
static void removing_triangles_leaves_the_others_joined(void **) {
    enum { SQUARES = 3, TRIANGLES = 2 * SQUARES, FAR = 300 };
    for (unsigned spoiled = 0; spoiled < 1U << TRIANGLES; spoiled++) {
        specimen mesh = {};
        for (size_t x = 0; x <= FAR + SQUARES; x++) {
            add_vertex(&mesh, (wf_vec3){(double)x, 0, 0});
            add_vertex(&mesh, (wf_vec3){(double)x, 1, 0});
        }
        /* The clean length keeps the change small enough to be relinked in place. */
        for (size_t i = 0; i < 2 * FAR + TRIANGLES; i++) {
            add_triangle(&mesh, i, i + 1, i + 2);
            if (i >= (size_t)2 * FAR && spoiled >> (i - (size_t)2 * FAR) & 1) {
                add_triangle(&mesh, i + 2, i + 1, i);
                add_triangle(&mesh, i, i + 1, i + 1);
            }
        }
        assert_near(feature_length(&mesh), 2 * (FAR + SQUARES + 1), 1e-3);
    }
}

/* A sheet of patches, each cut by itself. It is one unit long, and flat or bent along its length.
 */
typedef struct {
    double width, bend, slant, jitter;
    uint64_t seed;
} sheet;

enum { MOST_CUTS = 3, STATIONS = 24 };

static wf_vec3 point_on(const sheet *own, double u, double v) {
    double turn = own->bend * (u - 0.5), y = own->width * v;
    double x = own->bend ? sin(turn) / own->bend : u, z = own->bend ? cos(turn) / own->bend : 0;
    return (wf_vec3){x, y * cos(own->slant) - z * sin(own->slant),
                     y * sin(own->slant) + z * cos(own->slant)};
}

static size_t add_jittered(specimen *mesh, sheet *own, double u, double v) {
    wf_vec3 jitter = random_point(&own->seed, own->jitter);
    return add_vertex(mesh, wf_add(point_on(own, u, v), jitter));
}

/* Two patches disagree by this much on where they cut the side between them. */
static double random_slide(sheet *own) {
    double hairlines = 0.3 * pow(100, random_between(&own->seed, 0, 1));
    return WF_HAIRLINE * hairlines * ((double)random_below(&own->seed, 3) - 1);
}

/* A fan. Its sides are cut at some of the places that `shared` gives, as its neighbours' are. */
static void add_patch(specimen *mesh, sheet *own, wf_vec3 low, double side, uint64_t shared) {
    static const double U[] = {0, 1, 1, 0, 0}, V[] = {0, 0, 1, 1, 0};
    wf_vec3 off = random_point(&own->seed, 0.45);
    size_t hub =
        add_jittered(mesh, own, low.x + side * (0.5 + off.x), low.y + side * (0.5 + off.y));
    for (int edge = 0; edge < 4; edge++) {
        double du = U[edge + 1] - U[edge], dv = V[edge + 1] - V[edge];
        add_jittered(mesh, own, low.x + side * U[edge], low.y + side * V[edge]);
        for (int i = 0; i < MOST_CUTS; i++) {
            int cut = du + dv > 0 ? i : MOST_CUTS - 1 - i;
            uint64_t seed = shared + (uint64_t)cut;
            double at = side * (cut + random_between(&seed, 0.2, 0.8)) / MOST_CUTS +
                        random_slide(own) / (du ? 1 : own->width);
            if (random_below(&own->seed, 3))
                add_jittered(mesh, own, low.x + (du ? at : side * U[edge]),
                             low.y + (dv ? at : side * V[edge]));
        }
    }
    for (size_t i = hub + 1; i < mesh->vertices.count; i++)
        add_triangle(mesh, hub, i, i + 1 < mesh->vertices.count ? i + 1 : hub + 1);
}

static specimen flat_patches(sheet *own) {
    specimen mesh = {};
    size_t count = 2 + random_below(&own->seed, 3);
    uint64_t shared = random_bits(&own->seed);
    double side = 1 / (double)count;
    for (size_t row = 0; row < count; row++)
        for (size_t column = 0; column < count; column++)
            add_patch(&mesh, own, (wf_vec3){side * (double)column, side * (double)row, 0}, side,
                      shared);
    return mesh;
}

/* It bends so gently that no vertex is a hairline from the other half's edge: slides open a gap of
 * at most 0.4 of one, and jitter of 0.6. */
static specimen bent_halves(sheet *own) {
    specimen mesh = {};
    own->bend = random_between(&own->seed, 0.1, 0.3);
    for (int half = 0; half < 2; half++) {
        for (int i = 0; i <= STATIONS; i++) {
            double u = (double)i / STATIONS + (i % STATIONS ? random_slide(own) : 0);
            size_t low = add_jittered(&mesh, own, u, 0.5 * half);
            add_jittered(&mesh, own, u, 0.5 * half + 0.5);
            if (i > 0) {
                add_triangle(&mesh, low - 2, low, low + 1);
                add_triangle(&mesh, low - 2, low + 1, low - 1);
            }
        }
    }
    return mesh;
}

static double border_of(const sheet *own) {
    double length = 2 * own->width * cos(own->slant);
    for (int i = 0; i < STATIONS; i++)
        length += 2 * wf_flat_distance(point_on(own, (double)i / STATIONS, 0),
                                       point_on(own, (double)(i + 1) / STATIONS, 0));
    return length;
}

typedef specimen sheet_maker(sheet *own);

static bool shows_only_its_border(sheet_maker *make, size_t scene) {
    const double jitters[] = {0, 0.004, 0.03, 0.17, 0.17}; /* in hairlines, along each axis */
    sheet own = {.width = scene % 2 ? 1 : 0.02,
                 .jitter = WF_HAIRLINE * jitters[scene % WF_COUNT_OF(jitters)],
                 .seed = scene};
    own.slant = random_between(&own.seed, 0, 0.9);
    specimen mesh = make(&own);
    double excess = feature_length(&mesh) - border_of(&own);
    if (fabs(excess) > 5e-4)
        print_message("sheet %zu: %g too long\n", scene, excess);
    return fabs(excess) <= 5e-4;
}

static void check_sheets(sheet_maker *make) {
    enum { SCENES = 400 };
    size_t faults = 0, first = setting("SEED", 1);
    for (size_t scene = first; scene < first + SCENES * setting("EFFORT", 1); scene++)
        faults += !shows_only_its_border(make, scene);
    assert_int_equal(faults, 0);
}

static void flat_patches_show_only_their_border(void **) {
    check_sheets(flat_patches);
}

static void bent_halves_show_only_their_border(void **) {
    check_sheets(bent_halves);
}

/* Joining this one leaves a sliver that stands across the sheet, between two of its facets. */
static void a_sliver_in_a_closed_crack_makes_no_seam(void **) {
    assert_true(shows_only_its_border(bent_halves, 8858));
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_filler_makes_no_crease_however_it_is_tilted),
        cmocka_unit_test(a_filler_beside_an_obtuse_face_makes_no_contour),
        cmocka_unit_test(a_junction_near_a_corner_folds_no_flap),
        cmocka_unit_test(slivers_that_are_turned_over_draw_no_line),
        cmocka_unit_test(a_narrow_sheet_with_two_sides_keeps_its_length),
        cmocka_unit_test(two_fillers_do_not_vouch_for_each_other),
        cmocka_unit_test(a_doubled_face_costs_an_overlapping_sheet_no_border),
        cmocka_unit_test(removing_triangles_leaves_the_others_joined),
        cmocka_unit_test(flat_patches_show_only_their_border),
        cmocka_unit_test(bent_halves_show_only_their_border),
        cmocka_unit_test(a_sliver_in_a_closed_crack_makes_no_seam),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

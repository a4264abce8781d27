/* Chords back into arcs, checked against the circles that they were cut from. */
#include "core/base/vector.h"
#include "core/write/arcs.h"
#include "support.h"

typedef struct {
    wf_context *context;
    wf_sheet sheet;
    wf_paths paths;
} trial;

static wf_circle add_circle(trial *test, wf_vec2 center, double radius, size_t facets) {
    wf_circle circle = {center, radius, radius * (1 - cos(WF_PI / (double)facets))};
    assert_true(WF_PUSH(test->context, &test->sheet.circles, circle));
    return circle;
}

static wf_vec3 on_circle(wf_circle circle, double angle) {
    return (wf_vec3){circle.center.x + circle.radius * cos(angle),
                     circle.center.y + circle.radius * sin(angle), 0};
}

static void add_point(trial *test, wf_vec3 point) {
    assert_true((test->paths.steps.count ? wf_line_to : wf_move_to)(test->context, &test->paths,
                                                                    point.x, point.y));
}

static wf_contour find(trial *test) {
    wf_arc_finder finder;
    assert_true(wf_arc_finder_init(test->context, &test->sheet, &finder));
    const wf_contour *contour =
        wf_find_arcs(test->context, &finder, &test->paths, 0, test->paths.steps.count);
    assert_non_null(contour);
    return *contour;
}

/* Checks that each arc has that radius, and adds up their angles. */
static double angle_of(wf_contour contour, double radius) {
    double total = 0;
    for (size_t i = 0; i < contour.corners.count; i++) {
        wf_corner from = contour.corners.items[i];
        wf_vec2 to = contour.corners.items[(i + 1) % contour.corners.count].point;
        double angle = 4 * atan(from.bulge);
        if (angle != 0)
            assert_near(hypot(to.x - from.point.x, to.y - from.point.y) / 2 / fabs(sin(angle / 2)),
                        radius, 1e-3 * radius);
        total += angle;
    }
    return total;
}

/* One circle among many, with a neighbour round the same centre. */
static wf_circle random_circles(trial *test, uint64_t *seed, size_t facets) {
    wf_circle last = {};
    for (size_t count = 1 + random_below(seed, 60); count > 0; count--)
        last =
            add_circle(test, (wf_vec2){random_between(seed, 0, 300), random_between(seed, 0, 200)},
                       random_between(seed, 0.5, 40), facets);
    add_circle(test, last.center, 1.02 * last.radius, facets);
    return last;
}

static void an_open_arc_may_end_within_a_chord(void **state) {
    for (uint64_t run = 0, seed = 1; run < 400; run++) {
        trial test = {.context = *state};
        size_t facets = 10 + random_below(&seed, 90), count = 3 + random_below(&seed, facets - 3);
        wf_circle circle = random_circles(&test, &seed, facets);
        double start = random_between(&seed, 0, 7);
        double step = (run % 2 ? 2 : -2) * WF_PI / (double)facets;
        for (size_t i = 0; i <= count; i++) {
            wf_vec3 point = on_circle(circle, start + step * (double)i);
            add_point(&test, i ? point : wf_lerp(point, on_circle(circle, start + step), 0.5));
        }
        wf_contour contour = find(&test);
        assert_false(contour.closed);
        assert_in_range(contour.corners.count, 2, 3);
        assert_near(angle_of(contour, circle.radius), step * ((double)count - 0.5), 1e-3);
    }
}

static void a_ring_is_a_circle_unless_it_has_a_flat(void **state) {
    for (uint64_t run = 0, seed = 2; run < 400; run++) {
        trial test = {.context = *state};
        size_t facets = 10 + random_below(&seed, 50), skipped = run % 2 * (1 + run % 3);
        size_t corners = facets - skipped, first = random_below(&seed, corners);
        wf_circle circle = random_circles(&test, &seed, facets);
        double step = 2 * WF_PI / (double)facets;
        for (size_t i = 0; i <= corners; i++)
            add_point(&test, on_circle(circle, step * (double)((first + i) % corners)));
        wf_contour contour = find(&test);
        assert_true(contour.closed);
        if (skipped) {
            assert_null(contour.circle);
            assert_in_range(contour.corners.count, 2, 3);
            assert_near(angle_of(contour, circle.radius), step * (double)(corners - 1), 1e-9);
        } else {
            assert_non_null(contour.circle);
            assert_near(contour.circle->radius, circle.radius, 0);
        }
    }
}

static void a_hexagon_in_a_circle_keeps_its_sides(void **state) {
    trial test = {.context = *state};
    wf_circle circle = add_circle(&test, (wf_vec2){50, 50}, 10, 12);
    for (int i = 0; i <= 6; i++)
        add_point(&test, on_circle(circle, i % 6 * WF_PI / 3));
    wf_contour contour = find(&test);
    assert_int_equal(contour.corners.count, 6);
    assert_near(angle_of(contour, 10), 0, 0);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_open_arc_may_end_within_a_chord),
        cmocka_unit_test(a_ring_is_a_circle_unless_it_has_a_flat),
        cmocka_unit_test(a_hexagon_in_a_circle_keeps_its_sides),
    };
    return cmocka_run_group_tests(tests, make_context, free_context);
}

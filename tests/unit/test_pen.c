/* Dashes, and the order of paths for a plotter. */
#include "core/base/vector.h"
#include "core/paths/pen.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    wf_context *context;
    wf_points points;
    wf_paths paths;
    size_t reports; /* of progress: a measure of work that no clock disturbs */
    size_t cancel_at;
} sheet;

static bool count_report(void *user, wf_stage) {
    sheet *paper = user;
    return ++paper->reports != paper->cancel_at;
}

static void open_sheet(sheet *paper, size_t max_memory) {
    wf_settings settings = wf_settings_default();
    settings.max_memory = max_memory;
    settings.progress = count_report;
    settings.user = paper;
    *paper = (sheet){.context = wf_context_create(&settings)};
}

static void add_step(sheet *paper, double x, double y, uint32_t flag) {
    assert_true(WF_PUSH(paper->context, &paper->paths.steps, (uint32_t)paper->points.count | flag));
    assert_true(WF_PUSH(paper->context, &paper->points, (wf_vec3){x, y, 0}));
    paper->paths.points = paper->points.items;
    paper->paths.point_count = paper->points.count;
}

static void add_line(sheet *paper, double x0, double y0, double x1, double y1) {
    add_step(paper, x0, y0, WF_PATH_START);
    add_step(paper, x1, y1, 0);
}

/* Returns the path's length. */
static double add_random_path(sheet *paper, uint64_t *seed, bool closed) {
    wf_vec3 start = {random_between(seed, 0, 100), random_between(seed, 0, 100), 0}, at = start;
    double length = 0;
    add_step(paper, at.x, at.y, WF_PATH_START);
    for (size_t left = 1 + 2 * (size_t)closed + random_below(seed, 5); left > 0; left--) {
        wf_vec3 next = {at.x + random_between(seed, -9, 9), at.y + random_between(seed, -9, 9), 0};
        next = closed && left == 1 ? start : next;
        length += wf_flat_distance(at, next);
        at = next;
        add_step(paper, at.x, at.y, 0);
    }
    return length;
}

static double travel(const wf_paths *paths, bool pen_up) {
    double length = 0;
    wf_vec3 pen = {};
    for (size_t step = 0; step < paths->steps.count; step++) {
        if (wf_starts_path(paths, step) == pen_up)
            length += wf_flat_distance(pen, wf_path_point(paths, step));
        pen = wf_path_point(paths, step);
    }
    return length;
}

static wf_dashes hidden_pattern(double stroke_width) {
    return (wf_dashes){4 * stroke_width, 4 * stroke_width, false};
}

static void dashes_run_round_corners_and_restart_with_each_path(void **) {
    sheet paper;
    open_sheet(&paper, SIZE_MAX);
    add_line(&paper, 0, 0, 5, 0);
    add_step(&paper, 5, 5, 0);
    add_step(&paper, 8, 5, 0);
    add_line(&paper, 0, 9, 4, 9); /* ends just where a second dash would begin */
    assert_true(wf_paths_dash(paper.context, &paper.paths, hidden_pattern(0.5)));
    /* With dashes and gaps of 2; the third number says whether the point starts a dash. */
    const double wanted[][3] = {{0, 0, 1}, {2, 0, 0}, {4, 0, 1}, {5, 0, 0}, {5, 1, 0}, {5, 3, 1},
                                {5, 5, 0}, {7, 5, 1}, {8, 5, 0}, {0, 9, 1}, {2, 9, 0}};
    assert_int_equal(paper.paths.steps.count, WF_COUNT_OF(wanted));
    for (size_t step = 0; step < WF_COUNT_OF(wanted); step++) {
        assert_near(wf_path_point(&paper.paths, step).x, wanted[step][0], 1e-12);
        assert_near(wf_path_point(&paper.paths, step).y, wanted[step][1], 1e-12);
        assert_int_equal(wf_starts_path(&paper.paths, step), wanted[step][2]);
    }
    wf_context_destroy(paper.context);
}

static void dashes_have_the_length_that_the_pattern_gives(void **) {
    for (uint64_t round = 0, seed = 1; round < 200; round++) {
        sheet paper;
        open_sheet(&paper, SIZE_MAX);
        double width = exp(random_between(&seed, -4, 3)), wanted = 0;
        double dash = 4 * width, period = 8 * width;
        for (int i = 0; i < 10; i++) {
            double length = add_random_path(&paper, &seed, i % 2);
            wanted += floor(length / period) * dash + wf_min(fmod(length, period), dash);
        }
        assert_true(wf_paths_dash(paper.context, &paper.paths, hidden_pattern(width)));
        assert_near(travel(&paper.paths, false), wanted, 1e-7);
        wf_context_destroy(paper.context);
    }
}

static void too_many_dashes_are_refused_or_can_be_cancelled(void **) {
    const struct {
        double width;
        size_t max_memory, cancel_at;
        wf_status status;
    } cases[] = {{1e-300, SIZE_MAX, 0, WF_ERROR_LIMIT},
                 {1e-4, 1 << 20, 0, WF_ERROR_LIMIT},
                 {1e-4, SIZE_MAX, 1, WF_ERROR_CANCELLED}};
    for (size_t i = 0; i < WF_COUNT_OF(cases); i++) {
        sheet paper;
        open_sheet(&paper, cases[i].max_memory);
        paper.cancel_at = cases[i].cancel_at;
        add_line(&paper, 0, 0, 100, 0);
        assert_false(wf_paths_dash(paper.context, &paper.paths, hidden_pattern(cases[i].width)));
        assert_int_equal(paper.context->error.status, cases[i].status);
        assert_int_equal(paper.reports, cases[i].cancel_at);
        wf_context_destroy(paper.context);
    }
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* A number for each step that tells its segment, whichever way it runs; sorted. */
static double *segment_marks(sheet *paper) {
    const wf_paths *paths = &paper->paths;
    double *marks = WF_NEW_ZEROED(paper->context, double, paths->steps.count);
    for (size_t step = 0; step < paths->steps.count; step++)
        if (!wf_starts_path(paths, step))
            marks[step] = wf_dot(wf_path_point(paths, step - 1), wf_path_point(paths, step));
    qsort(marks, paths->steps.count, sizeof *marks, by_value);
    return marks;
}

static void ordering_keeps_every_segment(void **) {
    for (uint64_t count = 0, seed = 2; count < 150; count++) {
        sheet paper;
        open_sheet(&paper, SIZE_MAX);
        for (size_t i = 0; i < count; i++)
            add_random_path(&paper, &seed, random_below(&seed, 3) == 0);
        size_t steps = paper.paths.steps.count;
        const double *before = segment_marks(&paper);
        assert_true(wf_paths_order(paper.context, &paper.paths));
        assert_int_equal(paper.paths.steps.count, steps);
        assert_memory_equal(segment_marks(&paper), before, steps * sizeof *before);
        wf_context_destroy(paper.context);
    }
}

static void paths_are_reversed_and_loops_entered_where_nearest(void **) {
    sheet paper;
    open_sheet(&paper, SIZE_MAX);
    add_line(&paper, 30, 9, 20, 9);
    add_step(&paper, 20, 0, 0);
    add_step(&paper, 30, 9, 0);
    add_line(&paper, 18, 0, 10, 0);
    add_line(&paper, 9, 0, 1, 0);
    assert_true(wf_paths_order(paper.context, &paper.paths));
    assert_near(travel(&paper.paths, true), 1 + 1 + 2, 1e-12);
    wf_context_destroy(paper.context);
}

typedef enum { SAME_LINE, SPOKES, CLUSTERS, LAYOUT_COUNT } layout;

static size_t work_to_order(layout kind, size_t count) {
    sheet paper;
    open_sheet(&paper, SIZE_MAX);
    uint64_t seed = 3;
    for (size_t i = 0; i < count; i++) {
        double angle = random_between(&seed, 0, 2 * WF_PI);
        double reach = kind == CLUSTERS ? exp(random_between(&seed, -30, 4)) : 50;
        if (kind == SAME_LINE)
            add_line(&paper, 1, 1, 2, 2);
        else
            add_line(&paper, 60, 60, 60 + reach * cos(angle), 60 + reach * sin(angle));
    }
    assert_true(wf_paths_order(paper.context, &paper.paths));
    wf_context_destroy(paper.context);
    return paper.reports;
}

static void ordering_is_near_linear_when_ends_coincide_or_cluster(void **) {
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++)
        assert_in_range(work_to_order(kind, 80000), 1, 14 * (work_to_order(kind, 8000) + 1));
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dashes_run_round_corners_and_restart_with_each_path),
        cmocka_unit_test(dashes_have_the_length_that_the_pattern_gives),
        cmocka_unit_test(too_many_dashes_are_refused_or_can_be_cancelled),
        cmocka_unit_test(ordering_keeps_every_segment),
        cmocka_unit_test(paths_are_reversed_and_loops_entered_where_nearest),
        cmocka_unit_test(ordering_is_near_linear_when_ends_coincide_or_cluster),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

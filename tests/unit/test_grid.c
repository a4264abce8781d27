/* The grids that rule things out, against points scattered over each triangle. They may err on one
 * side only, and not by much. */
#include "support.h"

#include "core/spatial/hi_z.h"

enum { SIDE = 200, POINTS = 300 };

static const wf_box CANVAS = {{0, 0, 0}, {SIDE, SIDE, 0}};
static const double CELLS_PER_UNIT = 0.7;

typedef struct {
    wf_vec3 corners[3];
} shape;

static wf_vec3 random_step(uint64_t *seed, double size) {
    double x = random_between(seed, -size, size), y = random_between(seed, -size, size);
    return (wf_vec3){x, y, random_between(seed, -size, size)};
}

/* Of every size, partly off the canvas: plain ones, slivers, lines, and those with a level side. */
static shape random_shape(uint64_t *seed) {
    shape own;
    double size = pow(10, random_between(seed, -1, 2.3));
    own.corners[0] = wf_add(wf_box_middle(CANVAS), random_step(seed, 0.55 * SIDE));
    own.corners[1] = wf_add(own.corners[0], random_step(seed, size));
    const double widths[] = {size, size, 1e-3, 0};
    own.corners[2] = wf_add(own.corners[1], random_step(seed, widths[random_below(seed, 4)]));
    if (random_below(seed, 5) == 0)
        own.corners[0].y = own.corners[1].y;
    return own;
}

static wf_triangle triangle_of(const shape *own) {
    return (wf_triangle){&own->corners[0], &own->corners[1], &own->corners[2]};
}

/* Often on a side or at a corner. False if it is off the canvas. */
static bool random_point_on(const shape *own, uint64_t *seed, wf_vec3 *point) {
    double along = wf_clamp(random_between(seed, -0.2, 1.2), 0, 1);
    *point = wf_lerp(wf_lerp(own->corners[0], own->corners[1], along), own->corners[2],
                     wf_clamp(random_between(seed, -0.2, 1.2), 0, 1));
    return wf_min(point->x, point->y) >= 0 && wf_max(point->x, point->y) <= SIDE;
}

static float *cell_under(const wf_grid *grid, wf_vec3 point) {
    return wf_grid_at(grid, (int)((point.x - grid->origin.x) * CELLS_PER_UNIT),
                      (int)((point.y - grid->origin.y) * CELLS_PER_UNIT));
}

static void a_lowered_cell_is_no_nearer_than_the_triangle(void **state) {
    wf_hi_z pyramid;
    assert_true(wf_hi_z_begin(*state, &pyramid, CANVAS, CELLS_PER_UNIT, INFINITY));
    const wf_grid *grid = pyramid.levels;
    uint64_t seed = 1;
    for (int round = 0; round < 1000; round++) {
        shape own = random_shape(&seed);
        wf_grid_fill(grid, INFINITY);
        wf_grid_lower(grid, triangle_of(&own));
        double farthest = wf_box_around(own.corners[0], own.corners[1], own.corners[2]).low.z;
        wf_vec3 point;
        for (int i = 0; i < POINTS; i++) {
            if (!random_point_on(&own, &seed, &point))
                continue;
            assert_true(*cell_under(grid, point) <= (float)point.z);
            assert_true(*cell_under(grid, point) >= (float)farthest);
        }
    }
}

/* One cell alone is open, down to a point of the triangle or to just in front of all of it. */
static void a_triangle_reaches_a_cell_behind_any_of_its_points(void **state) {
    wf_hi_z pyramid;
    assert_true(wf_hi_z_begin(*state, &pyramid, CANVAS, CELLS_PER_UNIT, INFINITY));
    uint64_t seed = 2;
    for (int round = 0; round < 3000; round++) {
        shape own = random_shape(&seed);
        wf_vec3 point;
        if (!random_point_on(&own, &seed, &point))
            continue;
        bool behind = round % 4 != 0;
        double nearest = wf_box_around(own.corners[0], own.corners[1], own.corners[2]).high.z;
        float *cell = cell_under(pyramid.levels, point);
        *cell = (float)(behind ? point.z - 1e-9 : nearest + 1e-3);
        wf_hi_z_finish(&pyramid);
        assert_int_equal(wf_hi_z_reaches(&pyramid, triangle_of(&own)), behind);
        for (int finer = 1; finer <= 4; finer++)
            assert_int_equal(wf_hi_z_reaches_closely(&pyramid, triangle_of(&own), finer), behind);
        *cell = INFINITY;
    }
}

static void a_slanting_sliver_does_not_reach_the_far_corner_of_its_box(void **state) {
    wf_hi_z pyramid;
    assert_true(wf_hi_z_begin(*state, &pyramid, CANVAS, CELLS_PER_UNIT, INFINITY));
    *cell_under(pyramid.levels, (wf_vec3){150, 50, 0}) = -1;
    wf_hi_z_finish(&pyramid);
    shape sliver = {.corners = {{20, 20, 0}, {180, 180, 0}, {180, 181, 0}}};
    assert_true(wf_hi_z_reaches(&pyramid, triangle_of(&sliver)));
    assert_false(wf_hi_z_reaches_closely(&pyramid, triangle_of(&sliver), 2));
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lowered_cell_is_no_nearer_than_the_triangle),
        cmocka_unit_test(a_triangle_reaches_a_cell_behind_any_of_its_points),
        cmocka_unit_test(a_slanting_sliver_does_not_reach_the_far_corner_of_its_box),
    };
    return cmocka_run_group_tests(tests, make_context, free_context);
}

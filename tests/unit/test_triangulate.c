/* Triangles must cover their polygon: by area, and point by point against the even-odd rule. */
#include "core/surface/triangulate.h"
#include "specimen.h"

#include <stdlib.h>
#include <string.h>

typedef LIST(wf_vec2) polygon;

enum { MAY_HAVE_EMPTY = 0, EVERY_AREA_POSITIVE = 1, ANY_SHAPE = 2 };

static double area_of(wf_vec2 a, wf_vec2 b, wf_vec2 c) {
    return ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
}

static bool contains(const wf_vec2 *points, size_t count, wf_vec2 at) {
    bool inside = false;
    for (size_t i = 0; i < count; i++) {
        wf_vec2 a = points[i], b = points[(i + 1) % count];
        if ((a.y > at.y) != (b.y > at.y))
            inside ^= at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return inside;
}

static bool count_report(void *user, wf_stage) {
    ++*(size_t *)user;
    return true;
}

/* Puts the polygon into space, in a plane of two axes or, for an odd seed, in any plane. */
static wf_mesh place(wf_context *context, const polygon *shape, uint64_t seed) {
    wf_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}, {1, 0, 0}}, origin = {0, 0, 0};
    wf_vec3 u = axes[seed / 2 % 3], v = axes[seed / 2 % 3 + 1];
    if (seed % 2) {
        u = wf_unit(random_point(&seed, 1));
        v = wf_unit(wf_cross(u, random_point(&seed, 1)));
        origin = random_point(&seed, 100);
    }
    wf_mesh mesh = {};
    size_t first = random_below(&seed, shape->count);
    for (size_t i = 0; i < shape->count; i++) {
        wf_vec2 at = shape->items[i];
        wf_vec3 point = wf_add(origin, wf_add(wf_scale(u, at.x), wf_scale(v, at.y)));
        assert_true(WF_PUSH(context, &mesh.vertices, point));
        assert_true(WF_PUSH(context, &mesh.corners, (uint32_t)((first + i) % shape->count)));
    }
    assert_true(wf_mesh_end_face(context, &mesh, shape->count));
    return mesh;
}

static void check_cover(const polygon *shape, const uint32_t *triangles, int kind, uint64_t seed) {
    const wf_vec2 *points = shape->items;
    size_t count = shape->count;
    double whole = 0, sum = 0;
    for (size_t i = 2; i < count; i++)
        whole += area_of(points[0], points[i - 1], points[i]);
    for (const uint32_t *t = triangles; t < triangles + 3 * (count - 2); t += 3) {
        double area = area_of(points[t[0]], points[t[1]], points[t[2]]);
        if (kind == EVERY_AREA_POSITIVE ? area <= 0 : area < -1e-12 * whole)
            fail_msg("seed %lu: a triangle of a %zu-gon has the area %g", seed, count, area);
        sum += fabs(area);
    }
    assert_near(sum, whole, 1e-9 * whole);
    for (int sample = 0; sample < (count < 1000 ? 20 : 3); sample++) {
        wf_vec2 near = points[random_below(&seed, count)];
        wf_vec2 at = {near.x + random_between(&seed, -1, 1), near.y + random_between(&seed, -1, 1)};
        size_t covers = 0;
        for (const uint32_t *t = triangles; t < triangles + 3 * (count - 2); t += 3)
            covers += contains((wf_vec2[]){points[t[0]], points[t[1]], points[t[2]]}, 3, at);
        assert_int_equal(covers, contains(points, count, at));
    }
}

typedef struct {
    size_t reports;    /* of progress, which measure the work done */
    double perimeters; /* of all the triangles */
} effort;

/* Checks an anticlockwise polygon, and frees it. */
static effort check(polygon shape, int kind, uint64_t seed) {
    effort spent = {};
    wf_settings settings = wf_settings_default();
    settings.progress = count_report;
    settings.user = &spent.reports;
    wf_context *context = wf_context_create(&settings);
    wf_mesh mesh = place(context, &shape, seed);
    size_t size = 3 * (shape.count - 2);
    uint32_t *triangles = wf_allocate_filled(context, size, sizeof *triangles, 0xFF);
    bool *used = WF_NEW_ZEROED(context, bool, shape.count);
    assert_true(wf_triangulate(context, &mesh, triangles));
    for (size_t i = 0; i < size; i++) {
        uint32_t from = triangles[i], to = triangles[i % 3 == 2 ? i - 2 : i + 1];
        assert_true(from < shape.count && to < shape.count && from != to);
        used[from] = true;
        spent.perimeters += wf_length(wf_sub(mesh.vertices.items[from], mesh.vertices.items[to]));
    }
    assert_null(memchr(used, false, shape.count));
    if (kind != ANY_SHAPE)
        check_cover(&shape, triangles, kind, seed);
    wf_context_destroy(context);
    free(shape.items);
    return spent;
}

static polygon polygon_of(const wf_vec2 *points, size_t count) {
    polygon shape = {};
    for (size_t i = 0; i < count; i++)
        PUSH(shape, points[i]);
    return shape;
}

static wf_vec2 polar(double radius, double angle) {
    return (wf_vec2){radius * cos(angle), radius * sin(angle)};
}

static polygon star(size_t count, double least_radius, uint64_t seed) {
    polygon shape = {};
    for (size_t i = 0; i < count; i++)
        PUSH(shape,
             polar(random_between(&seed, least_radius, 10), 2 * WF_PI * (double)i / (double)count));
    return shape;
}

static polygon circle(size_t count) {
    return star(count, 10, 0);
}

static polygon ragged_circle(size_t count) {
    return star(count, 10 - 300 / (double)count, 0);
}

static polygon comb(size_t count) {
    polygon shape = {};
    size_t teeth = count / 4;
    PUSH(shape, (wf_vec2){2 * (double)teeth, -1});
    for (size_t i = teeth; i > 0; i--)
        for (size_t k = 0; k < 4; k++)
            PUSH(shape, (wf_vec2){2 * (double)i - (k > 1), k == 1 || k == 2 ? 1000 : 0});
    PUSH(shape, (wf_vec2){1, -1});
    return shape;
}

static polygon spiral(size_t count) {
    polygon shape = {};
    for (size_t i = 0; i < count; i++) {
        bool outwards = i < count / 2;
        double angle = sqrt((double)(outwards ? i : count - 1 - i) + 100);
        PUSH(shape, polar(angle + (outwards ? 3 : 0), angle));
    }
    return shape;
}

/* Each row of diamond holes is threaded on one bridge from the left side. */
static polygon plate(size_t count) {
    polygon shape = {};
    int side = (int)sqrt((double)count / 6);
    PUSH(shape, (wf_vec2){0, 0});
    PUSH(shape, (wf_vec2){4 * side, 0});
    PUSH(shape, (wf_vec2){4 * side, 4 * side});
    PUSH(shape, (wf_vec2){0, 4 * side});
    for (int y = 4 * side - 2; y > 0; y -= 4) {
        PUSH(shape, (wf_vec2){0, y});
        for (int x = 1; x < 4 * side - 1; x++)
            if (x % 4)
                PUSH(shape, (wf_vec2){x, y + (x % 2 == 0)});
        for (int x = 4 * side - 1; x > 0; x--)
            if (x % 4)
                PUSH(shape, (wf_vec2){x, y - (x % 2 == 0)});
        PUSH(shape, (wf_vec2){0, y});
    }
    return shape;
}

enum { GRID = 9 };

typedef struct {
    bool filled[GRID + 2][GRID + 2];
    bool doors[GRID + 2][GRID + 2][4]; /* between cells: east, north, west and south */
} maze;

static const int STEP_X[] = {1, 0, -1, 0}, STEP_Y[] = {0, 1, 0, -1};

/* Walks round a random tree of cells. Its outline is full of points in line, and touches itself
 * at corners and along walls; with `apart`, only at corners. */
static polygon maze_outline(uint64_t seed, bool apart) {
    maze plan = {};
    plan.filled[1][1] = true;
    for (size_t tries = random_below(&seed, 3000); tries > 0; tries--) {
        size_t x = 1 + random_below(&seed, GRID), y = 1 + random_below(&seed, GRID);
        size_t way = random_below(&seed, 4), neighbours = 0;
        for (size_t k = 0; k < 4; k++)
            neighbours += plan.filled[(int)x + STEP_X[k]][(int)y + STEP_Y[k]];
        int from_x = (int)x + STEP_X[way], from_y = (int)y + STEP_Y[way];
        if (!plan.filled[x][y] && plan.filled[from_x][from_y] && !(apart && neighbours > 1))
            plan.filled[x][y] = plan.doors[x][y][way] = plan.doors[from_x][from_y][way ^ 2] = true;
    }
    polygon shape = {};
    int x = 1, y = 1, wall = 3;
    do {
        if (plan.doors[x][y][wall]) {
            x += STEP_X[wall];
            y += STEP_Y[wall];
            wall = (wall + 3) % 4;
        } else {
            PUSH(shape, (wf_vec2){x + (wall == 0 || wall == 1), y + (wall == 1 || wall == 2)});
            wall = (wall + 1) % 4;
        }
    } while (x != 1 || y != 1 || wall != 3);
    return shape;
}

static void concave_quads_and_points_in_line(void **) {
    const wf_vec2 dart[] = {{0, 0}, {9, -1}, {8, 0}, {9, 1}};
    const wf_vec2 spire[] = {{0, 0}, {1, 0}, {2, 0}, {1, 50}};
    const wf_vec2 fine_spire[] = {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {3, 25}, {2, 50}};
    for (uint64_t seed = 0; seed < 100; seed++) {
        check(polygon_of(dart, WF_COUNT_OF(dart)), EVERY_AREA_POSITIVE, seed);
        check(polygon_of(spire, WF_COUNT_OF(spire)), EVERY_AREA_POSITIVE, seed);
        check(polygon_of(fine_spire, WF_COUNT_OF(fine_spire)), EVERY_AREA_POSITIVE, seed);
    }
}

static void stars_and_circles(void **) {
    for (uint64_t seed = 0; seed < 600; seed++) {
        check(star(3 + seed % 97, 0.5, seed), EVERY_AREA_POSITIVE, seed);
        check(circle(3 + seed % 67), EVERY_AREA_POSITIVE, seed);
    }
}

static void outlines_that_touch_themselves(void **) {
    const wf_vec2 bent_bridge[] = {{0, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 0}, {1, 3},
                                   {4, 4}, {4, 6}, {6, 4}, {4, 4}, {1, 3}};
    const wf_vec2 notch_on_corner[] = {{0, 0}, {9, 0}, {9, 8}, {0, 0}, {8, 9}, {0, 9}};
    const wf_vec2 notch_on_side[] = {{0, 0}, {8, 0}, {8, 9}, {5, 9}, {4, 0}, {3, 9}, {0, 9}};
    for (uint64_t seed = 0; seed < 1000; seed++) {
        check(maze_outline(seed, true), EVERY_AREA_POSITIVE, seed);
        check(maze_outline(seed, false), MAY_HAVE_EMPTY, seed);
        check(plate(6 + seed % 150), EVERY_AREA_POSITIVE, seed);
        check(polygon_of(bent_bridge, WF_COUNT_OF(bent_bridge)), EVERY_AREA_POSITIVE, seed);
        check(polygon_of(notch_on_corner, WF_COUNT_OF(notch_on_corner)), MAY_HAVE_EMPTY, seed);
        check(polygon_of(notch_on_side, WF_COUNT_OF(notch_on_side)), MAY_HAVE_EMPTY, seed);
    }
}

static void repeated_points(void **) {
    for (uint64_t seed = 0; seed < 1000; seed++) {
        polygon plain = seed % 3 ? maze_outline(seed, seed % 3 == 1) : star(3 + seed % 20, 1, seed);
        polygon shape = {};
        uint64_t random = seed;
        for (size_t i = 0; i < plain.count; i += random_below(&random, 3) > 0)
            PUSH(shape, plain.items[i]);
        free(plain.items);
        check(shape, MAY_HAVE_EMPTY, seed);
    }
}

static void tangles_still_give_every_triangle(void **) {
    for (uint64_t seed = 0; seed < 1000; seed++) {
        polygon shape = {};
        uint64_t random = seed;
        size_t width = 1 + seed % 7, height = 1 + seed % 5;
        for (size_t i = 0; i < 4 + seed % 60; i++)
            PUSH(shape, (wf_vec2){(double)random_below(&random, width),
                                  (double)random_below(&random, height)});
        check(shape, ANY_SHAPE, seed);
    }
}

/* Seen along z, as its normal is, this is a simple L, however its corners rise and fall. */
static void a_warped_polygon_is_cut_as_seen_along_its_normal(void **) {
    wf_vec2 outline[] = {{0, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 4}, {0, 4}};
    const double heights[] = {-2.25, 0, 0, -3, 0, 0};
    wf_vec3 vertices[6];
    uint32_t corners[6], end = 6, triangles[12];
    for (uint32_t i = 0; i < 6; i++) {
        vertices[i] = (wf_vec3){outline[i].x, outline[i].y, heights[i]};
        corners[i] = i;
    }
    wf_mesh mesh = {{vertices, 6, 6}, {corners, 6, 6}, .face_ends = {&end, 1, 1}};
    wf_context *context = wf_context_create(nullptr);
    assert_true(wf_triangulate(context, &mesh, triangles));
    check_cover(&(polygon){outline, 6}, triangles, EVERY_AREA_POSITIVE, 0);
    wf_context_destroy(context);
}

static void work_grows_with_the_corners(void **) {
    polygon (*const makers[])(size_t) = {ragged_circle, comb, spiral, plate};
    for (size_t i = 0; i < WF_COUNT_OF(makers); i++)
        for (uint64_t seed = 0; seed < 2; seed++) {
            size_t few = check(makers[i](10000), EVERY_AREA_POSITIVE, seed).reports;
            size_t many = check(makers[i](100000), EVERY_AREA_POSITIVE, seed).reports;
            assert_in_range(many, few, 14 * (few + 1));
        }
}

/* A fan's perimeters would come to about n diameters; halving rounds give log n circumferences. */
static void diagonals_are_short(void **) {
    enum { COUNT = 1 << 14, ROUNDS = 14 };
    double circumference = 20 * WF_PI;
    assert_true(check(circle(COUNT), EVERY_AREA_POSITIVE, 0).perimeters <
                2 * ROUNDS * circumference);
    assert_true(check(ragged_circle(COUNT), EVERY_AREA_POSITIVE, 0).perimeters <
                6 * ROUNDS * circumference);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(concave_quads_and_points_in_line),
        cmocka_unit_test(stars_and_circles),
        cmocka_unit_test(outlines_that_touch_themselves),
        cmocka_unit_test(repeated_points),
        cmocka_unit_test(tangles_still_give_every_triangle),
        cmocka_unit_test(a_warped_polygon_is_cut_as_seen_along_its_normal),
        cmocka_unit_test(work_grows_with_the_corners),
        cmocka_unit_test(diagonals_are_short),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

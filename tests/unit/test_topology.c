/* Welding, linking, searching and chaining, each against the obvious slow way. */
#include "support.h"

#include "core/paths/chain.h"
#include "core/spatial/bvh.h"
#include "core/surface/half_edge.h"
#include "core/surface/weld.h"

static wf_vec3 random_point(uint64_t *seed, double size) {
    double x = random_between(seed, -size, size), y = random_between(seed, -size, size);
    return (wf_vec3){x, y, random_between(seed, -size, size)};
}

static wf_indices random_indices(wf_context *context, uint64_t *seed, size_t count, size_t limit) {
    wf_indices indices = {};
    while (indices.count < count)
        assert_true(WF_PUSH(context, &indices, (uint32_t)random_below(seed, limit)));
    return indices;
}

/* Points of a lattice, whose zeros take either sign, and which are then moved up to `jitter`. */
static void check_weld(wf_context *context, double jitter) {
    enum { SIDE = 30, PLACES = SIDE * SIDE * SIDE, COUNT = 50000 };
    uint64_t seed = 2;
    wf_indices places = random_indices(context, &seed, COUNT, PLACES);
    wf_vec3 *points = WF_NEW(context, wf_vec3, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        uint32_t x = places.items[i] % SIDE, y = places.items[i] / SIDE % SIDE;
        uint32_t z = places.items[i] / (SIDE * SIDE);
        points[i] = (wf_vec3){x == 0 && i % 2 ? -0.0 : x, y, z};
        if (jitter > 0)
            points[i] = wf_add(points[i], random_point(&seed, jitter));
    }
    size_t distinct, expected = 0;
    const uint32_t *map = jitter > 0 ? wf_weld_near(context, points, COUNT, 2 * jitter, &distinct)
                                     : wf_weld_exact(context, points, COUNT, &distinct);
    uint32_t *first = wf_allocate_filled(context, PLACES, sizeof *first, 0xFF);
    for (uint32_t i = 0; i < COUNT; i++) {
        if (first[places.items[i]] == WF_NONE) {
            first[places.items[i]] = i;
            expected++;
        }
        assert_int_equal(map[i], first[places.items[i]]);
    }
    assert_int_equal(distinct, expected);
}

static void equal_points_weld_to_the_first(void **state) {
    check_weld(*state, 0);
}

static void near_points_weld_to_the_first(void **state) {
    check_weld(*state, 0.03);
}

/* The crowd fills less than one of the usual cells. */
static void crowded_points_weld_to_the_first_that_is_kept(void **state) {
    enum { COUNT = 3000 };
    uint64_t seed = 3;
    wf_vec3 points[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        points[i] = random_point(&seed, 8);
    size_t distinct, kept = 0;
    const uint32_t *map = wf_weld_near(*state, points, COUNT, 1, &distinct);
    for (uint32_t i = 0; i < COUNT; i++) {
        uint32_t first = 0;
        for (; first < i; first++) {
            wf_vec3 gap = wf_sub(points[first], points[i]);
            if (map[first] == first && fabs(gap.x) <= 1 && fabs(gap.y) <= 1 && fabs(gap.z) <= 1)
                break;
        }
        assert_int_equal(map[i], first);
        kept += first == i;
    }
    assert_int_equal(distinct, kept);
}

enum { VERTICES = 300 };

static size_t edge_number(uint32_t a, uint32_t b) {
    return a < b ? (size_t)a * VERTICES + b : (size_t)b * VERTICES + a;
}

static void check_rings(wf_context *context, wf_indices corners, const uint32_t *ring) {
    uint32_t *last = wf_allocate_filled(context, (size_t)VERTICES * VERTICES, sizeof *last, 0xFF);
    for (int pass = 0; pass < 2;
         pass++) { /* in the second, a leader follows its ring's last side */
        for (uint32_t side = 0; side < corners.count; side++) {
            size_t edge = edge_number(corners.items[side], corners.items[wf_next_half_edge(side)]);
            if (pass == 1)
                assert_int_equal(ring[side], last[edge]);
            last[edge] = side;
        }
    }
}

/* The larger mesh is linked in shards. */
static void a_ring_holds_just_the_sides_of_one_edge(void **state) {
    uint64_t seed = 3;
    for (size_t count = 90000; count <= 450000; count *= 5) {
        wf_indices corners = random_indices(*state, &seed, count, VERTICES);
        check_rings(*state, corners, wf_link_half_edges(*state, corners, WF_TRIANGLES, VERTICES));
    }
}

static void relinking_follows_a_change_of_corners(void **state) {
    uint64_t seed = 6;
    wf_indices corners = random_indices(*state, &seed, 90000, VERTICES);
    uint32_t *ring = wf_link_half_edges(*state, corners, WF_TRIANGLES, VERTICES);
    bool touched[VERTICES] = {};
    for (int change = 0; change < 10; change++) {
        uint32_t *corner = &corners.items[random_below(&seed, corners.count)];
        touched[*corner] = true;
        *corner = (uint32_t)random_below(&seed, VERTICES);
        touched[*corner] = true;
    }
    assert_true(wf_relink_half_edges(*state, corners, touched, VERTICES, ring));
    check_rings(*state, corners, ring);
}

static void chaining_draws_each_line_once(void **state) {
    wf_context *context = *state;
    uint64_t seed = 4;
    wf_vec3 points[VERTICES];
    for (size_t i = 0; i < VERTICES; i++)
        points[i] = random_point(&seed, 100);
    wf_indices given = random_indices(context, &seed, 80000, VERTICES), lines = {};
    assert_true(wf_unique_edges(context, given, WF_PAIRS, VERTICES, &lines));
    bool (*const chains[])(wf_context *, wf_indices, wf_paths *) = {wf_chain_quickly,
                                                                    wf_chain_straight};
    for (size_t k = 0; k < WF_COUNT_OF(chains); k++) {
        wf_paths paths = {.points = points, .point_count = VERTICES};
        assert_true(chains[k](context, lines, &paths));
        int *owed = WF_NEW_ZEROED(context, int, (size_t)VERTICES *VERTICES);
        for (size_t i = 0; i < given.count; i += 2)
            owed[edge_number(given.items[i], given.items[i + 1])] =
                given.items[i] != given.items[i + 1];
        for (size_t i = 1; i < paths.steps.count; i++)
            if (!(paths.steps.items[i] & WF_PATH_START))
                owed[edge_number(paths.steps.items[i - 1] & ~WF_PATH_START,
                                 paths.steps.items[i])]--;
        for (size_t edge = 0; edge < (size_t)VERTICES * VERTICES; edge++)
            assert_int_equal(owed[edge], 0);
        assert_true(paths.steps.count < lines.count * 3 / 4); /* unjoined, they would be equal */
    }
}

static void a_gentle_curve_is_not_taken_for_a_straight_run(void **state) {
    enum { COUNT = 2000 };
    const double radius = 1000, tolerance = 0.01;
    wf_vec3 points[COUNT];
    wf_paths paths = {.points = points, .point_count = COUNT};
    for (uint32_t i = 0; i < COUNT; i++) {
        points[i] = (wf_vec3){radius * cos(i * 1e-4), radius * sin(i * 1e-4), 0};
        assert_true(WF_PUSH(*state, &paths.steps, i ? i : WF_PATH_START));
    }
    wf_paths_simplify(&paths, tolerance, 0);
    assert_in_range(paths.steps.count, 2, 30);
    assert_int_equal(paths.steps.items[paths.steps.count - 1], COUNT - 1);
    for (size_t i = 1; i < paths.steps.count; i++) {
        wf_vec3 middle = wf_lerp(wf_path_point(&paths, i - 1), wf_path_point(&paths, i), 0.5);
        assert_near(wf_length(middle), radius, 1.01 * tolerance);
    }
}

typedef struct {
    wf_search search;
    uint32_t sought;
    size_t visits;
    bool found;
} item_search;

static bool note_item(wf_search *search, const uint32_t *items, size_t count) {
    item_search *own = (item_search *)search;
    for (size_t i = 0; i < count; i++)
        own->found |= items[i] == own->sought;
    own->visits += count;
    return true;
}

/* A slanted fence of slivers, far from the origin, whose boxes nearly all overlap. */
static void a_search_through_a_sliver_finds_it_and_few_others(void **state) {
    enum { COUNT = 5000 };
    const wf_vec3 origin = {1e6, -2e6, 3e6}, length = {7, 8, 9}, width = {2e-4, -3e-4, 1e-4};
    wf_vec3 *points = WF_NEW(*state, wf_vec3, (size_t)3 * COUNT);
    wf_bvh tree = {points, nullptr, 3, .region = {origin, wf_add(origin, length)}};
    for (size_t i = 0; i < COUNT; i++) {
        points[3 * i] = wf_add(origin, wf_scale(width, (double)i));
        points[3 * i + 1] = wf_add(points[3 * i], length);
        points[3 * i + 2] = wf_add(points[3 * i], width);
    }
    assert_true(wf_bvh_build(*state, &tree, nullptr, COUNT));
    uint64_t seed = 5;
    size_t visits = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        const wf_vec3 *corners = &points[(size_t)3 * i];
        wf_vec3 on =
            wf_lerp(wf_lerp(corners[0], corners[2], 0.5), corners[1], random_between(&seed, 0, 1));
        wf_vec3 heading = random_point(&seed, 1);
        item_search own = {{wf_sub(on, heading),
                            wf_add(on, heading),
                            {0, 1},
                            wf_reach_around(1e-8),
                            .visit = note_item},
                           i,
                           0,
                           false};
        assert_true(wf_bvh_find(*state, &tree, &(wf_packet){{&own.search}, 1}));
        assert_true(own.found);
        visits += own.visits;
    }
    assert_true(visits < (size_t)30 * COUNT);
}

/* Every triangle of a cone touches its tip, and so every search along a side starts beside all. */
static void a_search_along_one_side_of_a_fan_finds_few_others(void **state) {
    enum { COUNT = 5000 };
    wf_vec3 *points = WF_NEW_ZEROED(*state, wf_vec3, (size_t)3 * COUNT);
    wf_bvh tree = {points, nullptr, 3, .region = wf_reach_around(1)};
    for (size_t i = 0; i < COUNT; i++) {
        for (size_t end = 0; end < 2; end++) {
            double angle = 2 * WF_PI * (double)(i + end) / COUNT;
            points[3 * i + 1 + end] = (wf_vec3){cos(angle), sin(angle), 1};
        }
    }
    assert_true(wf_bvh_build(*state, &tree, nullptr, COUNT));
    const wf_box in_front = {{-1e-12, -1e-12, -1e-9}, {1e-12, 1e-12, WF_ENDLESS}};
    size_t visits = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        item_search own = {
            {points[0], points[(size_t)3 * i + 1], {1e-6, 1}, in_front, .visit = note_item},
            .sought = i};
        assert_true(wf_bvh_find(*state, &tree, &(wf_packet){{&own.search}, 1}));
        assert_true(own.found);
        visits += own.visits;
    }
    assert_true(visits < (size_t)100 * COUNT);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_points_weld_to_the_first),
        cmocka_unit_test(near_points_weld_to_the_first),
        cmocka_unit_test(crowded_points_weld_to_the_first_that_is_kept),
        cmocka_unit_test(a_ring_holds_just_the_sides_of_one_edge),
        cmocka_unit_test(relinking_follows_a_change_of_corners),
        cmocka_unit_test(chaining_draws_each_line_once),
        cmocka_unit_test(a_gentle_curve_is_not_taken_for_a_straight_run),
        cmocka_unit_test(a_search_through_a_sliver_finds_it_and_few_others),
        cmocka_unit_test(a_search_along_one_side_of_a_fan_finds_few_others),
    };
    return cmocka_run_group_tests(tests, make_context, free_context);
}

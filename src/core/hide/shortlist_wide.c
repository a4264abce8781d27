/* Separating planes, with a line in each vector lane: a line is ruled out if both its ends are
 * outside one of the triangle's edges, or neither is behind its plane.
 *
 * How many rows, entries and suspects a triangle has cannot be guessed. So each step is a loop of
 * its own over a whole queue, with few branches in it. */
#include "core/hide/shortlist.h"

#include "core/hide/footprint.h"
#include "core/spatial/point_lanes.h"

enum { QUEUE = 256, WORK_FOR_ROW = 4, WORK_FOR_SUSPECT = 16, BATCH = WF_SHORTLIST_BATCH };
// NOLINTNEXTLINE(readability-redundant-casting): gcc warns of comparing two enums
static_assert((int)BATCH == WF_FOOTPRINTS, "each triangle of a batch has a footprint");

/* A point is outside if its dot product with (x, y, z) is below `limit`. An edge's has no z. */
typedef struct {
    float x[BATCH], y[BATCH], z[BATCH], limit[BATCH];
} walls;

typedef struct {
    walls edges[3], plane;
    int32_t corners[3][BATCH];
    uint32_t triangles[BATCH];
    wf_footprints footprints;
} occluders;

/* Of a vector's worth of entries against one triangle. */
typedef struct {
    uint32_t first, lanes, occluder;
} test;

/* ---- Setting up, with a triangle in each lane ---- */

static inline void put_edge(const wf_line_bins *bins, wf_point_lanes from, wf_point_lanes to,
                            wf_doubles turn, walls *edge, size_t first) {
    wf_doubles x = (from.y - to.y) * turn, y = (to.x - from.x) * turn;
    wf_doubles error = bins->error * (wf_doubles_abs(x) + wf_doubles_abs(y));
    wf_doubles_put_floats(edge->x + first, x);
    wf_doubles_put_floats(edge->y + first, y);
    wf_doubles_put_floats(edge->limit + first, x * from.x + y * from.y - error);
}

/* A face that is nearly edge-on hides what is much closer to its plane: see WF_MAX_SLOPE. One that
 * is just edge-on hides nothing. */
static inline void put_plane(const wf_line_bins *bins, wf_point_lanes point, wf_point_lanes normal,
                             walls *plane, size_t first) {
    wf_doubles length = wf_doubles_sqrt(wf_lanes_dot(normal, normal));
    wf_doubles gap = bins->least_gap * wf_doubles_min(-WF_MAX_SLOPE * normal.z, length);
    wf_doubles limit = wf_lanes_dot(normal, point) + gap - bins->error * length;
    wf_doubles_put_floats(plane->x + first, normal.x);
    wf_doubles_put_floats(plane->y + first, normal.y);
    wf_doubles_put_floats(plane->z + first, normal.z);
    wf_doubles_put_floats(plane->limit + first,
                          wf_choose(normal.z != 0, limit, wf_doubles_of(INFINITY)));
}

static inline void set_up_lanes(const wf_scene *scene, const wf_line_bins *bins, size_t first,
                                occluders *all) {
    const wf_triangle_lanes own =
        wf_gather_triangles(scene->points.items, scene->corners.items, all->triangles + first);
    const wf_point_lanes *p = own.corners;
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++) {
        memcpy(all->corners[i] + first, own.vertices[i], sizeof own.vertices[i]);
        wf_doubles_put_floats(all->footprints.x[i] + first,
                              (p[i].x - bins->origin.x) * bins->cells_per_unit.x);
        wf_doubles_put_floats(all->footprints.y[i] + first,
                              (p[i].y - bins->origin.y) * bins->cells_per_unit.y);
    }
    wf_point_lanes normal = wf_lanes_normal(p);
    wf_doubles turn = wf_choose(normal.z < 0, wf_doubles_of(-1), wf_doubles_of(1));
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++)
        put_edge(bins, p[i], p[(i + 1) % 3], turn, &all->edges[i], first);
    put_plane(bins, p[0], (wf_point_lanes){normal.x * -turn, normal.y * -turn, normal.z * -turn},
              &all->plane, first);
}

/* Spare lanes repeat the last triangle. */
static void set_up(const wf_scene *scene, const wf_line_bins *bins, const uint32_t *triangles,
                   size_t count, occluders *restrict all) {
    memcpy(all->triangles, triangles, count * sizeof *triangles);
    for (size_t i = count; i % WF_FLOATS; i++)
        all->triangles[i] = all->triangles[count - 1];
    for (size_t first = 0; first < count || first % WF_FLOATS; first += WF_DOUBLES)
        set_up_lanes(scene, bins, first, all);
    for (size_t first = 0; first < count; first += WF_FLOATS)
        wf_set_up_footprints(bins, &all->footprints, first, 3);
}

/* ---- Testing, with a line in each lane ---- */

typedef struct {
    wf_floats x, y;
    wf_float_mask is_corner[3];
} line_ends;

static inline line_ends load_ends(const wf_line_bins *bins, int end, size_t first,
                                  const occluders *all, size_t own) {
    line_ends ends = {wf_floats_at(bins->x[end] + first), .y = wf_floats_at(bins->y[end] + first)};
    wf_ints points = wf_ints_at((const int32_t *)bins->points[end] + first);
    for (int i = 0; i < 3; i++)
        ends.is_corner[i] = points == all->corners[i][own];
    return ends;
}

/* A bit for each entry from `first` on that is ruled out. An end that is a corner of the triangle
 * counts as outside the two edges that meet there. */
static inline unsigned ruled_out(const wf_line_bins *bins, size_t first, const occluders *all,
                                 size_t own) {
    wf_float_mask outside[2][4];
#pragma GCC unroll 2
    for (int end = 0; end < 2; end++) {
        line_ends at = load_ends(bins, end, first, all, own);
        const walls *plane = &all->plane;
        outside[end][3] = at.x * plane->x[own] + at.y * plane->y[own] +
                              wf_floats_at(bins->z[end] + first) * plane->z[own] <
                          plane->limit[own];
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            const walls *edge = &all->edges[i];
            outside[end][i] = (at.x * edge->x[own] + at.y * edge->y[own] < edge->limit[own]) |
                              at.is_corner[i] | at.is_corner[(i + 1) % 3];
        }
    }
    return wf_float_mask_bits((outside[0][0] & outside[1][0]) | (outside[0][1] & outside[1][1]) |
                              (outside[0][2] & outside[1][2]) | (outside[0][3] & outside[1][3]));
}

/* Leaves in each the lanes that are not ruled out. Out of line, it has the registers to itself. */
[[gnu::noinline]] static void test_lanes(const wf_line_bins *shared_bins, const occluders *all,
                                         test *restrict tests, size_t count) {
    const wf_line_bins bins = *shared_bins;
    for (test *own = tests; own < tests + count; own++)
        own->lanes &= ~ruled_out(&bins, own->first, all, own->occluder);
}

static bool run_tests(wf_context *context, const wf_line_bins *bins, const occluders *all,
                      test *tests, size_t count, wf_shortlist *list) {
    test_lanes(bins, all, tests, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        test own = tests[i];
        tests[kept] = own;
        kept += own.lanes != 0;
    }
    if (!WF_RESERVE(context, &list->suspects, WF_FLOATS * kept + 1))
        return false;
    wf_suspect *start = list->suspects.items + list->suspects.count, *out = start;
    const uint32_t *pieces = bins->pieces;
    for (const test *own = tests; own < tests + kept; own++) {
        const uint32_t *entries = pieces + own->first, triangle = all->triangles[own->occluder];
        for (unsigned lanes = own->lanes; lanes; lanes &= lanes - 1)
            *out++ = (wf_suspect){entries[__builtin_ctz(lanes)], triangle};
    }
    list->suspects.count += (size_t)(out - start);
    list->work += WORK_FOR_SUSPECT * bins->one_in * (size_t)(out - start);
    return true;
}

/* Turns runs of cells into runs of entries, and counts the work of testing those. */
static void find_entries(const wf_line_bins *bins, wf_cell_runs *runs, size_t count,
                         wf_shortlist *list) {
    const uint32_t *starts = bins->starts;
    size_t entries = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t begin = starts[runs->begin[i]], end = starts[runs->end[i]];
        runs->begin[i] = (int32_t)begin;
        runs->end[i] = (int32_t)end;
        entries += end - begin;
    }
    list->work += WORK_FOR_ROW * count + bins->one_in * entries;
}

/* Few runs fill more than two vectors, so two tests are written at a time. */
static bool test_runs(wf_context *context, const wf_line_bins *bins, const occluders *all,
                      const wf_cell_runs *runs, size_t count, wf_shortlist *list) {
    test tests[QUEUE + 2];
    size_t queued = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t first = (uint32_t)runs->begin[i], own = (uint32_t)runs->owner[i];
        for (uint32_t left = (uint32_t)runs->end[i] - first;;
             left -= 2 * WF_FLOATS, first += 2 * WF_FLOATS) {
            uint32_t taken = left < 2 * WF_FLOATS ? left : 2 * WF_FLOATS, lanes = (1U << taken) - 1;
            tests[queued] = (test){first, lanes & ((1U << WF_FLOATS) - 1), own};
            tests[queued + 1] = (test){first + WF_FLOATS, lanes >> WF_FLOATS, own};
            queued += (taken + WF_FLOATS - 1) / WF_FLOATS;
            if (queued >= QUEUE) {
                if (!run_tests(context, bins, all, tests, queued, list))
                    return false;
                queued = 0;
            }
            if (left <= 2 * WF_FLOATS)
                break;
        }
    }
    return run_tests(context, bins, all, tests, queued, list);
}

bool WF_WIDE_NAME(wf_add_to_shortlist)(wf_context *context, const wf_scene *scene,
                                       const wf_line_bins *shared_bins, const uint32_t *triangles,
                                       size_t count, wf_shortlist *list) {
    const wf_line_bins bins = *shared_bins;
    occluders all;
    wf_cell_runs runs;
    set_up(scene, &bins, triangles, count, &all);
    for (size_t next = 0; next < count;) {
        size_t run_count = 0;
        for (; next < count && run_count < WF_RUNS_DUE; next++)
            if (all.plane.limit[next] != INFINITY) /* else it is edge-on */
                run_count =
                    wf_add_cell_runs(&bins, &all.footprints, next, 3, next, &runs, run_count);
        find_entries(&bins, &runs, run_count, list);
        if (list->work <= list->most_work &&
            !test_runs(context, shared_bins, &all, &runs, run_count, list))
            return false;
    }
    return true;
}

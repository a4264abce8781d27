/* Separating planes, with a line in each vector lane: a line is ruled out if both its ends are
 * outside one of the triangle's edges, or neither is behind its plane.
 *
 * How many rows, entries and suspects a triangle has cannot be guessed. So each step is a loop of
 * its own over a whole queue, with few branches in it. */
#include "core/hide/shortlist.h"

#include "core/hide/footprint.h"

enum { QUEUE = 256, WORK_FOR_ROW = 4, WORK_FOR_SUSPECT = 16 };

/* A point is outside if its dot product with (x, y, z) is below `limit`. */
typedef struct {
    float x, y, z, limit;
} wall;

typedef struct {
    wall edges[3], plane;
    uint32_t corners[3], triangle;
} occluder;

typedef struct {
    uint32_t begin, end; /* entries */
    const occluder *of;
} range;

typedef struct {
    uint32_t first, lanes, triangle;
} finding;

static inline wall wall_along(wf_vec3 from, wf_vec3 to, double turn, double error) {
    double x = (from.y - to.y) * turn, y = (to.x - from.x) * turn;
    return (wall){(float)x, (float)y, 0,
                  (float)(x * from.x + y * from.y - error * (fabs(x) + fabs(y)))};
}

/* A face that is nearly edge-on hides what is much closer to its plane: see WF_MAX_SLOPE. */
static inline wall wall_behind(const wf_line_bins *bins, wf_vec3 point, wf_vec3 normal) {
    double length = wf_length(normal);
    double gap = bins->least_gap * wf_min(-WF_MAX_SLOPE * normal.z, length);
    return (wall){(float)normal.x, (float)normal.y, (float)normal.z,
                  (float)(wf_dot(normal, point) + gap - bins->error * length)};
}

/* False if it is just edge-on, and hides nothing. */
static inline bool set_up(const wf_scene *scene, const wf_line_bins *bins, uint32_t triangle,
                          occluder *own) {
    wf_triangle corners = wf_scene_triangle(scene, triangle);
    wf_vec3 a = *corners.a, b = *corners.b, c = *corners.c;
    wf_vec3 normal = wf_cross(wf_sub(b, a), wf_sub(c, a));
    double turn = copysign(1, normal.z);
    own->edges[0] = wall_along(a, b, turn, bins->error);
    own->edges[1] = wall_along(b, c, turn, bins->error);
    own->edges[2] = wall_along(c, a, turn, bins->error);
    own->plane = wall_behind(bins, a, wf_scale(normal, -turn));
    memcpy(own->corners, &scene->corners.items[3 * (size_t)triangle], sizeof own->corners);
    own->triangle = triangle;
    return normal.z != 0;
}

typedef struct {
    wf_float_mask edges[3], plane;
} outside;

/* An end that is a corner of the triangle counts as outside the two edges that meet there. */
static inline outside judge_ends(const wf_line_bins *bins, int end, size_t first,
                                 const occluder *by) {
    wf_floats x = wf_floats_at(bins->x[end] + first), y = wf_floats_at(bins->y[end] + first),
              z = wf_floats_at(bins->z[end] + first);
    wf_ints points, is_corner[3];
    memcpy(&points, bins->points[end] + first, sizeof points);
    for (int i = 0; i < 3; i++)
        is_corner[i] = points == (int32_t)by->corners[i];
    outside own = {.plane = x * by->plane.x + y * by->plane.y + z * by->plane.z < by->plane.limit};
    for (int i = 0; i < 3; i++)
        own.edges[i] = (x * by->edges[i].x + y * by->edges[i].y < by->edges[i].limit) |
                       is_corner[i] | is_corner[(i + 1) % 3];
    return own;
}

/* A bit for each entry from the range's start that is not ruled out. */
static inline unsigned suspects_in(const wf_line_bins *bins, range own) {
    outside a = judge_ends(bins, 0, own.begin, own.of), b = judge_ends(bins, 1, own.begin, own.of);
    wf_float_mask out = (a.plane & b.plane) | (a.edges[0] & b.edges[0]) |
                        (a.edges[1] & b.edges[1]) | (a.edges[2] & b.edges[2]);
    return wf_float_mask_bits((wf_lane_numbers() < (int32_t)(own.end - own.begin)) & ~out);
}

/* Drops those that found nothing. */
static bool add_findings(wf_context *context, const wf_line_bins *bins, finding *found,
                         size_t count, wf_shortlist *list) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        finding own = found[i];
        found[kept] = own;
        kept += own.lanes != 0;
    }
    if (!WF_RESERVE(context, &list->suspects, WF_FLOATS * kept + 1))
        return false;
    wf_suspect *start = list->suspects.items + list->suspects.count, *out = start;
    for (const finding *own = found; own < found + kept; own++)
        for (unsigned lanes = own->lanes; lanes; lanes &= lanes - 1)
            *out++ = (wf_suspect){bins->pieces[own->first + (unsigned)__builtin_ctz(lanes)],
                                  own->triangle};
    list->suspects.count += (size_t)(out - start);
    list->work += WORK_FOR_SUSPECT * bins->one_in * (size_t)(out - start);
    return true;
}

static bool test_ranges(wf_context *context, const wf_line_bins *shared_bins, const range *ranges,
                        size_t count, wf_shortlist *list) {
    const wf_line_bins bins = *shared_bins;
    finding found[QUEUE];
    for (size_t next = 0, done = 0; next < count;) {
        size_t findings = 0;
        while (next < count && findings < QUEUE) {
            range own = ranges[next];
            own.begin += (uint32_t)done;
            found[findings++] = (finding){own.begin, suspects_in(&bins, own), own.of->triangle};
            size_t is_last = own.end - own.begin <= WF_FLOATS;
            next += is_last;
            done = (done + WF_FLOATS) & (is_last - 1);
        }
        if (!add_findings(context, &bins, found, findings, list))
            return false;
    }
    return true;
}

static bool test_runs(wf_context *context, const wf_line_bins *bins, const occluder *occluders,
                      wf_cell_runs *runs, wf_shortlist *list) {
    const uint32_t *starts = bins->starts;
    range ranges[WF_MOST_RUNS];
    size_t count = 0, entries = 0;
    for (size_t i = 0; i < runs->count; i++) {
        runs->begin[i] = (int32_t)starts[runs->begin[i]];
        runs->end[i] = (int32_t)starts[runs->end[i]];
    }
    for (size_t i = 0; i < runs->count; i++) {
        range own = {(uint32_t)runs->begin[i], (uint32_t)runs->end[i], &occluders[runs->owner[i]]};
        ranges[count] = own;
        count += own.begin < own.end;
        entries += own.end - own.begin;
    }
    list->work += WORK_FOR_ROW * runs->count + bins->one_in * entries;
    runs->count = 0;
    return list->work > list->most_work || test_ranges(context, bins, ranges, count, list);
}

bool WF_WIDE_NAME(wf_add_to_shortlist)(wf_context *context, const wf_scene *scene,
                                       const wf_line_bins *bins, const uint32_t *triangles,
                                       size_t count, wf_shortlist *list) {
    occluder occluders[WF_SHORTLIST_BATCH];
    wf_footprint footprints[WF_SHORTLIST_BATCH];
    wf_cell_runs runs;
    runs.count = 0;
    for (size_t i = 0; i < count; i++) {
        footprints[i] = wf_footprint_of(bins, wf_scene_triangle(scene, triangles[i]));
        if (!set_up(scene, bins, triangles[i], &occluders[i]))
            footprints[i].last_row = footprints[i].first_row - 1;
    }
    for (size_t i = 0; i < count; i++) {
        wf_add_cell_runs(bins, &footprints[i], i, &runs);
        if (runs.count >= WF_RUNS_DUE && !test_runs(context, bins, occluders, &runs, list))
            return false;
    }
    return test_runs(context, bins, occluders, &runs, list);
}

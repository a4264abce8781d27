/* A row of the grid in each vector lane. Most triangles then take one step, with no branch. */
#include "core/hide/ray_runs.h"

#include "core/base/vector.h"
#include "core/base/wide.h"

typedef struct {
    wf_floats x, z;
} crossings;

/* Both triangles at an edge get the same result, so each ray hits just one of them. */
static inline crossings at_rows(const wf_ray_point *upper, const wf_ray_point *lower, wf_floats y) {
    wf_floats share = (y - upper->y) * (1 / (lower->y - upper->y));
    return (crossings){upper->x + share * (lower->x - upper->x),
                       upper->z + share * (lower->z - upper->z)};
}

static inline wf_ints column_after(const wf_ray_grid *grid, wf_floats x) {
    return __builtin_convertvector(wf_floats_clamp(x + 1, 0, (float)grid->columns), wf_ints);
}

enum { QUEUE = 256 };

/* Runs as they are worked out, most of them empty. */
typedef struct {
    int32_t triangle[QUEUE + WF_FLOATS], first_ray[QUEUE + WF_FLOATS], count[QUEUE + WF_FLOATS];
    float z[QUEUE + WF_FLOATS], step[QUEUE + WF_FLOATS];
} queue;

/* Writes a vector's worth of rows at `place`. The corners are from the top down. */
static inline void put_runs(const wf_ray_grid *grid, const wf_ray_point *const corners[3],
                            int first_row, queue *runs, size_t place) {
    wf_ints rows = first_row + wf_lane_numbers();
    wf_floats y = __builtin_convertvector(rows, wf_floats);
    crossings from = at_rows(corners[0], corners[2], y), upper = at_rows(corners[0], corners[1], y),
              lower = at_rows(corners[1], corners[2], y);
    wf_float_mask is_upper = rows < (int)(corners[1]->cell >> 16);
    crossings to = {wf_choose_floats(is_upper, upper.x, lower.x),
                    wf_choose_floats(is_upper, upper.z, lower.z)};
    wf_ints first = column_after(grid, wf_floats_min(from.x, to.x));
    wf_floats step = (to.z - from.z) / (to.x - from.x);
    wf_ints_put(runs->first_ray + place, rows * grid->columns + first);
    wf_ints_put(runs->count + place, column_after(grid, wf_floats_max(from.x, to.x)) - first);
    wf_floats_put(runs->z + place,
                  from.z + step * (__builtin_convertvector(first, wf_floats) - from.x));
    wf_floats_put(runs->step + place, step);
}

static bool keep_runs(wf_context *context, const queue *all, size_t count, wf_ray_runs *runs) {
    uint32_t kept[QUEUE + WF_FLOATS];
    size_t kept_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        kept[kept_count] = i;
        kept_count += all->count[i] > 0;
    }
    if (!WF_RESERVE(context, runs, kept_count))
        return false;
    for (const uint32_t *i = kept; i < kept + kept_count; i++)
        runs->items[runs->count++] =
            (wf_ray_run){(uint32_t)all->triangle[*i], (uint32_t)all->first_ray[*i],
                         (uint32_t)all->count[*i], all->z[*i], all->step[*i]};
    return true;
}

bool WF_WIDE_NAME(wf_find_ray_runs)(wf_context *context, const wf_ray_grid *shared_grid,
                                    const uint32_t *triangles, size_t count, wf_ray_runs *runs) {
    const wf_ray_grid grid = *shared_grid;
    const wf_ray_point *sorted[WF_RAY_BATCH][3];
    for (size_t i = 0; i < count; i++) {
        const uint32_t *indices = &grid.corners[3 * (size_t)triangles[i]];
        const wf_ray_point *a = &grid.points[indices[0]], *b = &grid.points[indices[1]],
                           *c = &grid.points[indices[2]];
        size_t ab = a->y > b->y, ac = a->y > c->y, bc = b->y > c->y;
        sorted[i][ab + ac] = a;
        sorted[i][1 - ab + bc] = b;
        sorted[i][2 - ac - bc] = c;
    }
    queue all;
    size_t queued = 0;
    for (size_t i = 0; i < count; i++) {
        size_t end = sorted[i][2]->cell >> 16;
        for (size_t row = sorted[i][0]->cell >> 16; row < end; row += WF_FLOATS) {
            put_runs(&grid, sorted[i], (int)row, &all, queued);
            wf_ints_put(all.triangle + queued, (wf_ints){} + (int32_t)triangles[i]);
            queued += wf_min_size(end - row, WF_FLOATS);
            if (queued < QUEUE)
                continue;
            if (!keep_runs(context, &all, queued, runs))
                return false;
            queued = 0;
        }
    }
    return keep_runs(context, &all, queued, runs);
}

/* A counting sort of the triangles by the Morton code (Z-order) of a coarse grid cell. */
#include "core/surface/locality.h"

#include "core/base/shard.h"
#include "core/spatial/morton.h"

#include <string.h>

enum { ITEMS_PER_CELL = 16, SLICE = 1 << 14, FITS_THE_CACHE = 1 << 15 };

typedef struct {
    const wf_vec3 *points;
    const uint32_t *corners;
    wf_morton_grid grid;
    wf_shards cells;
    uint32_t *sorted;
} sorter;

static wf_vec3 place_of(const sorter *job, size_t triangle) {
    return job->points[job->corners[triangle * 3]];
}

static bool key_slice(wf_context *, void *shared, wf_slice slice) {
    const sorter job = *(sorter *)shared;
    for (size_t triangle = slice.begin; triangle < slice.end; triangle++) {
        __builtin_prefetch(
            &job.points[job.corners[3 * wf_min_size(triangle + WF_LOOK_AHEAD, slice.end - 1)]]);
        job.cells.keys[triangle] = wf_morton_code(job.grid, place_of(&job, triangle));
    }
    return true;
}

static bool move_slice(wf_context *, void *shared, wf_slice slice) {
    const sorter job = *(sorter *)shared;
    for (size_t i = slice.begin; i < slice.end; i++) {
        memcpy(&job.sorted[3 * i], &job.corners[3 * (size_t)job.cells.items[i]],
               3 * sizeof *job.sorted);
    }
    return true;
}

static bool touches_next(const sorter *job, size_t triangle) {
    const uint32_t *own = &job->corners[3 * triangle], *next = own + 3;
    bool touches = false;
    for (int i = 0; i < 3; i++)
        touches |= own[i] == next[0] || own[i] == next[1] || own[i] == next[2];
    return touches;
}

/* Whether most triangles, in a sample, are far from the next. The first corners of long ones may be
 * far apart though they touch. */
static bool is_scattered(const sorter *job, size_t count) {
    enum { SAMPLES = 64, FAR = 3 * WF_MORTON_CELLS / 16 };
    size_t scattered = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        size_t triangle = i * (count - 1) / SAMPLES;
        scattered += !touches_next(job, triangle) &&
                     wf_length(wf_sub(place_of(job, triangle + 1), place_of(job, triangle))) *
                             job->grid.cells_per_unit >
                         FAR;
    }
    return scattered > SAMPLES / 2;
}

bool wf_sort_triangles(wf_context *context, const wf_vec3 *points, wf_box bounds,
                       wf_indices *corners, uint32_t **order) {
    size_t count = corners->count / 3;
    sorter job = {points, corners->items, .grid = wf_morton_grid_over(bounds)};
    if (count < FITS_THE_CACHE || !is_scattered(&job, count))
        return true;
    job.sorted = WF_NEW(context, uint32_t, corners->count);
    job.cells = (wf_shards){.item_count = count,
                            .items_per_shard = ITEMS_PER_CELL,
                            .key_bits = WF_MORTON_BITS,
                            .keys = job.sorted,
                            .make_keys = key_slice,
                            .shared = &job};
    if (!job.sorted || !wf_shard(context, &job.cells) ||
        !wf_parallel(context, count, SLICE, move_slice, &job))
        return false;
    *order = job.cells.items;
    wf_free(context, job.cells.starts);
    wf_free(context, corners->items);
    *corners = (wf_indices){job.sorted, corners->count, corners->count};
    return true;
}

/* A counting sort of the triangles by the Morton code (Z-order) of a coarse grid cell. */
#include "core/surface/locality.h"

#include "core/base/shard.h"

#include <string.h>

enum {
    BITS_PER_AXIS = 4,
    CELLS_ACROSS = 1 << BITS_PER_AXIS,
    ITEMS_PER_CELL = 16,
    SLICE = 1 << 14,
    FITS_THE_CACHE = 1 << 15
};

typedef struct {
    const wf_vec3 *points;
    const uint32_t *corners;
    wf_vec3 low;
    double cells_per_unit;
    wf_shards cells;
    uint32_t *sorted;
} sorter;

static wf_vec3 place_of(const sorter *job, size_t triangle) {
    return job->points[job->corners[triangle * 3]];
}

/* A cell's number along one axis, with its bits spread out for interleaving. */
static inline uint32_t spread_cell(const sorter *job, double offset) {
    uint32_t cell = (uint32_t)wf_clamp(offset * job->cells_per_unit, 0, CELLS_ACROSS - 1);
    return (cell & 1) | (cell & 2) << 2 | (cell & 4) << 4 | (cell & 8) << 6;
}

static bool key_slice(wf_context *context, void *shared, wf_slice slice) {
    (void)context;
    const sorter job = *(sorter *)shared;
    for (size_t triangle = slice.begin; triangle < slice.end; triangle++) {
        __builtin_prefetch(
            &job.points[job.corners[3 * wf_min_size(triangle + WF_LOOK_AHEAD, slice.end - 1)]]);
        wf_vec3 p = wf_sub(place_of(&job, triangle), job.low);
        job.cells.keys[triangle] =
            spread_cell(&job, p.x) << 2 | spread_cell(&job, p.y) << 1 | spread_cell(&job, p.z);
    }
    return true;
}

static bool move_slice(wf_context *context, void *shared, wf_slice slice) {
    (void)context;
    const sorter job = *(sorter *)shared;
    for (size_t i = slice.begin; i < slice.end; i++) {
        memcpy(&job.sorted[3 * i], &job.corners[3 * (size_t)job.cells.items[i]],
               3 * sizeof *job.sorted);
    }
    return true;
}

/* Whether most triangles, in a sample, are more than a few cells from the next. */
static bool is_scattered(const sorter *job, size_t count) {
    enum { SAMPLES = 64, FAR = 3 };
    size_t scattered = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        size_t triangle = i * (count - 1) / SAMPLES;
        scattered += wf_length(wf_sub(place_of(job, triangle + 1), place_of(job, triangle))) *
                         job->cells_per_unit >
                     FAR;
    }
    return scattered > SAMPLES / 2;
}

bool wf_sort_triangles(wf_context *context, const wf_vec3 *points, wf_box bounds,
                       wf_indices *corners, uint32_t **order) {
    size_t count = corners->count / 3;
    wf_vec3 size = wf_sub(bounds.high, bounds.low);
    sorter job = {points, corners->items, bounds.low,
                  .cells_per_unit = CELLS_ACROSS / wf_max(size.x, wf_max(size.y, size.z))};
    if (count < FITS_THE_CACHE || !is_scattered(&job, count))
        return true;
    job.sorted = WF_NEW(context, uint32_t, corners->count);
    job.cells = (wf_shards){.item_count = count,
                            .items_per_shard = ITEMS_PER_CELL,
                            .key_bits = 3 * BITS_PER_AXIS,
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

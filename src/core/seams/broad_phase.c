/* The broad phase of collision detection, on a uniform grid. It notes the lowest and highest group
 * in each cell, and what meets no other group is dropped. Runs of triangles go first, a box for
 * each. What they leave goes again, one by one. */
#include "core/seams/broad_phase.h"

#include "core/base/parallel.h"
#include "core/base/wide.h"

#include <stdatomic.h>

enum {
    SLICE = 1 << 12,
    LONGEST_RUN = 16,
    MAX_CELLS_ACROSS = 200,
    CELLS_PER_RUN = 48,
    CELLS_PER_SINGLE = 10
};

/* Triangles of one group that follow each other. The box is from the bounds' low corner, in units
 * of their diagonal. */
typedef struct {
    wf_floats low, high;
    uint32_t first, count, group;
} run;

typedef WF_LIST(run) run_list;

/* Both only fall, from all ones, so what they end up saying does not depend on timing. */
typedef struct {
    atomic_uint lowest, inverted_highest;
} cell;

enum { MEETS_LOWER = 1, MEETS_HIGHER = 2 };

typedef struct {
    uint32_t triangle;
    unsigned meets;
} contact;

typedef WF_LIST(contact) contacts;

typedef struct {
    const wf_surface *surface;
    const uint32_t *groups;
    const bool *skipped;
    run_list runs;
    int across;
    wf_floats origin, cells_per_unit;
    cell *cells;
} voxel_grid;

static inline run run_of(const voxel_grid *job, uint32_t first, uint32_t count, double scale) {
    const wf_surface *surface = job->surface;
    const wf_vec3 *vertices = surface->vertices;
    const uint32_t *corners = &surface->corners.items[3 * (size_t)first];
    wf_box box = wf_box_empty();
    for (const uint32_t *end = corners + 3 * (size_t)count; corners < end; corners += 3)
        box = wf_box_join(
            box, wf_box_around(vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]));
    wf_vec3 low = wf_scale(wf_sub(box.low, surface->bounds.low), scale);
    wf_vec3 high = wf_scale(wf_sub(box.high, surface->bounds.low), scale);
    float slack = (float)(surface->tolerance * scale) + 0x1p-22F;
    return (run){(wf_floats){(float)low.x, (float)low.y, (float)low.z} - slack,
                 (wf_floats){(float)high.x, (float)high.y, (float)high.z} + slack, first, count,
                 job->groups[first]};
}

static bool list_runs(wf_context *context, void *shared, wf_slice slice, void *runs) {
    const voxel_grid job = *(voxel_grid *)shared;
    double scale = 1 / wf_box_diagonal(job.surface->bounds);
    for (uint32_t first = (uint32_t)slice.begin, end; first < slice.end; first = end) {
        for (end = first; end < wf_min_size(slice.end, first + LONGEST_RUN); end++)
            if (job.groups[end] != job.groups[first] || (job.skipped && job.skipped[end]))
                break;
        if (end == first)
            end++;
        else if (!WF_PUSH(context, (run_list *)runs, run_of(&job, first, end - first, scale)))
            return false;
    }
    return true;
}

typedef struct {
    wf_ints low, high;
} cell_range;

static inline wf_ints cell_of(const voxel_grid *job, wf_floats point) {
    wf_floats place = (point - job->origin) * job->cells_per_unit;
    return __builtin_convertvector(wf_floats_min(place, wf_floats_of((float)job->across - 1)),
                                   wf_ints);
}

static inline cell_range cells_of(const voxel_grid *job, const run *own) {
    return (cell_range){cell_of(job, own->low), cell_of(job, own->high)};
}

static inline size_t volume_of(cell_range range) {
    wf_ints size = range.high - range.low + 1;
    return (size_t)size[0] * (size_t)size[1] * (size_t)size[2];
}

static size_t cell_count(const voxel_grid *job) {
    return (size_t)job->across * (size_t)job->across * (size_t)job->across;
}

static inline cell *cell_at(const voxel_grid *job, int x, int y, int z) {
    return &job->cells[(z * job->across + y) * job->across + x];
}

/* The finest grid around the runs that a sample of them says can be filled in linear time. */
static void choose_cells(voxel_grid *job, size_t most_work) {
    const run_list runs = job->runs;
    size_t stride = runs.count / 256 + 1;
    wf_floats low = runs.items[0].low, high = low;
    for (size_t i = 0; i < runs.count; i++) {
        low = wf_floats_min(low, runs.items[i].low);
        high = wf_floats_max(high, runs.items[i].high);
    }
    job->origin = low;
    for (job->across = MAX_CELLS_ACROSS;; job->across = job->across * 3 / 4) {
        job->cells_per_unit = (float)job->across / (high - low);
        size_t work = cell_count(job);
        for (size_t i = 0; i < runs.count && work <= most_work; i += stride)
            work += stride * volume_of(cells_of(job, &runs.items[i]));
        if (work <= most_work || job->across == 1)
            return;
    }
}

static inline uint32_t load(const atomic_uint *value) {
    return atomic_load_explicit(value, memory_order_relaxed);
}

static inline void lower_to(atomic_uint *value, uint32_t least) {
    for (uint32_t old = load(value);
         old > least && !atomic_compare_exchange_weak(value, &old, least);)
        continue;
}

static inline void enter_cell(cell *own, uint32_t group) {
    lower_to(&own->lowest, group);
    lower_to(&own->inverted_highest, ~group);
}

static bool fill_cells(wf_context *context, void *shared, wf_slice slice) {
    const voxel_grid job = *(voxel_grid *)shared;
    for (const run *own = job.runs.items + slice.begin; own < job.runs.items + slice.end; own++) {
        cell_range range = cells_of(&job, own);
        for (int z = range.low[2]; z <= range.high[2]; z++)
            for (int y = range.low[1]; y <= range.high[1]; y++)
                for (int x = range.low[0]; x <= range.high[0]; x++)
                    enter_cell(cell_at(&job, x, y, z), own->group);
        if (!wf_poll(context, volume_of(range) / 16))
            return false;
    }
    return true;
}

static inline unsigned others_met(const voxel_grid *job, const run *own) {
    cell_range range = cells_of(job, own);
    unsigned meets = 0;
    for (int z = range.low[2]; z <= range.high[2]; z++) {
        for (int y = range.low[1]; y <= range.high[1]; y++) {
            for (int x = range.low[0]; x <= range.high[0]; x++) {
                const cell *there = cell_at(job, x, y, z);
                meets |= (load(&there->lowest) < own->group ? MEETS_LOWER : 0U) |
                         (~load(&there->inverted_highest) > own->group ? MEETS_HIGHER : 0U);
            }
        }
    }
    return meets;
}

static bool split_meeting_runs(wf_context *context, void *shared, wf_slice slice, void *singles) {
    const voxel_grid job = *(voxel_grid *)shared;
    double scale = 1 / wf_box_diagonal(job.surface->bounds);
    for (const run *own = job.runs.items + slice.begin; own < job.runs.items + slice.end; own++)
        for (uint32_t i = others_met(&job, own) ? 0 : own->count; i < own->count; i++)
            if (!WF_PUSH(context, (run_list *)singles, run_of(&job, own->first + i, 1, scale)))
                return false;
    return true;
}

static bool list_contacts(wf_context *context, void *shared, wf_slice slice, void *found) {
    const voxel_grid job = *(voxel_grid *)shared;
    for (const run *own = job.runs.items + slice.begin; own < job.runs.items + slice.end; own++) {
        contact met = {own->first, others_met(&job, own)};
        if (met.meets && !WF_PUSH(context, (contacts *)found, met))
            return false;
    }
    return true;
}

/* Enters the runs in a grid, and has `keep` list what it wants of them. Frees the runs. */
static bool filter_runs(wf_context *context, voxel_grid *job, size_t cells_per_run,
                        wf_collect_task *keep, void *kept, size_t item_size) {
    if (job->runs.count == 0)
        return true;
    choose_cells(job, cells_per_run * job->runs.count);
    job->cells = wf_allocate_filled(context, cell_count(job), sizeof *job->cells, 0xFF);
    if (!job->cells || !wf_parallel(context, job->runs.count, SLICE / 4, fill_cells, job) ||
        !wf_collect(context, job->runs.count, SLICE / 4, keep, job, kept, item_size))
        return false;
    wf_free(context, job->cells);
    WF_LIST_FREE(context, &job->runs);
    return true;
}

bool wf_broad_phase(wf_context *context, const wf_surface *surface, const uint32_t *groups,
                    const bool *skipped, wf_contacts *meeting) {
    voxel_grid job = {surface, groups, .skipped = skipped};
    run_list singles = {};
    if (!WF_COLLECT(context, wf_surface_triangle_count(surface), SLICE, list_runs, &job,
                    &job.runs) ||
        !filter_runs(context, &job, CELLS_PER_RUN, split_meeting_runs, &singles,
                     sizeof *singles.items))
        return false;
    job.runs = singles;
    contacts all = {};
    if (!filter_runs(context, &job, CELLS_PER_SINGLE, list_contacts, &all, sizeof *all.items))
        return false;
    for (size_t i = 0; i < all.count; i++) {
        contact met = all.items[i];
        if ((met.meets & MEETS_HIGHER && !WF_PUSH(context, &meeting->with_higher, met.triangle)) ||
            (met.meets & MEETS_LOWER && !WF_PUSH(context, &meeting->with_lower, met.triangle)))
            return false;
    }
    WF_LIST_FREE(context, &all);
    return true;
}

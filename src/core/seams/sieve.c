#include "core/seams/sieve.h"

#include "core/base/shard.h"
#include "core/spatial/morton.h"
#include "core/spatial/point_lanes.h"

enum { BLOCK_SLICE = 1 << 10, DIGIT_BITS = 12 };

typedef struct {
    const wf_surface *surface;
    const uint32_t *groups;
    wf_indices triangles;
    uint32_t *codes, *order; /* `order` is of places in `triangles`, and null until they move */
    wf_shards digits;
    unsigned shift; /* to the digit in hand */
    wf_sieve *sieve;
} builder;

static bool find_codes(wf_context *, void *shared, wf_slice slice) {
    const builder job = *(builder *)shared;
    const wf_morton_grid grid = wf_morton_grid_over(job.surface->bounds);
    for (size_t i = slice.begin; i < slice.end; i++) {
        size_t first = 3 * (size_t)job.triangles.items[i];
        wf_box box = wf_box_around(wf_surface_corner(job.surface, first),
                                   wf_surface_corner(job.surface, first + 1),
                                   wf_surface_corner(job.surface, first + 2));
        job.codes[i] = wf_morton_code(grid, wf_box_middle(box));
    }
    return true;
}

static bool take_digits(wf_context *, void *shared, wf_slice slice) {
    const builder job = *(builder *)shared;
    for (size_t i = slice.begin; i < slice.end; i++)
        job.digits.keys[i] = job.codes[job.order ? job.order[i] : i] >> job.shift &
                             ((1U << job.digits.key_bits) - 1);
    return true;
}

/* A radix sort by the top two digits of their Morton codes. */
static bool sort_triangles(wf_context *context, builder *job) {
    size_t count = job->triangles.count;
    unsigned bits = (unsigned)wf_min_size(wf_bits_for(count), DIGIT_BITS);
    job->codes = WF_NEW(context, uint32_t, count);
    job->digits =
        (wf_shards){count, 1, bits, WF_NEW(context, uint32_t, count), take_digits, .shared = job};
    if (wf_failed(context) ||
        !wf_parallel(context, count, wf_slice_size(count, 1 << 13), find_codes, job))
        return false;
    for (unsigned digit = 2; digit > 0; digit--) {
        job->shift = WF_MORTON_BITS - digit * bits;
        if (!wf_shard(context, &job->digits))
            return false;
        for (size_t i = 0; job->order && i < count; i++)
            job->digits.items[i] = job->order[job->digits.items[i]];
        job->order = job->digits.items;
    }
    return true;
}

static void bound_lanes(const wf_point_lanes p[3], double slack, wf_sieve_boxes *boxes,
                        size_t first) {
    const wf_doubles columns[3][3] = {
        {p[0].x, p[1].x, p[2].x}, {p[0].y, p[1].y, p[2].y}, {p[0].z, p[1].z, p[2].z}};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        wf_doubles a = columns[axis][0], b = columns[axis][1], c = columns[axis][2];
        wf_doubles_put_floats(boxes->low[axis] + first,
                              wf_doubles_min(a, wf_doubles_min(b, c)) - slack);
        wf_doubles_put_floats(boxes->high[axis] + first,
                              wf_doubles_max(a, wf_doubles_max(b, c)) + slack);
    }
}

/* Fills in a vector's worth of a block whose triangles are set. */
static void put_lanes(const builder *job, size_t block, size_t first) {
    const wf_surface *surface = job->surface;
    const wf_sieve *sieve = job->sieve;
    const wf_vec3 origin = wf_box_middle(surface->bounds);
    const double scale = 1 / wf_box_diagonal(surface->bounds);
    const wf_triangle_lanes own = wf_gather_triangles(surface->vertices, surface->corners.items,
                                                      sieve->blocks[block].triangles + first);
    wf_point_lanes p[3], normal = wf_lanes_normal(own.corners);
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++)
        p[i] = (wf_point_lanes){(own.corners[i].x - origin.x) * scale,
                                (own.corners[i].y - origin.y) * scale,
                                (own.corners[i].z - origin.z) * scale};
    bound_lanes(p, sieve->surely_off, &sieve->levels[0][block], first);
    wf_doubles length = wf_doubles_sqrt(wf_lanes_dot(normal, normal));
    wf_doubles inverse = wf_choose(length > 0, 1 / length, length);
    normal = (wf_point_lanes){normal.x * inverse, normal.y * inverse, normal.z * inverse};
    wf_doubles offset = -wf_lanes_dot(normal, p[0]);
    wf_sieve_triangle *out = &sieve->triangles[block * WF_SIEVE_WAYS + first];
#pragma GCC unroll 4
    for (size_t lane = 0; lane < WF_DOUBLES; lane++) {
#pragma GCC unroll 3
        for (size_t i = 0; i < 3; i++)
            out[lane].corners[i] =
                (struct wf_sieve_corner){(float)p[i].x[lane], (float)p[i].y[lane],
                                         (float)p[i].z[lane], own.vertices[i][lane]};
        out[lane].normal[0] = (float)normal.x[lane];
        out[lane].normal[1] = (float)normal.y[lane];
        out[lane].normal[2] = (float)normal.z[lane];
        out[lane].offset = (float)offset[lane];
    }
}

static void clear_boxes(wf_sieve_boxes *boxes, size_t from) {
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = from; i < WF_SIEVE_WAYS; i++) {
            boxes->low[axis][i] = INFINITY;
            boxes->high[axis][i] = -INFINITY;
        }
    }
}

/* Spare places repeat the last triangle. */
static bool fill_blocks(wf_context *, void *shared, wf_slice slice) {
    const builder job = *(builder *)shared;
    for (size_t number = slice.begin; number < slice.end; number++) {
        wf_sieve_block *block = &job.sieve->blocks[number];
        size_t first = number * WF_SIEVE_WAYS, left = job.triangles.count - first;
        for (size_t i = 0; i < WF_SIEVE_WAYS; i++) {
            block->triangles[i] = job.triangles.items[job.order[first + wf_min_size(i, left - 1)]];
            block->groups[i] = (int32_t)job.groups[block->triangles[i]];
        }
        for (size_t i = 0; i < WF_SIEVE_WAYS; i += WF_DOUBLES)
            put_lanes(&job, number, i);
        block->is_one_group =
            !memcmp(block->groups, block->groups + 1, sizeof block->groups - sizeof *block->groups);
        clear_boxes(&job.sieve->levels[0][number], left);
    }
    return true;
}

static void bound_boxes(const wf_sieve_boxes *own, wf_sieve_boxes *parent, size_t place) {
    for (int axis = 0; axis < 3; axis++) {
        float low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < WF_SIEVE_WAYS; i++) {
            low = own->low[axis][i] < low ? own->low[axis][i] : low;
            high = own->high[axis][i] > high ? own->high[axis][i] : high;
        }
        parent->low[axis][place] = low;
        parent->high[axis][place] = high;
    }
}

static bool build_tree(wf_context *context, wf_sieve *sieve) {
    size_t count = sieve->block_count;
    do {
        const wf_sieve_boxes *below = sieve->levels[sieve->root];
        size_t nodes = wf_slice_count(count, WF_SIEVE_WAYS);
        wf_sieve_boxes *level = sieve->levels[++sieve->root] =
            WF_NEW(context, wf_sieve_boxes, nodes);
        if (!level)
            return false;
        clear_boxes(&level[nodes - 1], 0);
        for (size_t i = 0; i < count; i++)
            bound_boxes(&below[i], &level[i / WF_SIEVE_WAYS], i % WF_SIEVE_WAYS);
        count = nodes;
    } while (count > 1);
    return true;
}

bool wf_sieve_build(wf_context *context, const wf_surface *surface, const uint32_t *groups,
                    wf_indices triangles, wf_sieve *sieve) {
    size_t blocks = wf_slice_count(triangles.count, WF_SIEVE_WAYS);
    float tolerance = (float)(surface->tolerance / wf_box_diagonal(surface->bounds));
    *sieve = (wf_sieve){WF_NEW(context, wf_sieve_block, blocks),
                        blocks,
                        WF_NEW(context, wf_sieve_triangle, blocks * WF_SIEVE_WAYS),
                        {WF_NEW(context, wf_sieve_boxes, blocks)},
                        .surely_off = tolerance + WF_SIEVE_ERROR,
                        tolerance - WF_SIEVE_ERROR};
    builder job = {surface, groups, triangles, .sieve = sieve};
    return !wf_failed(context) && sort_triangles(context, &job) &&
           wf_parallel(context, blocks, wf_slice_size(blocks, BLOCK_SLICE), fill_blocks, &job) &&
           build_tree(context, sieve);
}

#include "core/spatial/segment_grid.h"

#include "core/base/tolerance.h"
#include "core/base/wide.h"

bool wf_segment_grid_init(wf_context *context, wf_segment_grid *grid, wf_box box, size_t count,
                          double length, double reach) {
    /* Finer cells hold fewer segments, but each segment is in more of them. Segments that
     * are closer together than the reach are found all the same, so no cell need part those. */
    const double cells_per_segment = 1, segments_in_cell = 8, fewest_along = 1, most_along = 64;
    wf_vec3 size = wf_sub(box.high, box.low);
    double cells = cells_per_segment * (double)(count + 1), mean = length / (double)(count + 1);
    double uncrowded = length > 0 ? segments_in_cell * wf_max(size.x * size.y / length, reach) : 0;
    double side =
        wf_max(wf_max(sqrt(size.x * size.y / cells), (size.x + size.y) / cells),
               wf_max(wf_clamp(uncrowded, mean / most_along, mean / fewest_along), 2 * reach));
    *grid = (wf_segment_grid){{box.low.x, box.low.y},
                              1 / side,
                              reach,
                              (int)(size.x / side) + 1,
                              .rows = (int)(size.y / side) + 1};
    grid->heads = wf_allocate_filled(context, (size_t)grid->columns * (size_t)grid->rows,
                                     sizeof *grid->heads, 0xFF);
    return grid->heads && WF_RESERVE(context, &grid->segments, count) &&
           WF_RESERVE(context, &grid->buckets, count);
}

void wf_segment_grid_free(wf_context *context, wf_segment_grid *grid) {
    wf_free(context, grid->heads);
    WF_LIST_FREE(context, &grid->buckets);
    WF_LIST_FREE(context, &grid->segments);
    WF_LIST_FREE(context, &grid->found);
}

/* A segment in cells, and the box of those that it may touch once it is widened by `pad`. */
typedef struct {
    wf_doubles from, to;
    double pad;
    int left, top, right, bottom;
} scan;

static inline scan scan_of(const wf_segment_grid *grid, wf_segment segment, double reach) {
    const wf_doubles origin = {grid->origin.x, grid->origin.y}, zero = {};
    const wf_doubles last = {grid->columns - 1, grid->rows - 1};
    wf_doubles from =
        ((wf_doubles){segment.from.x, segment.from.y} - origin) * grid->cells_per_unit;
    wf_doubles to = ((wf_doubles){segment.to.x, segment.to.y} - origin) * grid->cells_per_unit;
    double pad = reach * grid->cells_per_unit;
    wf_doubles low = wf_doubles_clamp(wf_doubles_min(from, to) - pad, zero, last);
    wf_doubles high = wf_doubles_clamp(wf_doubles_max(from, to) + pad, zero, last);
    return (scan){from, to, pad, (int)low[0], (int)low[1], (int)high[0], (int)high[1]};
}

/* Most segments are short, and their box is close enough. */
static inline bool fills_box(const scan *own) {
    return (own->right - own->left) * (own->bottom - own->top) <= 1;
}

/* Narrows the box's columns to those that the segment touches in a row. */
static void narrow_to_row(const scan *own, int row, int *left, int *right) {
    wf_doubles step = own->to - own->from;
    wf_doubles heights = (wf_doubles){row - own->pad, row + 1 + own->pad} - own->from[1];
    wf_doubles shares = wf_doubles_clamp(heights / step[1], wf_doubles_of(0), wf_doubles_of(1));
    wf_doubles x =
        step[1] == 0 ? (wf_doubles){own->from[0], own->to[0]} : own->from[0] + shares * step[0];
    *left = (int)wf_clamp(wf_min(x[0], x[1]) - own->pad, own->left, own->right);
    *right = (int)wf_clamp(wf_max(x[0], x[1]) + own->pad, own->left, own->right);
}

/* The first and the last cell that the segment may touch in a row. */
static inline void cells_in_row(const wf_segment_grid *grid, const scan *own, int row,
                                uint32_t **first, uint32_t **last) {
    int left = own->left, right = own->right;
    if (!fills_box(own))
        narrow_to_row(own, row, &left, &right);
    uint32_t *cells = grid->heads + (size_t)row * (size_t)grid->columns;
    *first = cells + left;
    *last = cells + right;
}

static inline bool add_to_cell(wf_context *context, wf_segment_grid *grid, wf_floats ends,
                               uint32_t *cell) {
    if (*cell == WF_NONE || grid->buckets.items[*cell].count == WF_BUCKET_SIZE) {
        if (!WF_PUSH(context, &grid->buckets, (wf_bucket){.next = *cell}))
            return false;
        *cell = (uint32_t)grid->buckets.count - 1;
    }
    wf_bucket *bucket = &grid->buckets.items[*cell];
    uint32_t place = bucket->count++;
    bucket->x[0][place] = ends[0];
    bucket->y[0][place] = ends[1];
    bucket->x[1][place] = ends[2];
    bucket->y[1][place] = ends[3];
    bucket->segments[place] = (uint32_t)grid->segments.count;
    return true;
}

bool wf_segment_grid_add(wf_context *context, wf_segment_grid *grid, wf_segment segment) {
    uint32_t *cell, *last;
    scan own = scan_of(grid, segment, grid->reach);
    wf_floats ends = {(float)own.from[0], (float)own.from[1], (float)own.to[0], (float)own.to[1]};
    for (int row = own.top; row <= own.bottom; row++)
        for (cells_in_row(grid, &own, row, &cell, &last); cell <= last; cell++)
            if (!add_to_cell(context, grid, ends, cell))
                return false;
    return WF_PUSH(context, &grid->segments, (wf_gridded_segment){segment, 0});
}

bool wf_segment_grid_add_paths(wf_context *context, wf_segment_grid *grid, const wf_paths *paths) {
    for (size_t step = 1; step < paths->steps.count; step++) {
        wf_vec3 from = wf_path_point(paths, step - 1), to = wf_path_point(paths, step);
        if (!wf_poll(context, 1) ||
            (!wf_starts_path(paths, step) &&
             !wf_segment_grid_add(context, grid, (wf_segment){{from.x, from.y}, {to.x, to.y}})))
            return false;
    }
    return true;
}

/* A rectangle around a segment, and the most slope to it that is of interest. */
typedef struct {
    float x, y, heading_x, heading_y;
    float from, to, half_width;
    float steepest, slack;
} window;

static inline window window_around(const wf_segment_grid *grid, const scan *own, double steepest) {
    wf_doubles step = own->to - own->from;
    double length = sqrt(step[0] * step[0] + step[1] * step[1]);
    wf_doubles heading = length > 0 ? step / length : (wf_doubles){1, 0};
    double slack = WF_FLOAT_MARGIN * (grid->columns + grid->rows + length);
    double reach = grid->reach * grid->cells_per_unit + slack;
    /* To run beside it, another must do more than touch its end. */
    double beyond = steepest < INFINITY ? -wf_min(slack, length / 4) : reach;
    return (window){(float)own->from[0], (float)own->from[1], (float)heading[0],
                    (float)heading[1],   (float)-beyond,      (float)(length + beyond),
                    (float)reach,        (float)steepest,     (float)(2 * slack)};
}

static inline unsigned lanes_within(const window *within, const wf_bucket *bucket) {
    // NOLINTNEXTLINE(readability-redundant-casting): gcc warns of comparing two enums
    static_assert((int)WF_BUCKET_SIZE == WF_FLOATS, "a vector holds a bucket");
    wf_floats along[2], off[2];
    for (int end = 0; end < 2; end++) {
        wf_floats x = wf_floats_at(bucket->x[end]) - within->x,
                  y = wf_floats_at(bucket->y[end]) - within->y;
        along[end] = x * within->heading_x + y * within->heading_y;
        off[end] = y * within->heading_x - x * within->heading_y;
    }
    wf_floats first = wf_floats_min(along[0], along[1]), last = wf_floats_max(along[0], along[1]);
    wf_floats low = wf_floats_min(off[0], off[1]), high = wf_floats_max(off[0], off[1]);
    wf_float_mask outside = (last < within->from) | (first > within->to) |
                            (high < -within->half_width) | (low > within->half_width) |
                            (high - low > within->steepest * (last - first) + within->slack);
    return ~wf_float_mask_bits(outside) & ((1U << bucket->count) - 1);
}

static inline bool search_bucket(wf_context *context, wf_segment_grid *grid, const window *within,
                                 const wf_bucket *bucket) {
    unsigned lanes = lanes_within(within, bucket);
    if (!lanes)
        return true;
    if (!WF_RESERVE(context, &grid->found, WF_BUCKET_SIZE))
        return false;
    uint32_t *out = grid->found.items + grid->found.count;
    for (unsigned i = 0; i < WF_BUCKET_SIZE; i++) {
        *out = bucket->segments[i];
        out += lanes >> i & 1;
    }
    grid->found.count = (size_t)(out - grid->found.items);
    return true;
}

bool wf_segment_grid_find_beside(wf_context *context, wf_segment_grid *grid, wf_segment segment,
                                 double steepest) {
    const wf_bucket *buckets = grid->buckets.items;
    uint32_t *cell, *last;
    size_t work = 1;
    scan own = scan_of(grid, segment, 0);
    window within = window_around(grid, &own, steepest);
    grid->searches++;
    grid->found.count = 0;
    for (int row = own.top; row <= own.bottom; row++)
        for (cells_in_row(grid, &own, row, &cell, &last); cell <= last; cell++, work++)
            for (uint32_t at = *cell; at != WF_NONE; at = buckets[at].next, work++)
                if (!search_bucket(context, grid, &within, &buckets[at]))
                    return false;
    size_t kept = 0;
    for (size_t i = 0; i < grid->found.count; i++) {
        uint32_t number = grid->found.items[kept] = grid->found.items[i];
        kept += grid->segments.items[number].last_search != grid->searches;
        grid->segments.items[number].last_search = grid->searches;
    }
    grid->found.count = kept;
    return wf_poll(context, work / 4);
}

bool wf_segment_grid_find(wf_context *context, wf_segment_grid *grid, wf_segment segment) {
    return wf_segment_grid_find_beside(context, grid, segment, INFINITY);
}

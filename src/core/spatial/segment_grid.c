#include "core/spatial/segment_grid.h"

#include "core/base/wide.h"

bool wf_segment_grid_init(wf_context *context, wf_segment_grid *grid, wf_box box, size_t count,
                          double length, double reach) {
    /* Finer cells hold fewer segments, but each segment is in more of them. */
    const double cells_per_segment = 4, segments_in_cell = 4, fewest_along = 4, most_along = 64;
    wf_vec3 size = wf_sub(box.high, box.low);
    double cells = cells_per_segment * (double)(count + 1), mean = length / (double)(count + 1);
    double uncrowded = length > 0 ? segments_in_cell * size.x * size.y / length : 0;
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
           WF_RESERVE(context, &grid->entries, 3 * count);
}

void wf_segment_grid_free(wf_context *context, wf_segment_grid *grid) {
    wf_free(context, grid->heads);
    WF_LIST_FREE(context, &grid->entries);
    WF_LIST_FREE(context, &grid->segments);
    WF_LIST_FREE(context, &grid->found);
}

/* A segment in cells, from the top down, and widened by `pad`. */
typedef struct {
    wf_vec2 top, bottom;
    double slope, pad;
    int first_row, last_row;
} scan;

static inline int cell_within(double place, int count) {
    return (int)wf_clamp(place, 0, count - 1);
}

static inline scan scan_of(const wf_segment_grid *grid, wf_segment segment, double pad) {
    double scale = grid->cells_per_unit;
    wf_vec2 a = {(segment.from.x - grid->origin.x) * scale,
                 (segment.from.y - grid->origin.y) * scale};
    wf_vec2 b = {(segment.to.x - grid->origin.x) * scale, (segment.to.y - grid->origin.y) * scale};
    scan own = {a.y <= b.y ? a : b, a.y <= b.y ? b : a, .pad = pad * scale};
    own.first_row = cell_within(own.top.y - own.pad, grid->rows);
    own.last_row = cell_within(own.bottom.y + own.pad, grid->rows);
    if (own.top.y < own.bottom.y && own.first_row < own.last_row)
        own.slope = (own.bottom.x - own.top.x) / (own.bottom.y - own.top.y);
    return own;
}

/* The first and the last cell that the segment touches in a row. */
static inline void cells_in_row(const wf_segment_grid *grid, const scan *own, int row,
                                uint32_t **first, uint32_t **last) {
    double above = wf_max(row - own->pad - own->top.y, 0),
           below = wf_max(own->bottom.y - (row + 1 + own->pad), 0);
    double a = own->top.x + above * own->slope, b = own->bottom.x - below * own->slope;
    uint32_t *cells = grid->heads + (size_t)row * (size_t)grid->columns;
    *first = cells + cell_within(wf_min(a, b) - own->pad, grid->columns);
    *last = cells + cell_within(wf_max(a, b) + own->pad, grid->columns);
}

bool wf_segment_grid_add(wf_context *context, wf_segment_grid *grid, wf_segment segment) {
    uint32_t number = (uint32_t)grid->segments.count, *cell, *last;
    scan own = scan_of(grid, segment, grid->reach);
    for (int row = own.first_row; row <= own.last_row; row++) {
        for (cells_in_row(grid, &own, row, &cell, &last); cell <= last; cell++) {
            if (!WF_PUSH(context, &grid->entries, (wf_cell_entry){number, *cell}))
                return false;
            *cell = (uint32_t)grid->entries.count - 1;
        }
    }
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

typedef struct {
    wf_doubles low, high;
} bounds;

static inline bounds bounds_of(const wf_segment *segment, double pad) {
    wf_doubles from = wf_doubles_at(&segment->from.x), to = wf_doubles_at(&segment->to.x);
    return (bounds){wf_doubles_min(from, to) - pad, wf_doubles_max(from, to) + pad};
}

static inline bool are_apart(bounds a, bounds b) {
    return wf_mask_bits((a.low > b.high) | (b.low > a.high));
}

bool wf_segment_grid_find(wf_context *context, wf_segment_grid *grid, wf_segment segment) {
    uint32_t search = ++grid->searches, *cell, *last;
    size_t work = 1;
    scan own = scan_of(grid, segment, 0);
    bounds reach = bounds_of(&segment, grid->reach);
    grid->found.count = 0;
    for (int row = own.first_row; row <= own.last_row; row++) {
        for (cells_in_row(grid, &own, row, &cell, &last); cell <= last; cell++, work++) {
            for (uint32_t at = *cell; at != WF_NONE; at = grid->entries.items[at].next, work++) {
                uint32_t number = grid->entries.items[at].segment;
                wf_gridded_segment *other = &grid->segments.items[number];
                if (are_apart(reach, bounds_of(&other->segment, 0)) || other->last_search == search)
                    continue;
                other->last_search = search;
                if (!WF_PUSH(context, &grid->found, number))
                    return false;
            }
        }
    }
    return wf_poll(context, work / 4);
}

/* Walks the cells of a grid that a triangle or a line touches, row by row. */
#ifndef WF_SPATIAL_ROWS_H
#define WF_SPATIAL_ROWS_H

#include "core/spatial/grid.h"

/* A triangle, in cells, as it is met from the top row down. */
typedef struct {
    wf_vec3 top, middle, bottom;
    double long_slope, upper_slope, lower_slope; /* of its edges, in x for each y */
    wf_box box;
    wf_cells cells;
    double left, right; /* where it leaves the row above */
} wf_rows;

static inline void wf_order_by_y(const wf_vec3 **upper, const wf_vec3 **lower) {
    const wf_vec3 *both[] = {*upper, *lower};
    bool swap = (*upper)->y > (*lower)->y;
    *upper = both[swap];
    *lower = both[!swap];
}

static inline void wf_cross_at(wf_rows *own, double y) {
    y = wf_clamp(y, own->top.y, own->bottom.y);
    double below = y - own->middle.y, on_long = own->top.x + (y - own->top.y) * own->long_slope;
    double on_short =
        own->middle.x + wf_min(below, 0) * own->upper_slope + wf_max(below, 0) * own->lower_slope;
    own->left = wf_min(on_long, on_short);
    own->right = wf_max(on_long, on_short);
}

static inline __attribute__((always_inline)) wf_rows wf_rows_of(const wf_grid *grid,
                                                          wf_triangle corners) {
    const double hair = 1e-9; /* so that no edge is level */
    wf_box box = wf_grid_box_of(grid, corners);
    wf_order_by_y(&corners.a, &corners.b);
    wf_order_by_y(&corners.b, &corners.c);
    wf_order_by_y(&corners.a, &corners.b);
    wf_rows own = {wf_grid_place(grid, *corners.a), wf_grid_place(grid, *corners.b),
                wf_grid_place(grid, *corners.c), .box = box};
    own.top.y -= hair;
    own.bottom.y += hair;
    own.long_slope = (own.bottom.x - own.top.x) / (own.bottom.y - own.top.y);
    own.upper_slope = (own.middle.x - own.top.x) / (own.middle.y - own.top.y);
    own.lower_slope = (own.bottom.x - own.middle.x) / (own.bottom.y - own.middle.y);
    own.cells = wf_grid_cells_under(grid, corners);
    wf_cross_at(&own, own.cells.top);
    return own;
}

/* The cells of one row. Rows must be asked for in order. */
static inline wf_cells wf_next_row(wf_rows *own, int row) {
    double left = own->left, right = own->right;
    wf_cross_at(own, row + 1);
    bool has_corner = (own->middle.y >= row) & (own->middle.y <= row + 1);
    double corner = has_corner ? own->middle.x : left;
    left = wf_min(wf_min(left, corner), own->left);
    right = wf_max(wf_max(right, corner), own->right);
    return (wf_cells){wf_cell_within(left, own->cells.left, own->cells.right), row,
                      wf_cell_within(right, own->cells.left, own->cells.right), row};
}

#endif

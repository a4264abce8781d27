/* Conservative scanline rasterisation, with a plane that bounds the nearness in each cell. */
#include "core/spatial/grid.h"

#include "core/base/inline.h"
#include "core/base/tolerance.h"

#include <float.h>

wf_grid wf_grid_over(wf_box box, double cells_per_unit) {
    const double rim = 1.4142; /* odd, to keep round coordinates off the cells' walls */
    wf_grid grid = {wf_sub(box.low, (wf_vec3){rim / cells_per_unit, rim / cells_per_unit, 0}),
                    .cells_per_unit = cells_per_unit};
    wf_vec3 far = wf_grid_place(&grid, box.high);
    wf_grid_set_cells(&grid, (wf_cells){0, 0, (int)far.x + 1, (int)far.y + 1});
    return grid;
}

/* An edge on a triangle's left in one lane, and one on its right in the other, whose x is negated.
 * So in both, what lies within has the greater x. */
typedef struct {
    wf_doubles x, y, slope;
} sides;

/* A triangle in cells, from the top down. */
typedef struct {
    wf_vec3 top, middle, bottom;
    sides upper, lower; /* the long edge is in both */
    wf_box box;
    wf_cells cells;
    wf_doubles least, most; /* of the cells, as `sides` have them */
} rows;

/* Each edge's y is moved to the side of a row at which it is farthest out. */
static inline sides sides_of(const rows *own, wf_vec3 from, wf_vec3 to, bool long_is_left) {
    wf_doubles x = {own->top.x, from.x}, y = {own->top.y, from.y};
    wf_doubles slope =
        ((wf_doubles){own->bottom.x, to.x} - x) / ((wf_doubles){own->bottom.y, to.y} - y);
    int left = !long_is_left, right = long_is_left;
    sides both = {{x[left], -x[right]}, {y[left], y[right]}, {slope[left], -slope[right]}};
    both.y -= wf_choose(both.slope < 0, wf_doubles_of(1), wf_doubles_of(0));
    return both;
}

WF_INLINE rows rows_of(const wf_grid *grid, wf_triangle corners) {
    const double hair = 1e-9; /* so that no edge is level */
    wf_box box = wf_grid_box_of(grid, corners);
    wf_sort_by_y(&corners);
    rows own = {wf_grid_place(grid, *corners.a), wf_grid_place(grid, *corners.b),
                wf_grid_place(grid, *corners.c), .box = box};
    own.top.y -= hair;
    own.bottom.y += hair;
    bool long_is_left = wf_cross(wf_sub(own.middle, own.top), wf_sub(own.bottom, own.middle)).z > 0;
    own.upper = sides_of(&own, own.top, own.middle, long_is_left);
    own.lower = sides_of(&own, own.middle, own.bottom, long_is_left);
    own.cells = wf_grid_cells_under(grid, corners);
    own.least = (wf_doubles){own.cells.left, -own.cells.right};
    own.most = (wf_doubles){own.cells.right, -own.cells.left};
    return own;
}

/* The cells of one row that lie within all three edges. */
static inline wf_cells cells_in_row(const rows *own, int row) {
    wf_doubles y = wf_doubles_of(row);
    wf_doubles x = wf_doubles_max(own->upper.x + (y - own->upper.y) * own->upper.slope,
                                  own->lower.x + (y - own->lower.y) * own->lower.slope);
    x = wf_doubles_clamp(x, own->least, own->most);
    return (wf_cells){(int)x[0], row, -(int)x[1], row};
}

/* Nearness at a cell is at least `low`, and at most `high`, plus x and y times its column and row.
 */
typedef struct {
    double x, y, low, high;
} slope;

/* Any slope gives true bounds. This one is the triangle's, but level across a sliver, whose own
 * could be very steep over a whole cell. */
static inline slope slope_of(const rows *own) {
    const double damping = 0.25;
    wf_vec3 u = wf_sub(own->middle, own->top), v = wf_sub(own->bottom, own->top);
    wf_vec3 normal = wf_cross(u, v);
    double weight = 1 / (normal.z * normal.z +
                         damping * (u.x * u.x + u.y * u.y + v.x * v.x + v.y * v.y + damping));
    double x = (damping * (u.x * u.z + v.x * v.z) - normal.x * normal.z) * weight;
    double y = (damping * (u.y * u.z + v.y * v.z) - normal.y * normal.z) * weight;
    double at_top = own->top.z - x * own->top.x - y * own->top.y;
    double by_u = u.z - x * u.x - y * u.y, by_v = v.z - x * v.x - y * v.y;
    double slack = WF_FLOAT_MARGIN * (fabs(own->box.low.z) + fabs(own->box.high.z) + fabs(x));
    return (slope){x, y,
                   at_top + wf_min(wf_min(by_u, by_v), 0) + wf_min(x, 0) + wf_min(y, 0) - slack,
                   at_top + wf_max(wf_max(by_u, by_v), 0) + wf_max(x, 0) + wf_max(y, 0) + slack};
}

static inline wf_floats along_row(slope tilt, double bound, int column, int row) {
    return wf_grid_value(bound + tilt.x * column + tilt.y * row) +
           wf_grid_value(tilt.x) * (wf_floats){0, 1, 2, 3};
}

void wf_grid_lower_by_rows(const wf_grid *shared_grid, const wf_vec3 *a, const wf_vec3 *b,
                           const wf_vec3 *c) {
    const wf_grid grid = *shared_grid;
    rows own = rows_of(&grid, (wf_triangle){a, b, c});
    slope tilt = slope_of(&own);
    wf_floats farthest = wf_floats_of(wf_grid_value(own.box.low.z));
    for (int row = own.cells.top; row <= own.cells.bottom; row++) {
        wf_cells span = cells_in_row(&own, row);
        for (int column = span.left; column <= span.right; column += WF_BLOCK)
            wf_lower_lanes(wf_grid_at(&grid, column, row), wf_lanes_up_to(column, span.right),
                           wf_floats_max(along_row(tilt, tilt.low, column, row), farthest));
    }
}

/* The cells from `column` to `last`, up to a vector's worth, that the triangle may be as near as.
 */
static inline unsigned lanes_reached(const wf_grid *grid, const rows *own, slope tilt, int column,
                                     int last, int row) {
    wf_floats there = wf_floats_min(along_row(tilt, tilt.high, column, row),
                                    wf_floats_of(wf_grid_value(own->box.high.z)));
    return wf_float_mask_bits((wf_floats_at(wf_grid_at(grid, column, row)) <= there) &
                              wf_lanes_up_to(column, last));
}

bool wf_grid_reaches_by_rows(const wf_grid *shared_grid, const wf_vec3 *a, const wf_vec3 *b,
                             const wf_vec3 *c) {
    const wf_grid grid = *shared_grid;
    rows own = rows_of(&grid, (wf_triangle){a, b, c});
    if (!wf_within_guard_band(own.box))
        return true;
    slope tilt = slope_of(&own);
    for (int row = own.cells.top; row <= own.cells.bottom; row++) {
        wf_cells span = cells_in_row(&own, row);
        for (int column = span.left; column <= span.right; column += WF_BLOCK)
            if (lanes_reached(&grid, &own, tilt, column, span.right, row))
                return true;
    }
    return false;
}

enum { BITS = 64 };

/* Leaves out rows that lie beside none of the wanted 64ths of a step, from `start`. */
static inline void narrow_rows(rows *own, wf_vec3 start, wf_vec3 step, uint64_t wanted) {
    wf_vec3 twice_area = wf_cross(wf_sub(own->middle, own->top), wf_sub(own->bottom, own->top));
    double slack = 1 + fabs(twice_area.z * step.x) / (step.x * step.x + step.y * step.y);
    double first = wanted & 1 ? -(double)FLT_MAX : __builtin_ctzll(wanted);
    double end = wanted >> (BITS - 1) ? (double)FLT_MAX : BITS - __builtin_clzll(wanted);
    double from = start.y + step.y * first / BITS, to = start.y + step.y * end / BITS;
    wf_cells all = own->cells;
    own->cells.top = wf_cell_within(wf_min(from, to) - slack, all.top, all.bottom);
    own->cells.bottom = wf_cell_within(wf_max(from, to) + slack, all.top, all.bottom);
}

uint64_t wf_grid_reaches_where(const wf_grid *shared_grid, const wf_vec3 *a, const wf_vec3 *b,
                               const wf_vec3 *c, uint64_t wanted) {
    const wf_grid grid = *shared_grid;
    rows own = rows_of(&grid, (wf_triangle){a, b, c});
    wf_vec3 start = wf_grid_place(&grid, *a), step = wf_sub(wf_grid_place(&grid, *b), start);
    if (!wf_within_guard_band(own.box) || fabs(step.x) + fabs(step.y) < 1)
        return wanted;
    narrow_rows(&own, start, step, wanted);
    step = wf_scale(step, BITS / (step.x * step.x + step.y * step.y));
    double half_cell = 0.501 * (fabs(step.x) + fabs(step.y));
    slope tilt = slope_of(&own);
    uint64_t reached = 0;
    for (int row = own.cells.top; row <= own.cells.bottom; row++) {
        wf_cells span = cells_in_row(&own, row);
        for (int column = span.left; column <= span.right; column += WF_BLOCK) {
            unsigned lanes = lanes_reached(&grid, &own, tilt, column, span.right, row);
            if (!lanes)
                continue;
            double base = (column + 0.5 - start.x) * step.x + (row + 0.5 - start.y) * step.y;
            double one = base + __builtin_ctz(lanes) * step.x,
                   other = base + (31 - __builtin_clz(lanes)) * step.x;
            int first = wf_cell_within(wf_min(one, other) - half_cell, 0, BITS - 1);
            int last = wf_cell_within(wf_max(one, other) + half_cell, 0, BITS - 1);
            reached |= UINT64_MAX << first & UINT64_MAX >> (BITS - 1 - last);
        }
    }
    return reached & wanted;
}

/* A coarse depth buffer with conservative rasterisation, for culling before the exact test.
 *
 * Each cell holds a nearness, which is z and grows toward the eye. A triangle is taken to touch
 * every cell that it overlaps at all, over the whole range of nearness that it has there. A line
 * counts as a triangle with a corner twice. */
#ifndef WF_SPATIAL_GRID_H
#define WF_SPATIAL_GRID_H

#include "core/base/wide.h"
#include "core/spatial/triangle.h"

enum {
    WF_USUAL_CELLS_ACROSS = 1024, /* more seldom pay for the cache that they take */
    WF_MAX_CELLS_ACROSS = 4096,
    WF_BLOCK = 4, /* cells in a vector */
};

/* A rectangle of cells, with all four bounds inclusive. */
typedef struct {
    int left, top, right, bottom;
} wf_cells;

typedef struct {
    wf_vec3 origin;
    double cells_per_unit;
    wf_cells cells; /* what lies beyond them counts for the outermost */
    int stride;
    float *values;
} wf_grid;

/* Lays the cells over the box, with a rim of cells around it. */
wf_grid wf_grid_over(wf_box box, double cells_per_unit);

/* Rows are padded, so that a vector may start at any cell. */
static inline size_t wf_grid_size(const wf_grid *grid) {
    return (size_t)grid->stride * (size_t)(grid->cells.bottom - grid->cells.top + 1);
}

static inline void wf_grid_set_cells(wf_grid *grid, wf_cells cells) {
    grid->cells = cells;
    grid->stride = cells.right - cells.left + WF_BLOCK;
}

static inline void wf_grid_fill(const wf_grid *grid, float value) {
    for (size_t i = 0, size = wf_grid_size(grid); i < size; i++)
        grid->values[i] = value;
}

static inline float *wf_grid_at(const wf_grid *grid, int column, int row) {
    return &grid->values[(row - grid->cells.top) * grid->stride + column - grid->cells.left];
}

/* A point in the grid's space: x and y in cells, and z from the origin's. */
static inline wf_vec3 wf_grid_place(const wf_grid *grid, wf_vec3 point) {
    wf_vec3 p = wf_sub(point, grid->origin);
    return (wf_vec3){p.x * grid->cells_per_unit, p.y * grid->cells_per_unit, p.z};
}

static inline int wf_cell_within(double place, int first, int last) {
    return (int)wf_clamp(place, first, last);
}

/* For a box in the grid's space. Beyond the guard band, corners are too imprecise to rasterise by.
 */
static inline bool wf_within_guard_band(wf_box box) {
    return wf_max(wf_max(-box.low.x, box.high.x), wf_max(-box.low.y, box.high.y)) < 1e6;
}

/* Rounding keeps the order of two values, or makes them equal. */
static inline float wf_grid_value(double placed_z) {
    return (float)wf_clamp(placed_z, -1e30, 1e30);
}

static inline wf_box wf_grid_box_of(const wf_grid *grid, wf_triangle corners) {
    wf_box box = wf_box_around(*corners.a, *corners.b, *corners.c);
    return (wf_box){wf_grid_place(grid, box.low), wf_grid_place(grid, box.high)};
}

/* The cells that the triangle's bounding box overlaps. */
static inline wf_cells wf_grid_cells_under(const wf_grid *grid, wf_triangle corners) {
    typedef int pair __attribute__((vector_size(2 * sizeof(int))));
    static_assert(WF_DOUBLES == 2, "a vector holds x and y");
    wf_doubles a = wf_doubles_at(&corners.a->x), b = wf_doubles_at(&corners.b->x);
    wf_doubles c = wf_doubles_at(&corners.c->x), origin = wf_doubles_at(&grid->origin.x);
    wf_doubles first = {grid->cells.left, grid->cells.top},
               last = {grid->cells.right, grid->cells.bottom};
    wf_doubles ends[] = {wf_doubles_min(a, wf_doubles_min(b, c)),
                         wf_doubles_max(a, wf_doubles_max(b, c))};
    pair cells[2];
    for (int i = 0; i < 2; i++)
        cells[i] = __builtin_convertvector(
            wf_doubles_clamp((ends[i] - origin) * grid->cells_per_unit, first, last), pair);
    return (wf_cells){cells[0][0], cells[0][1], cells[1][0], cells[1][1]};
}

/* The lanes, from a row's cell `column` on, that are not past `last`. */
static inline wf_float_mask wf_lanes_up_to(int column, int last) {
    return (wf_floats){0, 1, 2, 3} <= (float)(last - column);
}

static inline void wf_lower_lanes(float *values, wf_float_mask lanes, wf_floats to) {
    wf_floats lowered =
        wf_floats_min(wf_floats_at(values), wf_choose_floats(lanes, to, wf_floats_of(INFINITY)));
    memcpy(values, &lowered, sizeof lowered);
}

/* These three rasterise the triangle row by row, with its own outline and slope. */

/* Leaves no cell that the triangle touches nearer than the triangle's farthest there. It
 * must be within the guard band. */
void wf_grid_lower_by_rows(const wf_grid *grid, const wf_vec3 *a, const wf_vec3 *b,
                           const wf_vec3 *c);

/* Whether the triangle may be as near as some cell that it touches. */
bool wf_grid_reaches_by_rows(const wf_grid *grid, const wf_vec3 *a, const wf_vec3 *b,
                             const wf_vec3 *c);

/* The same, with a bit for each 64th of the way from `a` to `b` beside which it may be. The first
 * and last bits also stand for what lies beyond. Only those in `wanted`, which is not 0, are set.
 */
uint64_t wf_grid_reaches_where(const wf_grid *grid, const wf_vec3 *a, const wf_vec3 *b,
                               const wf_vec3 *c, uint64_t wanted);

/* As wf_grid_lower_by_rows, but a small triangle is taken as its box. */
static inline void wf_grid_lower(const wf_grid *grid, wf_triangle corners) {
    wf_cells cells = wf_grid_cells_under(grid, corners);
    if (((cells.right - cells.left) | (cells.bottom - cells.top)) >= WF_BLOCK) {
        wf_grid_lower_by_rows(grid, corners.a, corners.b, corners.c);
        return;
    }
    double farthest = wf_min(corners.a->z, wf_min(corners.b->z, corners.c->z)) - grid->origin.z;
    float *values = wf_grid_at(grid, cells.left, cells.top);
    for (int row = cells.top; row <= cells.bottom; row++, values += grid->stride)
        wf_lower_lanes(values, wf_lanes_up_to(cells.left, cells.right),
                       wf_floats_of(wf_grid_value(farthest)));
}

#endif

/* The cells of a wf_line_bins that a triangle or a line touches: conservative rasterisation. A
 * batch is set up with a shape in each vector lane, and each shape is then scanned with a row in
 * each. */
#ifndef WF_HIDE_FOOTPRINT_H
#define WF_HIDE_FOOTPRINT_H

#include "core/hide/line_bins.h"

enum { WF_FOOTPRINTS = 64 };

/* The edges of a triangle whose corners are from the top down. A line has only the first. */
enum { WF_LONG_EDGE, WF_UPPER_EDGE, WF_LOWER_EDGE };

typedef struct {
    float x[3][WF_FOOTPRINTS], y[3][WF_FOOTPRINTS];              /* in the grid's space */
    float run[3][WF_FOOTPRINTS], inverse_rise[3][WF_FOOTPRINTS]; /* of each edge */
    int32_t first_row[WF_FOOTPRINTS], end_row[WF_FOOTPRINTS];
} wf_footprints;

/* Of a cell: well above the rounding of floats. */
constexpr float WF_BIN_MARGIN = 0x1p-10F;

typedef struct {
    wf_floats x, y;
} wf_grid_points;

static inline void wf_put_upper_first(wf_grid_points *a, wf_grid_points *b) {
    wf_float_mask swap = a->y > b->y;
    wf_grid_points upper = {wf_choose_floats(swap, b->x, a->x), wf_floats_min(a->y, b->y)};
    *b = (wf_grid_points){wf_choose_floats(swap, a->x, b->x), wf_floats_max(a->y, b->y)};
    *a = upper;
}

static inline void wf_put_edge(wf_footprints *all, size_t first, int edge, wf_grid_points from,
                               wf_grid_points to) {
    wf_floats_put(all->run[edge] + first, to.x - from.x);
    wf_floats_put(all->inverse_rise[edge] + first, 1 / (to.y - from.y + 1e-20F));
}

static inline wf_ints wf_row_at(const wf_line_bins *bins, wf_floats y) {
    return __builtin_convertvector(wf_floats_clamp(y, 0, (float)(bins->rows - 1)), wf_ints);
}

/* Works out the rest of a vector's worth from their two or three corners. */
static inline void wf_set_up_footprints(const wf_line_bins *bins, wf_footprints *all, size_t first,
                                        int corners) {
    wf_grid_points p[3];
    for (int i = 0; i < corners; i++)
        p[i] = (wf_grid_points){wf_floats_at(all->x[i] + first), wf_floats_at(all->y[i] + first)};
    wf_put_upper_first(&p[0], &p[1]);
    if (corners == 3) {
        wf_put_upper_first(&p[1], &p[2]);
        wf_put_upper_first(&p[0], &p[1]);
        wf_put_edge(all, first, WF_UPPER_EDGE, p[0], p[1]);
        wf_put_edge(all, first, WF_LOWER_EDGE, p[1], p[2]);
        wf_floats_put(all->y[1] + first, p[1].y);
    }
    wf_put_edge(all, first, WF_LONG_EDGE, p[0], p[corners - 1]);
    wf_floats_put(all->x[0] + first, p[0].x);
    wf_floats_put(all->y[0] + first, p[0].y);
    wf_ints_put(all->first_row + first, wf_row_at(bins, p[0].y - WF_BIN_MARGIN));
    wf_ints_put(all->end_row + first, wf_row_at(bins, p[corners - 1].y + WF_BIN_MARGIN) + 1);
}

/* How far x has moved along an edge, by each y. */
static inline wf_floats wf_drift(const wf_footprints *all, size_t own, int edge, wf_floats y) {
    wf_floats share = (y - all->y[edge == WF_LOWER_EDGE][own]) * all->inverse_rise[edge][own];
    return wf_floats_clamp(share, 0, 1) * all->run[edge][own];
}

/* A queue is to be emptied once it is this long. */
enum { WF_RUNS_DUE = 256, WF_MOST_RUNS = WF_RUNS_DUE + WF_MOST_BINS_ACROSS + 2 * WF_FLOATS };

/* Each run is the cells of one row from `begin` up to `end`. */
typedef struct {
    int32_t begin[WF_MOST_RUNS], end[WF_MOST_RUNS], owner[WF_MOST_RUNS];
} wf_cell_runs;

/* Writes the runs of a vector's worth of rows at `place`. */
static inline void wf_put_cell_runs(const wf_line_bins *bins, const wf_footprints *all, size_t own,
                                    int corners, wf_ints rows, wf_cell_runs *runs, size_t place) {
    wf_floats top = __builtin_convertvector(rows, wf_floats) - WF_BIN_MARGIN,
              bottom = top + (1 + 2 * WF_BIN_MARGIN);
    wf_floats a = wf_drift(all, own, WF_LONG_EDGE, top),
              b = wf_drift(all, own, WF_LONG_EDGE, bottom);
    wf_floats left = wf_floats_min(a, b), right = wf_floats_max(a, b);
    if (corners == 3) {
        wf_floats c =
            wf_drift(all, own, WF_UPPER_EDGE, top) + wf_drift(all, own, WF_LOWER_EDGE, top);
        wf_floats d =
            wf_drift(all, own, WF_UPPER_EDGE, bottom) + wf_drift(all, own, WF_LOWER_EDGE, bottom);
        wf_floats middle = wf_choose_floats((top <= all->y[1][own]) & (bottom >= all->y[1][own]),
                                            wf_floats_of(all->run[WF_UPPER_EDGE][own]), a);
        left = wf_floats_min(wf_floats_min(left, wf_floats_min(c, d)), middle);
        right = wf_floats_max(wf_floats_max(right, wf_floats_max(c, d)), middle);
    }
    float last = (float)(bins->columns - 1);
    left = wf_floats_clamp(left + all->x[0][own] - WF_BIN_MARGIN, 0, last);
    right = wf_floats_clamp(right + all->x[0][own] + WF_BIN_MARGIN, 0, last);
    wf_ints first = rows * bins->columns;
    wf_ints_put(runs->begin + place, first + __builtin_convertvector(left, wf_ints));
    wf_ints_put(runs->end + place, first + __builtin_convertvector(right, wf_ints) + 1);
}

/* Adds a shape's runs to the `count` that there are, and returns the new count. */
static inline size_t wf_add_cell_runs(const wf_line_bins *bins, const wf_footprints *all,
                                      size_t own, int corners, size_t owner, wf_cell_runs *runs,
                                      size_t count) {
    int row = all->first_row[own], end = all->end_row[own];
    size_t place = count;
    count += (size_t)(end - row);
    do {
        wf_put_cell_runs(bins, all, own, corners, row + wf_lane_numbers(), runs, place);
        wf_ints_put(runs->owner + place, (wf_ints){} + (int32_t)owner);
        place += WF_FLOATS;
    } while ((row += WF_FLOATS) < end);
    return count;
}

#endif

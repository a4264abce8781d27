/* The cells of a wf_line_bins that a triangle or a line touches: conservative rasterisation, with a
 * row in each vector lane. */
#ifndef WF_HIDE_FOOTPRINT_H
#define WF_HIDE_FOOTPRINT_H

#include "core/hide/line_bins.h"

/* A triangle in the grid's space, from the top down. A line has a corner twice. */
typedef struct {
    float x[3], y[3];
    int first_row, last_row;
} wf_footprint;

/* Of a cell: well above the rounding of floats. */
#define WF_BIN_MARGIN 0x1p-10F

static inline wf_footprint wf_footprint_of(const wf_line_bins *bins, wf_triangle corners) {
    wf_footprint own;
    wf_sort_by_y(&corners);
    const wf_vec3 *points[] = {corners.a, corners.b, corners.c};
    for (int i = 0; i < 3; i++) {
        own.x[i] = (float)((points[i]->x - bins->origin.x) * bins->cells_per_unit);
        own.y[i] = (float)((points[i]->y - bins->origin.y) * bins->cells_per_unit);
    }
    own.first_row = (int)wf_clamp(own.y[0] - WF_BIN_MARGIN, 0, bins->rows - 1);
    own.last_row = (int)wf_clamp(own.y[2] + WF_BIN_MARGIN, 0, bins->rows - 1);
    return own;
}

/* How far x has moved from one corner toward another, by each y. */
static inline wf_floats wf_drift(const wf_footprint *own, int from, int to, wf_floats y) {
    wf_floats share = (y - own->y[from]) * (1 / (own->y[to] - own->y[from] + 1e-20F));
    return wf_floats_clamp(share, 0, 1) * (own->x[to] - own->x[from]);
}

/* A queue is to be emptied once it is this long. */
enum { WF_RUNS_DUE = 256, WF_MOST_RUNS = WF_RUNS_DUE + WF_MOST_BINS_ACROSS + 2 * WF_FLOATS };

/* Each run is the cells of one row from `begin` up to `end`. */
typedef struct {
    int32_t begin[WF_MOST_RUNS], end[WF_MOST_RUNS], owner[WF_MOST_RUNS];
    size_t count;
} wf_cell_runs;

/* Writes the runs of a vector's worth of rows at `place`. */
static inline void wf_put_cell_runs(const wf_line_bins *bins, const wf_footprint *own, int row,
                                    wf_cell_runs *runs, size_t place) {
    wf_ints rows = row + wf_lane_numbers();
    wf_floats top = __builtin_convertvector(rows, wf_floats) - WF_BIN_MARGIN,
              bottom = top + (1 + 2 * WF_BIN_MARGIN);
    wf_floats a = wf_drift(own, 0, 2, top), b = wf_drift(own, 0, 2, bottom);
    wf_floats c = wf_drift(own, 0, 1, top) + wf_drift(own, 1, 2, top),
              d = wf_drift(own, 0, 1, bottom) + wf_drift(own, 1, 2, bottom);
    wf_floats corner = wf_choose_floats((top <= own->y[1]) & (bottom >= own->y[1]),
                                        wf_floats_of(own->x[1] - own->x[0]), a);
    wf_floats left = wf_floats_min(wf_floats_min(wf_floats_min(a, b), wf_floats_min(c, d)), corner);
    wf_floats right =
        wf_floats_max(wf_floats_max(wf_floats_max(a, b), wf_floats_max(c, d)), corner);
    float last = (float)(bins->columns - 1);
    left = wf_floats_clamp(left + (own->x[0] - WF_BIN_MARGIN), 0, last);
    right = wf_floats_clamp(right + (own->x[0] + WF_BIN_MARGIN), 0, last);
    wf_ints first = rows * bins->columns;
    wf_ints_put(runs->begin + place, first + __builtin_convertvector(left, wf_ints));
    wf_ints_put(runs->end + place, first + __builtin_convertvector(right, wf_ints) + 1);
}

static inline void wf_add_cell_runs(const wf_line_bins *bins, const wf_footprint *own, size_t owner,
                                    wf_cell_runs *runs) {
    for (int row = own->first_row; row <= own->last_row; row += WF_FLOATS) {
        size_t place = runs->count;
        wf_put_cell_runs(bins, own, row, runs, place);
        wf_ints_put(runs->owner + place, (wf_ints){0} + (int32_t)owner);
        runs->count = place + wf_min_size((size_t)(own->last_row - row) + 1, WF_FLOATS);
    }
}

#endif

/* A hierarchical z-buffer (Hi-Z): a grid and ever coarser copies, in which each cell has the
 * farthest of the four below it. A triangle of any size is tested against 4 x 4 cells of one level.
 */
#ifndef WF_SPATIAL_HI_Z_H
#define WF_SPATIAL_HI_Z_H

#include "core/base/memory.h"
#include "core/spatial/grid.h"

enum { WF_LEVELS = 12 };
static_assert(WF_MAX_CELLS_ACROSS >> (WF_LEVELS - 1) <= 2, "the last level is within one block");

/* A zeroed one is empty, and must not be asked. */
typedef struct {
    wf_grid levels[WF_LEVELS];
} wf_hi_z;

static inline bool wf_hi_z_exists(const wf_hi_z *pyramid) {
    return pyramid->levels[0].values;
}

/* Sets up the finest level, as wf_grid_over does, with `value` in every cell. */
bool wf_hi_z_begin(wf_context *context, wf_hi_z *pyramid, wf_box box, double cells_per_unit,
                   float value);

/* Fills the other levels from the finest. */
void wf_hi_z_finish(wf_hi_z *pyramid);

void wf_hi_z_free(wf_context *context, wf_hi_z *pyramid);

/* The finest level at which the cells are within one block. */
static inline int wf_level_for(wf_cells cells) {
    int width = cells.right - cells.left, height = cells.bottom - cells.top;
    unsigned span = (unsigned)((width > height ? width : height) + !(width | height));
    return 31 - __builtin_clz((span - 1) * 2 / (WF_BLOCK - 1) | 1);
}

/* Whether the triangle's box may be as near as some cell that it touches. */
static inline bool wf_box_reaches(const wf_hi_z *pyramid, wf_triangle corners, wf_cells cells) {
    int level = wf_level_for(cells);
    const wf_grid *grid = &pyramid->levels[level];
    int left = cells.left >> level, top = cells.top >> level, rows = (cells.bottom >> level) - top;
    const float *values = grid->values + (top * grid->stride + left);
    wf_floats farthest = wf_floats_at(values);
    for (int row = 1; row < WF_BLOCK; row++) { /* repeats the last, with no loop to mispredict */
        values += grid->stride & -(row <= rows);
        farthest = wf_floats_min(farthest, wf_floats_at(values));
    }
    double nearest = wf_max(corners.a->z, wf_max(corners.b->z, corners.c->z)) - grid->origin.z;
    return wf_float_mask_bits((farthest <= wf_grid_value(nearest)) &
                              wf_lanes_up_to(left, cells.right >> level));
}

static inline bool wf_hi_z_reaches(const wf_hi_z *pyramid, wf_triangle corners) {
    return wf_box_reaches(pyramid, corners, wf_grid_cells_under(pyramid->levels, corners));
}

/* The same, but where a large box reaches, the triangle is followed row by row, up to `finer`
 * levels further down. */
static inline bool wf_hi_z_reaches_closely(const wf_hi_z *pyramid, wf_triangle corners, int finer) {
    wf_cells cells = wf_grid_cells_under(pyramid->levels, corners);
    int level = wf_level_for(cells);
    bool reaches = wf_box_reaches(pyramid, corners, cells);
    if (!(reaches & (level >= 2)))
        return reaches;
    return wf_grid_reaches_by_rows(&pyramid->levels[level > finer ? level - finer : 0], corners.a,
                                   corners.b, corners.c);
}

#endif

#include "core/spatial/hi_z.h"

bool wf_hi_z_begin(wf_context *context, wf_hi_z *pyramid, wf_box box, double cells_per_unit,
                   float value) {
    wf_grid *levels = pyramid->levels;
    levels[0] = wf_grid_over(box, cells_per_unit);
    size_t size = wf_grid_size(levels);
    for (int i = 1; i < WF_LEVELS; i++) {
        wf_cells finer = levels[i - 1].cells;
        levels[i] = (wf_grid){levels->origin, .cells_per_unit = levels[i - 1].cells_per_unit / 2};
        wf_grid_set_cells(&levels[i], (wf_cells){0, 0, finer.right / 2, finer.bottom / 2});
        size += wf_grid_size(&levels[i]);
    }
    if (!(levels->values = WF_NEW(context, float, size)))
        return false;
    wf_grid_fill(levels, value);
    return true;
}

void wf_hi_z_finish(wf_hi_z *pyramid) {
    for (int i = 1; i < WF_LEVELS; i++) {
        const wf_grid finer = pyramid->levels[i - 1];
        pyramid->levels[i].values = finer.values + wf_grid_size(&finer);
        const wf_grid grid = pyramid->levels[i];
        for (int row = 0; row <= grid.cells.bottom; row++) {
            const float *upper = wf_grid_at(&finer, 0, 2 * row);
            const float *lower = 2 * row < finer.cells.bottom ? upper + finer.stride : upper;
            float *restrict values = wf_grid_at(&grid, 0, row);
            for (int column = 0; column <= grid.cells.right; column++, upper += 2, lower += 2) {
                float left = upper[0] < lower[0] ? upper[0] : lower[0];
                float right = upper[1] < lower[1] ? upper[1] : lower[1];
                values[column] = left < right ? left : right;
            }
            for (int column = grid.cells.right + 1; column < grid.stride; column++)
                values[column] = INFINITY;
        }
    }
}

void wf_hi_z_free(wf_context *context, wf_hi_z *pyramid) {
    wf_free(context, pyramid->levels[0].values);
    pyramid->levels[0].values = nullptr;
}

/* Pieces of lines, sorted by the cells of a grid that they touch. A run of cells in one row is then
 * one range of them. */
#ifndef WF_HIDE_LINE_BINS_H
#define WF_HIDE_LINE_BINS_H

#include "core/hide/shortlist.h"
#include "core/hide/sight.h"
#include "core/spatial/rows.h"

enum { WF_MOST_BIN_ROWS = WF_MAX_CELLS_ACROSS + 4 };

typedef struct {
    wf_grid grid;     /* has no values */
    uint32_t *starts; /* for each cell, its first entry */
    wf_line_columns entries;
    size_t entry_count;
} wf_line_bins;

/* For a scene that is all on the canvas. Free it with wf_free_since. */
bool wf_bin_lines(wf_context *context, const wf_scene *scene, wf_pieces pieces, wf_line_bins *bins);

/* Lists a range of cells for each row that the triangle touches, and returns how many. A small
 * triangle is taken as its box. */
static inline size_t wf_cells_touched(const wf_grid *grid, wf_triangle corners, wf_range *ranges) {
    wf_cells box = wf_grid_cells_under(grid, corners);
    size_t count = 0;
    if (box.right - box.left < 2 || box.bottom - box.top < 2) {
        for (int row = box.top; row <= box.bottom; row++)
            ranges[count++] = (wf_range){(uint32_t)(row * grid->stride + box.left),
                                         (uint32_t)(row * grid->stride + box.right + 1)};
        return count;
    }
    wf_rows rows = wf_rows_of(grid, corners);
    for (int row = box.top; row <= box.bottom; row++) {
        wf_cells own = wf_next_row(&rows, row);
        ranges[count++] = (wf_range){(uint32_t)(row * grid->stride + own.left),
                                     (uint32_t)(row * grid->stride + own.right + 1)};
    }
    return count;
}

#endif

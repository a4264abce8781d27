/* Pieces of lines, sorted by the cells of a grid that they touch. A run of cells in one row is then
 * one range of entries. */
#ifndef WF_HIDE_LINE_BINS_H
#define WF_HIDE_LINE_BINS_H

#include "core/hide/sight.h"

/* The cells of the whole canvas are no more than this across, so floats can find them. */
enum { WF_MOST_BINS_ACROSS = 1024, WF_BIN_PADDING = 8 };

typedef struct {
    wf_vec2 origin;
    wf_vec2 cells_per_unit;
    int columns, rows;
    uint32_t *starts; /* for each cell, its first entry */
    size_t count;     /* of entries */
    size_t one_in;    /* of so many pieces, one is binned */

    /* For each entry. These are padded, so that a vector may start at any. */
    uint32_t *pieces;
    float *x[2], *y[2], *z[2]; /* of the piece's ends */
    uint32_t *points[2];       /* the whole line's */

    double error;     /* the most by which floats put an end off a plane */
    double least_gap; /* no face hides a line that is closer to it than this */
} wf_line_bins;

/* Chooses the cells, for a scene that is all on the canvas. */
void wf_lay_line_bins(const wf_scene *scene, wf_pieces pieces, wf_line_bins *bins);

/* Fills them with one in so many of the pieces. Free that with wf_free_since. */
bool wf_bin_lines(wf_context *context, const wf_scene *scene, wf_pieces pieces, size_t one_in,
                  wf_line_bins *bins);

#endif

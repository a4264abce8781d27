/* A uniform grid over the canvas, of segments that are added one by one and searched meanwhile.
 * A BVH cannot do that, since it is built from all of its items at once. */
#ifndef WF_SPATIAL_SEGMENT_GRID_H
#define WF_SPATIAL_SEGMENT_GRID_H

#include "core/paths/paths.h"

typedef struct {
    wf_vec2 from, to;
} wf_segment;

typedef struct {
    wf_segment segment;
    uint32_t last_search; /* so that a search finds it once, though it is in many cells */
} wf_gridded_segment;

enum { WF_BUCKET_SIZE = 4 };

/* Some of a cell's segments, in the grid's space, to be tested together. */
typedef struct {
    float x[2][WF_BUCKET_SIZE], y[2][WF_BUCKET_SIZE];
    uint32_t segments[WF_BUCKET_SIZE];
    uint32_t count, next;
} wf_bucket;

typedef struct {
    wf_vec2 origin;
    double cells_per_unit, reach;
    int columns, rows;
    uint32_t *heads; /* for each cell, its last bucket */
    WF_LIST(wf_bucket) buckets;
    WF_LIST(wf_gridded_segment) segments; /* in the order added */
    uint32_t searches;
    wf_indices found; /* by the last search */
} wf_segment_grid;

/* For about `count` segments within the box, of that total length. */
bool wf_segment_grid_init(wf_context *context, wf_segment_grid *grid, wf_box box, size_t count,
                          double length, double reach);
void wf_segment_grid_free(wf_context *context, wf_segment_grid *grid);

bool wf_segment_grid_add(wf_context *context, wf_segment_grid *grid, wf_segment segment);
bool wf_segment_grid_add_paths(wf_context *context, wf_segment_grid *grid, const wf_paths *paths);

/* Sets `found` to the segments that may come within the grid's reach of this one. */
bool wf_segment_grid_find(wf_context *context, wf_segment_grid *grid, wf_segment segment);

/* The same for those that may run beside it for some way, at a slope to it below `steepest`. */
bool wf_segment_grid_find_beside(wf_context *context, wf_segment_grid *grid, wf_segment segment,
                                 double steepest);

#endif

/* Scan conversion for rays.c. The rays go through the whole-numbered points of a grid's space. */
#ifndef WF_HIDE_RAY_RUNS_H
#define WF_HIDE_RAY_RUNS_H

#include "core/base/memory.h"

/* A point in the grid's space. */
typedef struct {
    float x, y, z;
    uint32_t cell; /* the first row and column after it, 16 bits each */
} wf_ray_point;

/* The rays of one row that meet one triangle. */
typedef struct {
    uint32_t triangle, first_ray, count;
    float z, step; /* at the first ray, and on to the next */
} wf_ray_run;

typedef WF_LIST(wf_ray_run) wf_ray_runs;

typedef struct {
    const wf_ray_point *points;
    const uint32_t *corners;
    int columns, rows;
} wf_ray_grid;

enum { WF_RAY_BATCH = 256 };

/* Adds the runs of a batch of triangles. */
typedef bool wf_run_finder(wf_context *context, const wf_ray_grid *grid, const uint32_t *triangles,
                           size_t count, wf_ray_runs *runs);
wf_run_finder wf_find_ray_runs_baseline, wf_find_ray_runs_avx2;

#endif

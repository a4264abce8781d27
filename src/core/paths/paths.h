/* Polylines on the canvas: all that the line writers see. */
#ifndef WF_PATHS_PATHS_H
#define WF_PATHS_PATHS_H

#include "core/base/memory.h"

/* Marks a step that lifts the pen and starts a path. */
#define WF_PATH_START 0x80000000U

/* Paths of two or more points each, one after another. A closed path repeats its first point. */
typedef struct {
    const wf_vec3 *points; /* only x and y matter; those that steps use are on the canvas */
    size_t point_count;
    wf_indices steps; /* indices into `points` */
} wf_paths;

static inline bool wf_starts_path(const wf_paths *paths, size_t step) {
    return paths->steps.items[step] & WF_PATH_START;
}

static inline wf_vec3 wf_path_point(const wf_paths *paths, size_t step) {
    return paths->points[paths->steps.items[step] & ~WF_PATH_START];
}

typedef struct {
    double width, height;
    wf_paths visible;
    wf_paths hidden; /* empty unless hidden=dash */

    /* For JSON alone, and only when its fields ask. */
    wf_indices edges;        /* the selected edges, as pairs of mesh vertices */
    uint8_t *vertex_visible; /* for each mesh vertex */
} wf_drawing;

/* The pattern of hidden lines, in stroke widths. Round caps lengthen a dash by one width. */
enum { WF_DASH_LENGTH = 4, WF_DASH_GAP = 4 };

/* Hidden lines are this much as thick as visible ones, and their dashes no shorter. */
#define WF_HIDDEN_WEIGHT 0.6

/* Replaces each path by its dashes. */
bool wf_paths_dash(wf_context *context, wf_paths *paths, double stroke_width);

/* Reorders and reverses paths to cut a plotter's pen-up travel, starting from (0, 0). */
bool wf_paths_order(wf_context *context, wf_paths *paths);

#endif

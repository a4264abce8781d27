/* Polylines on the canvas. */
#ifndef WF_PATHS_PATHS_H
#define WF_PATHS_PATHS_H

#include "core/base/flat.h"
#include "core/base/memory.h"

/* Marks a step that lifts the pen and starts a path. */
constexpr uint32_t WF_PATH_START = 0x80000000U;

/* Paths of two or more points each, one after another. A closed path repeats its first point.
 * Zeroed, it is empty. */
typedef struct {
    const wf_vec3 *points; /* only x and y matter; those that steps use are on the canvas */
    size_t point_count;
    wf_indices steps;      /* indices into `points` */
    size_t point_capacity; /* 0 while the points belong to something else, such as a scene */
} wf_paths;

static inline bool wf_starts_path(const wf_paths *paths, size_t step) {
    return paths->steps.items[step] & WF_PATH_START;
}

/* Whether the step is of the same path as the one before it. It may be past the last. */
static inline bool wf_path_goes_on(const wf_paths *paths, size_t step) {
    return step < paths->steps.count && !wf_starts_path(paths, step);
}

static inline wf_vec3 wf_path_point(const wf_paths *paths, size_t step) {
    return paths->points[paths->steps.items[step] & ~WF_PATH_START];
}

static inline wf_vec2 wf_path_xy(const wf_paths *paths, size_t step) {
    return wf_xy(wf_path_point(paths, step));
}

/* The step after the last of the path that `step` is in. */
static inline size_t wf_path_end(const wf_paths *paths, size_t step) {
    while (wf_path_goes_on(paths, ++step))
        continue;
    return step;
}

/* For the path of the steps from `first` up to `end`. */
bool wf_path_is_closed(const wf_paths *paths, size_t first, size_t end);
double wf_path_length(const wf_paths *paths, size_t first, size_t end);

double wf_paths_length(const wf_paths *paths);
wf_box wf_paths_box(const wf_paths *paths);

/* Start a path, and go on with it. */
bool wf_move_to(wf_context *context, wf_paths *paths, double x, double y);
bool wf_line_to(wf_context *context, wf_paths *paths, double x, double y);

/* Adds a closed regular polygon, with its corners on the circle. */
bool wf_paths_add_ring(wf_context *context, wf_paths *paths, wf_vec2 center, double radius,
                       size_t sides);

void wf_paths_free(wf_context *context, wf_paths *paths);

/* Adds copies of some steps of `more`, moved by `offset`. The first starts a path. */
bool wf_paths_append_steps(wf_context *context, wf_paths *paths, const wf_paths *more, size_t first,
                           size_t end, wf_vec2 offset);

static inline bool wf_paths_append(wf_context *context, wf_paths *paths, const wf_paths *more,
                                   wf_vec2 offset) {
    return wf_paths_append_steps(context, paths, more, 0, more->steps.count, offset);
}

#endif

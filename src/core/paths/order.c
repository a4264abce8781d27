/* Orders paths for a plotter: always on to the nearest place where a path can be entered, then
 * 2-opt over short stretches, which takes out the greedy order's worst detours. */
#include "core/base/vector.h"
#include "core/paths/pen.h"
#include "core/spatial/kd_nearest.h"

/* A path, as steps of the unordered paths. */
typedef struct {
    uint32_t first, last;
    uint32_t entry;  /* either end, or any step but the last of a closed path */
    wf_vec2 in, out; /* where the pen drops and lifts */
} visit;

static visit path_around(const wf_paths *paths, uint32_t step) {
    visit path = {.first = step, .last = (uint32_t)wf_path_end(paths, step) - 1, .entry = step};
    while (!wf_starts_path(paths, path.first))
        path.first--;
    return path;
}

static bool is_closed(const wf_paths *paths, visit path) {
    return wf_path_is_closed(paths, path.first, (size_t)path.last + 1);
}

/* Where the pen lifts. */
static uint32_t exit_of(const wf_paths *paths, visit path) {
    return is_closed(paths, path) ? path.entry : path.first + path.last - path.entry;
}

/* Lists, in order, the steps at which a path can be entered, and puts their points in the tree. */
static bool index_entries(wf_context *context, const wf_paths *paths, wf_indices *entries,
                          wf_kd_tree *tree) {
    for (uint32_t start = 0; start < paths->steps.count;) {
        visit path = path_around(paths, start);
        bool closed = is_closed(paths, path);
        for (uint32_t step = start; step < (closed ? path.last : start + 1); step++)
            if (!WF_PUSH(context, entries, step))
                return false;
        if (!closed && !WF_PUSH(context, entries, path.last))
            return false;
        start = path.last + 1;
    }
    wf_vec2 *points = WF_NEW(context, wf_vec2, entries->count);
    if (!points)
        return false;
    for (size_t i = 0; i < entries->count; i++)
        points[i] = wf_path_xy(paths, entries->items[i]);
    if (!wf_kd_tree_build(context, tree, points, entries->count))
        return false;
    wf_free(context, points);
    for (size_t slot = 0; slot < tree->count; slot++) {
        wf_kd_tree_set(tree, tree->slots[slot].point, true);
        if (!wf_poll(context, 1))
            return false;
    }
    return true;
}

static bool tour_greedily(wf_context *context, const wf_paths *paths, visit *tour, size_t count) {
    wf_indices entries = {};
    wf_kd_tree untaken;
    if (!index_entries(context, paths, &entries, &untaken))
        return false;
    wf_vec2 pen = {0, 0};
    for (size_t i = 0; entries.items && i < count; i++) {
        size_t work = 0;
        uint32_t entry = wf_kd_nearest(&untaken, pen, &work);
        visit path = path_around(paths, entries.items[entry]);
        while (entries.items[entry] > path.first)
            entry--;
        for (; entry < entries.count && entries.items[entry] <= path.last; entry++, work++)
            wf_kd_tree_set(&untaken, entry, false);
        path.in = wf_path_xy(paths, path.entry);
        path.out = pen = wf_path_xy(paths, exit_of(paths, path));
        tour[i] = path;
        if (!wf_poll(context, work))
            return false;
    }
    return true;
}

static visit turned(const wf_paths *paths, visit path) {
    return (visit){path.first, path.last, exit_of(paths, path), path.out, path.in};
}

static void reverse(const wf_paths *paths, visit *tour, size_t count) {
    for (size_t i = 0; 2 * i < count; i++) {
        visit front = tour[i];
        tour[i] = turned(paths, tour[count - 1 - i]);
        tour[count - 1 - i] = turned(paths, front);
    }
}

/* Draws a stretch of the tour backwards wherever that shortens the moves at its two ends. */
static bool shorten(wf_context *context, const wf_paths *paths, visit *tour, size_t count) {
    enum { LONGEST_STRETCH = 48 };
    for (size_t i = 0; i < count; i++) {
        wf_vec2 pen = i ? tour[i - 1].out : (wf_vec2){0, 0};
        double approach = wf_distance(pen, tour[i].in);
        for (size_t j = i; j < wf_min_size(i + LONGEST_STRETCH, count) && approach > 0; j++) {
            double turned_approach = wf_distance(pen, tour[j].out),
                   gain = approach - turned_approach;
            if (j + 1 < count)
                gain += wf_distance(tour[j].out, tour[j + 1].in) -
                        wf_distance(tour[i].in, tour[j + 1].in);
            if (gain > 0) {
                reverse(paths, tour + i, j - i + 1);
                approach = turned_approach;
            }
        }
        if (!wf_poll(context, 8))
            return false;
    }
    return true;
}

/* Writes the path's steps from its entry on, and returns where they end. */
static uint32_t *follow(const wf_paths *paths, visit path, uint32_t *out) {
    uint32_t length = path.last - path.first;
    bool closed = is_closed(paths, path);
    for (uint32_t i = 0; i <= length; i++) {
        uint32_t step = path.entry == path.last ? path.last - i : path.entry + i;
        if (closed && step >= path.last)
            step -= length;
        out[i] = paths->steps.items[step] & ~WF_PATH_START;
    }
    out[0] |= WF_PATH_START;
    return out + length + 1;
}

bool wf_paths_order(wf_context *context, wf_paths *paths) {
    enum { PASSES = 2 };
    size_t count = 0, step_count = paths->steps.count, mark = wf_memory_mark(context);
    for (size_t step = 0; step < step_count; step++)
        count += wf_starts_path(paths, step);
    if (count == 0)
        return true;
    visit *tour = WF_NEW(context, visit, count);
    if (!tour || !tour_greedily(context, paths, tour, count))
        return false;
    wf_free_since(context, mark, tour);
    for (int pass = 0; pass < PASSES; pass++)
        if (!shorten(context, paths, tour, count))
            return false;

    uint32_t *steps = WF_NEW(context, uint32_t, step_count), *out = steps;
    if (!steps)
        return false;
    for (size_t i = 0; i < count; i++)
        out = follow(paths, tour[i], out);
    wf_free(context, tour);
    wf_free(context, paths->steps.items);
    paths->steps = (wf_indices){steps, step_count, step_count};
    return true;
}

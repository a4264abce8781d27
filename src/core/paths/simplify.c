#include "core/paths/chain.h"

#include "core/base/vector.h"

#include <string.h>

/* How many of the points after the first one straight line can stand for. It keeps the range of
 * headings that pass close to all so far, so the error does not add up along a curve. */
static size_t straight_run(const wf_vec3 *points, const uint32_t *steps, size_t count,
                           double tolerance) {
    wf_vec3 start = points[steps[0]], first = wf_sub(points[steps[1]], start);
    double reached = wf_flat_distance(points[steps[1]], start);
    if (reached == 0)
        return 1;
    wf_vec3 heading = wf_scale(first, 1 / reached);
    double low = -tolerance / reached, high = tolerance / reached;
    size_t run = 1;
    for (; run + 1 < count; run++) {
        wf_vec3 p = wf_sub(points[steps[run + 1]], start);
        double along = p.x * heading.x + p.y * heading.y, off = p.y * heading.x - p.x * heading.y;
        if (along <= reached || off < low * along || off > high * along)
            break;
        low = wf_max(low, (off - tolerance) / along);
        high = wf_min(high, (off + tolerance) / along);
        reached = along;
    }
    return run;
}

/* Writes the path to `out`, which is at or before it, and returns its new number of steps. */
static size_t simplify_path(const wf_vec3 *points, const uint32_t *steps, size_t count,
                            double tolerance, uint32_t *out) {
    size_t kept = 1;
    out[0] = steps[0];
    for (size_t i = 0; i + 1 < count;) {
        i += straight_run(points, steps + i, count - i, tolerance);
        out[kept++] = steps[i];
    }
    /* A closed path may have been started in the middle of a run. */
    const uint32_t seam[] = {out[kept - 2], out[0], out[1]};
    if (kept > 4 && out[0] == out[kept - 1] && straight_run(points, seam, 3, tolerance) == 2)
        out[0] = out[--kept - 1];
    return kept;
}

static bool is_shorter(const wf_vec3 *points, const uint32_t *steps, size_t count, double length) {
    for (size_t i = 1; i < count && length > 0; i++)
        length -= wf_flat_distance(points[steps[i - 1]], points[steps[i]]);
    return length > 0;
}

void wf_paths_simplify(wf_paths *paths, double tolerance, double shortest) {
    uint32_t *steps = paths->steps.items;
    size_t kept = 0;
    for (size_t first = 0, end; first < paths->steps.count; first = end) {
        end = wf_path_end(paths, first);
        steps[first] &= ~WF_PATH_START;
        if (is_shorter(paths->points, steps + first, end - first, shortest))
            continue;
        size_t count =
            simplify_path(paths->points, steps + first, end - first, tolerance, steps + kept);
        steps[kept] |= WF_PATH_START;
        kept += count;
    }
    paths->steps.count = kept;
}

void wf_paths_drop_stubs(wf_paths *paths, double shortest) {
    uint32_t *steps = paths->steps.items;
    size_t kept = 0;
    for (size_t first = 0, end; first < paths->steps.count; first = end) {
        end = wf_path_end(paths, first);
        if (wf_path_is_closed(paths, first, end) || wf_path_length(paths, first, end) >= shortest) {
            memmove(steps + kept, steps + first, (end - first) * sizeof *steps);
            kept += end - first;
        }
    }
    paths->steps.count = kept;
}

/* Cuts paths into the dashes that an SVG's stroke-dasharray would show: the pattern begins with a
 * dash at the start of each path, and runs on round its corners. */
#include "core/base/tolerance.h"
#include "core/base/vector.h"
#include "core/paths/pen.h"

/* Far more than any picture shows or any plotter draws. It holds where memory has no limit. */
enum { MAX_DASHES = 20 * 1000 * 1000 };

typedef struct {
    double dash, period; /* in canvas units, for the path in hand */
    wf_points points;
    wf_indices steps;
    bool pen_down;
    double until_change; /* how much farther until the pen lifts or drops */
} dasher;

/* Takes the memory first, so that too many dashes are refused before any is cut. */
static bool reserve(wf_context *context, const wf_paths *paths, double period, dasher *pen) {
    double dashes = wf_paths_length(paths) / period;
    if (!(dashes <= MAX_DASHES))
        return wf_fail(context, WF_ERROR_LIMIT,
                       "the hidden lines need more than %d dashes; use a larger stroke_width",
                       MAX_DASHES);
    size_t room = 2 * (size_t)dashes + paths->steps.count;
    return WF_RESERVE(context, &pen->points, room) && WF_RESERVE(context, &pen->steps, room);
}

static bool add_point(wf_context *context, dasher *pen, wf_vec3 point, uint32_t flag) {
    return WF_PUSH(context, &pen->steps, (uint32_t)pen->points.count | flag) &&
           WF_PUSH(context, &pen->points, point) && wf_poll(context, 1);
}

static bool dash_segment(wf_context *context, dasher *pen, wf_vec3 from, wf_vec3 to) {
    /* A dash that only rounding would begin is a stray dot on the paper. */
    const double slack = pen->period * WF_DASH_SLACK;
    double length = wf_flat_distance(from, to), at = pen->until_change;
    while (at < length - slack) {
        wf_vec3 point = at > 0 ? wf_lerp(from, to, at / length) : from;
        bool ends_at_corner = pen->pen_down && at <= slack; /* which is a point already */
        if (!ends_at_corner && !add_point(context, pen, point, pen->pen_down ? 0 : WF_PATH_START))
            return false;
        pen->pen_down = !pen->pen_down;
        at += pen->pen_down ? pen->dash : pen->period - pen->dash;
    }
    pen->until_change = at - length;
    return !pen->pen_down || add_point(context, pen, to, 0);
}

/* How much to stretch the pattern so that an open path ends on a whole dash, as ISO 128 asks, and
 * a closed one on a whole gap. */
static double stretch_to_fit(const wf_paths *paths, size_t first, size_t end, wf_dashes pattern) {
    double length = wf_path_length(paths, first, end), period = pattern.dash + pattern.gap;
    double last_gap = wf_path_is_closed(paths, first, end) ? 0 : pattern.gap;
    double dashes = round((length + last_gap) / period);
    return dashes < 1 || length == 0 ? 1 : length / (dashes * period - last_gap);
}

bool wf_paths_dash(wf_context *context, wf_paths *paths, wf_dashes pattern) {
    dasher pen = {};
    if (!reserve(context, paths, pattern.dash + pattern.gap, &pen))
        return false;
    for (size_t first = 0, end; first < paths->steps.count; first = end) {
        end = wf_path_end(paths, first);
        double stretch = pattern.fitted ? stretch_to_fit(paths, first, end, pattern) : 1;
        pen.dash = pen.until_change = stretch * pattern.dash;
        pen.period = stretch * (pattern.dash + pattern.gap);
        pen.pen_down = true;
        if (!add_point(context, &pen, wf_path_point(paths, first), WF_PATH_START))
            return false;
        for (size_t step = first + 1; step < end; step++)
            if (!dash_segment(context, &pen, wf_path_point(paths, step - 1),
                              wf_path_point(paths, step)))
                return false;
    }
    WF_LIST_FREE(context, &paths->steps);
    *paths = (wf_paths){pen.points.items, pen.points.count, pen.steps, pen.points.capacity};
    return true;
}

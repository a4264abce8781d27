/* A hole seen end-on gets a cross, and one seen from the side a chain line. Many of these lie on
 * each other in a straight view, so those along one line are merged first. */
#include "core/base/angle.h"
#include "core/drafting/dimensions.h"

#include <stdlib.h>

/* A stretch of the line whose points are `offset` to the side of the origin. */
typedef struct {
    wf_vec2 way;
    double offset, from, to;
    double keys[3]; /* the direction and the offset, rounded */
} stretch;

typedef WF_LIST(stretch) stretches;

typedef struct {
    wf_markup *markup;
    const wf_elevation *view;
    double zoom;
    stretches list;
} job;

static void add(job *work, wf_vec2 from, wf_vec2 to) {
    wf_vec2 way = wf_way(from, to);
    if (way.x + 0.37 * way.y < 0) /* one of its two directions, with no tie at a usual angle */
        way = wf_times(way, -1);
    double letter = work->markup->letter, overshoot = WF_OVERSHOOT * letter;
    double a = from.x * way.x + from.y * way.y, b = to.x * way.x + to.y * way.y;
    double offset = from.y * way.x - from.x * way.y;
    stretch made = {way,
                    offset,
                    wf_min(a, b) - overshoot,
                    wf_max(a, b) + overshoot,
                    {round(way.x * 997), round(way.y * 997), round(offset / letter * 19.7)}};
    (void)WF_PUSH(work->markup->context, &work->list, made);
}

static void add_cross(job *work, wf_vec2 centre, double radius) {
    wf_vec2 at = wf_times(centre, work->zoom);
    double arm = radius * work->zoom;
    add(work, (wf_vec2){at.x - arm, at.y}, (wf_vec2){at.x + arm, at.y});
    add(work, (wf_vec2){at.x, at.y - arm}, (wf_vec2){at.x, at.y + arm});
}

static void add_axis(job *work, const wf_vec3 ends[2], wf_vec3 way, double radius) {
    wf_vec2 from = wf_project(work->view, ends[0]);
    if (wf_are_parallel(way, work->view->toward))
        add_cross(work, from, radius);
    else
        add(work, wf_times(from, work->zoom),
            wf_times(wf_project(work->view, ends[1]), work->zoom));
}

static int compare_lines(const stretch *a, const stretch *b) {
    int order = 0;
    for (int i = 0; i < 3 && !order; i++)
        order = wf_compare(a->keys[i], b->keys[i]);
    return order;
}

static int by_line(const void *left, const void *right) {
    const stretch *a = left, *b = right;
    int order = compare_lines(a, b);
    return order ? order : wf_compare(a->from, b->from);
}

static bool shows(const wf_measures *measures, const wf_elevation *view, const wf_drilling *hole) {
    if (view->is_section)
        return wf_hole_is_cut(measures, hole, view->plane, view->toward);
    return view->shows_hidden || (wf_are_parallel(hole->out, view->toward) &&
                                  hole->in_sight[wf_dot(hole->out, view->toward) < 0]);
}

/* Where a cutting line runs, it stands for the centre lines. */
static bool is_on_cut(const job *work, const stretch *own) {
    const wf_elevation *view = work->view;
    wf_vec2 point = wf_times(view->cut_point, work->zoom);
    return view->has_cut &&
           fabs(own->way.x * view->cut_sight.x + own->way.y * view->cut_sight.y) < 1e-3 &&
           fabs(point.y * own->way.x - point.x * own->way.y - own->offset) <
               0.05 * work->markup->letter;
}

/* A chain line, bent round. */
static void mark_pitch_circle(wf_markup *markup, wf_vec2 centre, double radius) {
    /* Of one period. The last step but one is the gap before the short dash. */
    static const double shares[] = {0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.75, 0.85, 0.9};
    size_t dashes = (size_t)wf_clamp(1.5 * radius / markup->letter, 4, 1000);
    for (size_t dash = 0; dash < dashes; dash++)
        for (size_t i = 1; i < WF_COUNT_OF(shares); i++) {
            double turn = 2 * WF_PI / (double)dashes;
            if (i != WF_COUNT_OF(shares) - 2)
                wf_mark_line(
                    markup, WF_LINE_CENTER,
                    wf_step(centre, wf_direction(turn * ((double)dash + shares[i - 1])), radius),
                    wf_step(centre, wf_direction(turn * ((double)dash + shares[i])), radius));
        }
}

void wf_mark_centres(wf_markup *markup, const wf_measures *measures, const wf_elevation *view,
                     double zoom) {
    job work = {markup, view, zoom, {}};
    for (size_t i = 0; i < measures->drillings.count; i++) {
        const wf_drilling *hole = &measures->drillings.items[i];
        if (shows(measures, view, hole))
            add_axis(&work, hole->ends, hole->out, hole->rims[0]);
    }
    for (size_t i = 0; i < measures->steps.count; i++) {
        const wf_barrel *step = &measures->steps.items[i];
        wf_vec3 way = measures->spindle.direction, start = wf_reject(measures->spindle.origin, way);
        const wf_vec3 ends[2] = {
            wf_add(start, wf_scale(way, wf_dot(measures->overall.bounds.low, way))),
            wf_add(start, wf_scale(way, wf_dot(measures->overall.bounds.high, way)))};
        add_axis(&work, ends, way, step->radius);
    }
    for (size_t i = 0; i < view->centres.count; i++)
        add_cross(&work, view->centres.items[i].centre, view->centres.items[i].radius);
    for (size_t i = 0; i < view->pitch_circles.count; i++)
        mark_pitch_circle(markup, wf_times(view->pitch_circles.items[i].centre, zoom),
                          view->pitch_circles.items[i].radius * zoom);
    stretch *list = work.list.items;
    if (work.list.count)
        qsort(list, work.list.count, sizeof *list, by_line);
    for (size_t i = 0; i < work.list.count;) {
        stretch sum = list[i];
        while (++i < work.list.count && !compare_lines(&sum, &list[i]) && list[i].from < sum.to)
            sum.to = wf_max(sum.to, list[i].to);
        wf_vec2 origin = {-sum.way.y * sum.offset, sum.way.x * sum.offset};
        if (!is_on_cut(&work, &sum))
            wf_mark_chain(markup, wf_step(origin, sum.way, sum.from),
                          wf_step(origin, sum.way, sum.to));
    }
    WF_LIST_FREE(markup->context, &work.list);
}

/* Each hatch line is cut where it crosses a visible line. Between two cuts one sheet of the surface
 * shows, which one ray finds, and the stroke is drawn wherever that sheet is dark enough. So
 * strokes are exactly hidden, and as long as they can be. */
#include "core/shade/hatch.h"

#include "core/base/parallel.h"
#include "core/hide/pick.h"
#include "core/hide/sight.h"
#include "core/shade/profile.h"

#include <stdlib.h>

enum { MAX_LINES = 100 * 1000, SLICE = 256 };

/* A direction's lines set in one by one as the light falls from `first` to `all`, which gives a
 * curved surface many tones. */
static const struct {
    wf_vec2 along;
    double first, all;
} directions[] = {
    {{M_SQRT1_2, -M_SQRT1_2}, 0.88, 0.48},
    {{M_SQRT1_2, M_SQRT1_2}, 0.46, 0.06},
    {{0.96592582628906831, -0.25881904510252074}, 0.02, -0.38}, /* 15 degrees */
    {{0.25881904510252074, 0.96592582628906831}, -0.40, -0.80},
};

typedef struct {
    uint32_t direction, line;
    double place;
} cut;

typedef struct {
    cut start;
    double end;
} interval;

typedef WF_LIST(cut) cut_list;
typedef WF_LIST(wf_vec2) flat_points;

typedef struct {
    double spacing, start; /* line i is `start` plus i spacings from the canvas's corner */
    wf_lit_surface lit;
    WF_LIST(interval) intervals;
    uint32_t *triangles; /* that shows in each interval */
} hatcher;

static wf_canvas_line line_of(const hatcher *job, cut at) {
    wf_vec2 along = directions[at.direction].along;
    return (wf_canvas_line){along, {-along.y, along.x}, job->start + at.line * job->spacing};
}

static wf_vec2 point_on(wf_canvas_line line, double place) {
    return (wf_vec2){line.across.x * line.offset + line.along.x * place,
                     line.across.y * line.offset + line.along.y * place};
}

/* It is lengthened by `slack`, so that no line slips between two pieces. */
static bool add_cuts(wf_context *context, const hatcher *job, wf_vec3 from, wf_vec3 to,
                     double slack, cut_list *cuts) {
    for (uint32_t direction = 0; direction < WF_COUNT_OF(directions); direction++) {
        wf_vec2 along = directions[direction].along;
        double a = (from.y * along.x - from.x * along.y - job->start) / job->spacing,
               b = (to.y * along.x - to.x * along.y - job->start) / job->spacing;
        double low = wf_min(a, b) - slack / job->spacing,
               high = wf_max(a, b) + slack / job->spacing;
        for (uint32_t line = (uint32_t)wf_max(low + 1, 0); line <= high && a != b; line++) {
            wf_vec3 at = wf_lerp(from, to, wf_clamp((line - a) / (b - a), 0, 1));
            if (!WF_PUSH(context, cuts, (cut){direction, line, at.x * along.x + at.y * along.y}) ||
                !wf_poll(context, 1))
                return false;
        }
    }
    return true;
}

static int by_place(const void *first, const void *second) {
    const cut *a = first, *b = second;
    if (a->direction != b->direction)
        return a->direction < b->direction ? -1 : 1;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return wf_compare(a->place, b->place);
}

static bool find_cuts(wf_context *context, const hatcher *job, wf_pieces pieces, double slack,
                      cut_list *cuts) {
    const wf_scene *scene = job->lit.scene;
    const wf_vec3 *points = scene->points.items;
    for (const wf_piece *own = pieces.items; own != WF_END(&pieces); own++) {
        wf_vec3 from = points[own->ends[0]], to = points[own->ends[1]];
        if (!add_cuts(context, job, wf_lerp(from, to, own->span.from),
                      wf_lerp(from, to, own->span.to), slack, cuts))
            return false;
    }
    double width = scene->view->width, height = scene->view->height;
    const wf_vec3 corners[] = {{0, 0, 0}, {width, 0, 0}, {width, height, 0}, {0, height, 0}};
    for (size_t i = 0; scene->leaves_canvas && i < 4; i++)
        if (!add_cuts(context, job, corners[i], corners[(i + 1) % 4], 0, cuts))
            return false;
    if (cuts->count > 1)
        qsort(cuts->items, cuts->count, sizeof *cuts->items, by_place);
    return true;
}

static bool find_intervals(wf_context *context, wf_pieces pieces, hatcher *job) {
    double slack = 2 * wf_tolerances_of(job->lit.scene).speck;
    cut_list cuts = {};
    flat_points middles = {};
    if (!find_cuts(context, job, pieces, slack, &cuts))
        return false;
    for (size_t i = 1; i < cuts.count; i++) {
        cut from = cuts.items[i - 1], to = cuts.items[i];
        if (from.direction == to.direction && from.line == to.line &&
            to.place - from.place > slack &&
            !(WF_PUSH(context, &job->intervals, (interval){from, to.place}) &&
              WF_PUSH(context, &middles,
                      point_on(line_of(job, from), (from.place + to.place) / 2))))
            return false;
    }
    WF_LIST_FREE(context, &cuts);
    job->triangles = WF_NEW(context, uint32_t, middles.count);
    bool found =
        job->triangles && wf_pick_triangles(context, job->lit.scene, middles.items, middles.count,
                                            WF_PICK_NEAREST, job->triangles);
    WF_LIST_FREE(context, &middles);
    return found;
}

/* An ordered dither. A flat face has all of a direction's lines or none, so they stay even. */
static double threshold_for(cut at, wf_profile profile) {
    static const double order[] = {0.5 / 4, 2.5 / 4, 1.5 / 4, 3.5 / 4};
    const double level = 0.004; /* what a packed normal resolves */
    bool flat = true;
    for (size_t i = 1; i < profile.count && flat; i++)
        flat = fabs(profile.items[i].light - profile.items[0].light) <= level;
    double first = directions[at.direction].first, all = directions[at.direction].all;
    return first + (all - first) * (flat ? 0.5 : order[at.line % WF_COUNT_OF(order)]);
}

typedef WF_LIST(interval) stroke_list;

/* A pen is not lifted for less than `gap`. */
static bool add_stroke(wf_context *context, interval stroke, double gap, stroke_list *strokes) {
    if (!strokes->count)
        return WF_PUSH(context, strokes, stroke);
    interval *last = &strokes->items[strokes->count - 1];
    if (last->start.direction != stroke.start.direction || last->start.line != stroke.start.line ||
        stroke.start.place > last->end + gap)
        return WF_PUSH(context, strokes, stroke);
    last->end = stroke.end;
    return true;
}

static bool add_dark_stretches(wf_context *context, const hatcher *job, cut at, wf_profile profile,
                               stroke_list *strokes) {
    double threshold = threshold_for(at, profile);
    bool is_first = true;
    for (size_t i = 1; i < profile.count; i++) {
        wf_light_sample from = profile.items[i - 1], to = profile.items[i];
        if (from.light >= threshold && to.light >= threshold)
            continue;
        double edge = from.place +
                      (to.place - from.place) * (threshold - from.light) / (to.light - from.light);
        interval dark = {{at.direction, at.line, from.light < threshold ? from.place : edge},
                         to.light < threshold ? to.place : edge};
        /* A gap before the interval may be a hole, and only rounding is bridged there. */
        if (!add_stroke(context, dark, job->spacing * (is_first ? 1e-2 : 1.5), strokes))
            return false;
        is_first = false;
    }
    return true;
}

static bool stroke_intervals(wf_context *context, void *shared, wf_slice slice, void *strokes) {
    const hatcher *job = shared;
    wf_profile profile = {};
    for (size_t i = slice.begin; i < slice.end; i++) {
        interval own = job->intervals.items[i];
        if (job->triangles[i] < wf_wall_count(job->lit.scene->surface) &&
            !(wf_trace_profile(context, &job->lit, line_of(job, own.start),
                               (wf_span){own.start.place, own.end}, job->triangles[i], &profile) &&
              add_dark_stretches(context, job, own.start, profile, strokes)))
            return false;
    }
    WF_LIST_FREE(context, &profile);
    return true;
}

static bool write_strokes(wf_context *context, const hatcher *job, stroke_list all,
                          wf_paths *paths) {
    const wf_view *view = job->lit.scene->view;
    for (const interval *own = all.items; own != WF_END(&all); own++) {
        wf_canvas_line line = line_of(job, own->start);
        const wf_vec2 ends[] = {point_on(line, own->start.place), point_on(line, own->end)};
        for (size_t i = 0; i < 2 && own->end - own->start.place >= job->spacing; i++)
            if (!(i ? wf_line_to : wf_move_to)(context, paths, wf_clamp(ends[i].x, 0, view->width),
                                               wf_clamp(ends[i].y, 0, view->height)))
                return false;
    }
    return true;
}

bool wf_hatch(wf_context *context, const wf_options *options, const wf_scene *scene,
              wf_pieces pieces, wf_paths *strokes) {
    double reach = scene->view->width + scene->view->height;
    if (reach / options->hatch > MAX_LINES)
        return wf_fail_option(context, "hatch",
                              "hatch: that is more than %d strokes across the canvas; use a "
                              "larger spacing",
                              MAX_LINES);
    /* The odd start keeps the lines off the corners of a model with round coordinates. */
    hatcher job = {options->hatch, .start = -reach - 0.3719 * options->hatch};
    stroke_list all = {};
    bool hatched = wf_light_surface(context, scene, wf_crease_angle(options),
                                    wf_view_light(scene->view, options), &job.lit) &&
                   find_intervals(context, pieces, &job) &&
                   WF_COLLECT(context, job.intervals.count, SLICE, stroke_intervals, &job, &all) &&
                   write_strokes(context, &job, all, strokes);
    WF_LIST_FREE(context, &all);
    WF_LIST_FREE(context, &job.intervals);
    wf_free(context, job.triangles);
    wf_free(context, job.lit.places);
    wf_free(context, (void *)job.lit.smoother.packed);
    return hatched;
}

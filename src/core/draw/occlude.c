#include "core/draw/occlude.h"

#include "core/base/parallel.h"
#include "core/draw/events.h"
#include "core/draw/occluders.h"
#include "core/draw/select.h"

enum {
    SLICE = 256,
    /* A line that takes more triangles than this to cover is put off, for wf_cut_by_events. */
    MAX_CUTS = 16,
    /* That needs a pass over all triangles, which pays once there is a line for this many. */
    TRIANGLES_PER_PUT_OFF_LINE = 256,
};

typedef struct {
    wf_tolerances tolerances;
    wf_tree triangles, contours;
    wf_indices lines;
    size_t max_cuts;
    bool by_events, keep_hidden;
} occlusion;

typedef struct {
    wf_cutter cutter;
    wf_sight sight;
    const wf_tree *triangles;
    size_t remembered;
    wf_places places;
} line_search;

/* What hid one line is likely to hide the next. */
static void remember(line_search *own, uint32_t triangle) {
    uint32_t *hints = own->cutter.hints;
    if (hints[0] != triangle && hints[1] != triangle && hints[2] != triangle &&
        hints[3] != triangle)
        hints[own->remembered++ % WF_HINTS] = triangle;
}

static bool visit_triangles(wf_search *search, const uint32_t *triangles, size_t count) {
    line_search *own = (line_search *)search;
    wf_chords chords;
    wf_sight_chords(&own->sight, own->triangles, triangles, count, (wf_span){0, 1}, &chords);
    for (unsigned hiding = chords.hiding; hiding; hiding &= hiding - 1) {
        int i = __builtin_ctz(hiding);
        size_t cuts_left = own->cutter.cuts_left;
        bool open = wf_cut(&own->cutter, (wf_span){chords.from[i], chords.to[i]});
        if (!open || cuts_left != own->cutter.cuts_left)
            remember(own, triangles[i]);
        if (!open)
            return false;
    }
    return true;
}

static bool add_pieces(wf_context *context, const uint32_t *ends, wf_spans visible,
                       bool keep_hidden, wf_pieces *pieces) {
    if (!WF_RESERVE(context, pieces, 2 * visible.count + 1))
        return false;
    double from = 0;
    for (size_t i = 0; i <= visible.count; i++) {
        wf_span span = i < visible.count ? visible.items[i] : (wf_span){1, 1};
        if (keep_hidden && from < span.from)
            pieces->items[pieces->count++] =
                (wf_piece){{ends[0], ends[1]}, {from, span.from}, true};
        if (i < visible.count)
            pieces->items[pieces->count++] = (wf_piece){{ends[0], ends[1]}, span, false};
        from = span.to;
    }
    return true;
}

/* Events win behind a few fine surfaces, and cutting wins behind many coarse ones. Each in turn
 * gets a growing allowance, so the cost is within a constant of the better one's. */
static bool race(const occlusion *job, line_search *own) {
    wf_cutter *cutter = &own->cutter;
    for (size_t allowance = (size_t)4 * MAX_CUTS;; allowance *= 4) {
        for (int by_events = 1; by_events >= 0; by_events--) {
            cutter->uncovered.count = 0;
            cutter->cuts_left = allowance;
            if (!(by_events ? wf_cut_by_events(cutter, &own->sight, &job->triangles, &job->contours,
                                               &own->places)
                            : wf_cutter_run(cutter, &job->triangles)))
                return false;
            if (cutter->cuts_left > 0)
                return true;
        }
    }
}

/* A line that is put off leaves one piece, with an empty span. */
static bool occlude_line(const occlusion *job, line_search *own, const uint32_t *ends,
                         wf_pieces *pieces) {
    wf_cutter *cutter = &own->cutter;
    wf_vec3 start = job->triangles.points[ends[0]], end = job->triangles.points[ends[1]];
    double length = wf_flat_distance(start, end);
    if (length <= job->tolerances.rounding) /* seen end-on */
        return true;
    own->sight = wf_sight_along(start, end, &job->tolerances);
    wf_cutter_aim(cutter, start, end, job->tolerances.speck / length);
    cutter->search.reach = wf_sight_reach(&own->sight);
    cutter->cuts_left = job->max_cuts;
    if (!(job->by_events ? race(job, own) : wf_cutter_run(cutter, &job->triangles)))
        return false;
    cutter->hint_count = cutter->uncovered.count ? 0 : wf_min_size(own->remembered, WF_HINTS);
    if (cutter->cuts_left == 0)
        return WF_PUSH(cutter->context, pieces, (wf_piece){{ends[0], ends[1]}, {1, 0}, false});
    return add_pieces(cutter->context, ends, cutter->uncovered, job->keep_hidden, pieces);
}

static bool occlude_slice(wf_context *context, void *shared, wf_slice slice, void *pieces) {
    const occlusion *job = shared;
    line_search own = {.cutter = {.search.visit = visit_triangles, .context = context},
                       .triangles = &job->triangles};
    for (size_t line = slice.begin; line < slice.end; line++)
        if (!occlude_line(job, &own, &job->lines.items[2 * line], pieces))
            return false;
    wf_cutter_free(&own.cutter);
    WF_LIST_FREE(context, &own.places);
    return true;
}

static bool take_put_off_lines(wf_context *context, wf_pieces *pieces, wf_indices *lines) {
    size_t kept = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        if (pieces->items[i].span.from <= pieces->items[i].span.to)
            pieces->items[kept++] = pieces->items[i];
        else if (!WF_APPEND(context, lines, pieces->items[i].ends, 2))
            return false;
    }
    pieces->count = kept;
    return true;
}

/* Clipping adds points to the scene, so it works on a copy that can be freed with the tree. */
static bool build_contours(wf_context *context, const wf_scene *scene, occlusion *job) {
    wf_scene copy = *scene;
    wf_indices lines = {0};
    if (scene->leaves_canvas) {
        copy.points = (wf_points){0};
        if (!WF_APPEND(context, &copy.points, scene->points.items, scene->points.count))
            return false;
    }
    if (!wf_select_contours(context, scene, &lines) || !wf_scene_clip_lines(context, &copy, &lines))
        return false;
    job->contours = (wf_tree){copy.points.items, lines.items, 2, .region = job->triangles.region};
    return wf_tree_build(context, &job->contours, NULL, lines.count / 2);
}

bool wf_occlude_lines(wf_context *context, const wf_scene *scene, wf_indices lines,
                      bool keep_hidden, wf_pieces *pieces) {
    size_t mark = wf_memory_mark(context);
    occlusion job = {wf_tolerances_of(scene), .lines = lines, .max_cuts = MAX_CUTS,
                     .keep_hidden = keep_hidden};
    wf_indices put_off = {0};
    if (!wf_occluders_build(context, scene, &lines, &job.triangles) ||
        !WF_COLLECT(context, lines.count / 2, SLICE, occlude_slice, &job, pieces) ||
        !take_put_off_lines(context, pieces, &put_off))
        return false;
    job.lines = put_off;
    job.max_cuts = SIZE_MAX;
    job.by_events =
        put_off.count / 2 > SLICE + scene->corners.count / 3 / TRIANGLES_PER_PUT_OFF_LINE;
    if ((job.by_events && !build_contours(context, scene, &job)) ||
        !WF_COLLECT(context, put_off.count / 2, SLICE, occlude_slice, &job, pieces))
        return false;
    wf_free_since(context, mark, pieces->items);
    return true;
}

typedef struct {
    wf_tolerances tolerances;
    wf_tree triangles;
    double stride; /* a point is tested as the start of a level line this long */
    uint8_t *visible;
} vertex_occlusion;

static bool occlude_vertex_slice(wf_context *context, void *shared, wf_slice slice) {
    const vertex_occlusion *job = shared;
    for (size_t vertex = slice.begin; vertex < slice.end; vertex++) {
        wf_vec3 point = job->triangles.points[vertex];
        size_t work = 0;
        job->visible[vertex] = !wf_behind_eye(point);
        if (wf_behind_eye(point))
            continue;
        double stride = job->stride + fabs(point.x) + fabs(point.y);
        wf_vec3 end = {point.x + 0.83 * stride, point.y + 0.56 * stride, point.z};
        wf_sight sight = wf_sight_along(point, end, &job->tolerances);
        job->visible[vertex] = !wf_sight_is_hidden_at(&sight, &job->triangles, end, 0, &work);
        if (!wf_poll(context, work))
            return false;
    }
    return true;
}

uint8_t *wf_occlude_vertices(wf_context *context, const wf_scene *scene) {
    size_t mark = wf_memory_mark(context), count = scene->mesh->vertices.count;
    vertex_occlusion job = {wf_tolerances_of(scene), .stride = scene->view->width,
                            .visible = WF_NEW(context, uint8_t, count)};
    if (!job.visible || !wf_occluders_build(context, scene, NULL, &job.triangles) ||
        !wf_parallel(context, count, SLICE, occlude_vertex_slice, &job))
        return NULL;
    wf_free_since(context, mark, job.visible);
    return job.visible;
}

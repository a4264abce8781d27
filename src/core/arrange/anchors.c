/* A rough pole of inaccessibility: of the middles of a region's widest spans along some scan lines,
 * the one that is farthest from its border. It is then moved off the lines within the region. */
#include "core/arrange/anchors.h"

#include "core/base/angle.h"
#include "core/base/flat.h"
#include "core/spatial/segment_grid.h"

#include <stdlib.h>

typedef struct {
    double x;
    int rises;
} crossing;

typedef WF_LIST(crossing) crossing_list;

static int by_x(const void *first, const void *second) {
    const crossing *a = first, *b = second;
    return a->x != b->x ? wf_compare(a->x, b->x) : a->rises - b->rises;
}

static bool scan(wf_context *context, const wf_paths *loops, double y, crossing_list *crossings) {
    crossings->count = 0;
    for (size_t step = 1; step < loops->steps.count; step++) {
        wf_vec3 a = wf_path_point(loops, step - 1), b = wf_path_point(loops, step);
        if ((a.y < y) != (b.y < y) && !wf_starts_path(loops, step) &&
            !WF_PUSH(context, crossings,
                     (crossing){a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y), a.y < y ? 1 : -1}))
            return false;
    }
    if (crossings->count > 1)
        qsort(crossings->items, crossings->count, sizeof(crossing), by_x);
    return wf_poll(context, loops->steps.count / 4);
}

/* The distance to the nearest border. It stops early once that is no more than `least`. */
static double clearance_at(const wf_paths *loops, wf_vec2 point, double least) {
    double nearest = INFINITY;
    for (size_t step = 1; step < loops->steps.count && nearest > least; step++) {
        if (wf_starts_path(loops, step))
            continue;
        wf_vec3 a = wf_path_point(loops, step - 1), b = wf_path_point(loops, step);
        nearest = wf_min(wf_distance_to_segment(point, wf_xy(a), wf_xy(b)), nearest);
    }
    return nearest;
}

static void try_spans(const wf_paths *loops, double y, crossing_list crossings, wf_anchor *best) {
    enum { MOST_SPANS = 8 }; /* so that a grille does not take quadratic time */
    int winding = 0;
    for (size_t i = 0, tried = 0; i + 1 < crossings.count && tried < MOST_SPANS; i++) {
        double from = crossings.items[i].x, to = crossings.items[i + 1].x;
        if ((winding += crossings.items[i].rises) == 0 || to - from <= 2 * best->clearance)
            continue;
        wf_anchor own = {{(from + to) / 2, y}, 0};
        own.clearance = clearance_at(loops, own.point, best->clearance);
        *best = own.clearance > best->clearance * 1.01 ? own : *best;
        tried++;
    }
}

static bool try_line(wf_context *context, const wf_paths *loops, double y, crossing_list *crossings,
                     wf_anchor *best) {
    if (!scan(context, loops, y, crossings))
        return false;
    try_spans(loops, y, *crossings, best);
    return true;
}

/* The lines go from the middle outward. Scraps far apart may all lie between them, so one more goes
 * through the middle of the first. */
static bool search(wf_context *context, const wf_paths *loops, crossing_list *crossings,
                   wf_anchor *best) {
    enum { LINES = 15 };
    wf_box box = wf_paths_box(loops), scrap = wf_box_empty();
    for (int i = 0; i < LINES; i++) {
        int rank = (i + 1) / 2 * (i % 2 ? 1 : -1);
        double y = wf_box_middle(box).y + (box.high.y - box.low.y) * rank / LINES;
        if (!try_line(context, loops, y, crossings, best))
            return false;
    }
    for (size_t step = 0, end = wf_path_end(loops, 0); step < end; step++)
        scrap = wf_box_with(scrap, wf_path_point(loops, step));
    return try_line(context, loops, wf_box_middle(scrap).y, crossings, best);
}

/* At most the grid's reach. */
static double distance_to_lines(wf_context *context, wf_segment_grid *lines, wf_vec2 point) {
    double nearest = lines->reach;
    if (!wf_segment_grid_find(context, lines, (wf_segment){point, point}))
        return 0;
    for (size_t i = 0; i < lines->found.count; i++) {
        wf_segment own = lines->segments.items[lines->found.items[i]].segment;
        nearest = wf_min(wf_distance_to_segment(point, own.from, own.to), nearest);
    }
    return nearest;
}

/* A dot on a line would be lost. This tries a spiral of points, until one is well clear. */
static void step_off_lines(wf_context *context, wf_segment_grid *lines, wf_anchor *anchor) {
    enum { TRIES = 24 };
    const double golden_angle = 2.39996, most_share = 0.7;
    const wf_vec2 start = anchor->point;
    double best = 0;
    for (int i = 0; i < TRIES && best < lines->reach; i++) {
        double radius = most_share * anchor->clearance * sqrt((double)i / TRIES);
        wf_vec2 turn = wf_direction(i * golden_angle);
        wf_vec2 point = {start.x + radius * turn.x, start.y + radius * turn.y};
        double own = distance_to_lines(context, lines, point);
        anchor->point = own > best ? point : anchor->point;
        best = wf_max(own, best);
    }
}

/* Only edges, outlines and tangents. The sheet has taken over the other layers, and may add to
 * them. */
static bool index_lines(wf_context *context, const wf_drawing *drawing, wf_segment_grid *lines) {
    const double well_clear = 0.008; /* of the canvas */
    const wf_layer *layers = drawing->layers.items;
    wf_box canvas = {{0, 0, 0}, {drawing->view.width, drawing->view.height, 0}};
    size_t count = 1;
    double length = 0;
    for (size_t i = 0; i < drawing->layers.count; i++) {
        if (layers[i].kind > WF_LINE_TANGENT)
            continue;
        count += layers[i].paths.steps.count;
        length += wf_paths_length(&layers[i].paths);
    }
    if (!wf_segment_grid_init(context, lines, canvas, count, length,
                              well_clear * wf_min(canvas.high.x, canvas.high.y)))
        return false;
    for (size_t i = 0; i < drawing->layers.count; i++)
        if (layers[i].kind <= WF_LINE_TANGENT &&
            !wf_segment_grid_add_paths(context, lines, &layers[i].paths))
            return false;
    return true;
}

wf_anchor *wf_find_anchors(wf_context *context, const wf_drawing *drawing, size_t part_count) {
    const wf_region *regions = drawing->regions.items;
    wf_anchor *anchors = WF_NEW_ZEROED(context, wf_anchor, part_count);
    crossing_list crossings = {};
    wf_segment_grid lines;
    if (!anchors || !index_lines(context, drawing, &lines))
        return nullptr;
    for (size_t i = 0; i < drawing->regions.count; i++)
        if (!search(context, &regions[i].loops, &crossings, &anchors[regions[i].part]))
            return nullptr;
    /* A part that shows as a mere speck has no room to step aside in. */
    for (size_t i = 0; i < part_count; i++)
        if (anchors[i].clearance > lines.reach / 4)
            step_off_lines(context, &lines, &anchors[i]);
    WF_LIST_FREE(context, &crossings);
    wf_segment_grid_free(context, &lines);
    return wf_failed(context) ? nullptr : anchors;
}

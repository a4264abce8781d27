/* A rough pole of inaccessibility: of the middles of a region's widest spans along some scan lines,
 * the one that is farthest from its border. */
#include "core/arrange/anchors.h"

#include <stdlib.h>

typedef struct {
    double x;
    int rises;
} crossing;

typedef WF_LIST(crossing) crossing_list;

static int by_x(const void *first, const void *second) {
    const crossing *a = first, *b = second;
    return a->x != b->x ? (a->x < b->x ? -1 : 1) : a->rises - b->rises;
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

/* It gives up once that is no more than `least`. */
static double clearance_at(const wf_paths *loops, wf_vec2 point, double least) {
    double nearest = INFINITY;
    for (size_t step = 1; step < loops->steps.count && nearest > least; step++) {
        if (wf_starts_path(loops, step))
            continue;
        wf_vec3 a = wf_path_point(loops, step - 1), b = wf_path_point(loops, step);
        nearest = wf_min(wf_distance_to_segment(point, (wf_vec2){a.x, a.y}, (wf_vec2){b.x, b.y}),
                         nearest);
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

wf_anchor *wf_find_anchors(wf_context *context, wf_regions regions, size_t part_count) {
    wf_anchor *anchors = WF_NEW_ZEROED(context, wf_anchor, part_count);
    crossing_list crossings = {0};
    for (size_t i = 0; anchors && i < regions.count; i++)
        if (!search(context, &regions.items[i].loops, &crossings, &anchors[regions.items[i].part]))
            return NULL;
    WF_LIST_FREE(context, &crossings);
    return anchors;
}

#include "core/draw/events.h"

#include <stdlib.h>

typedef struct {
    wf_search search;
    wf_context *context;
    const wf_sight *sight;
    const wf_tree *tree;
    wf_places *places;
} event_search;

/* A contour's chord is the point where it crosses. */
static bool visit_for_events(wf_search *search, uint32_t item) {
    const event_search *own = (event_search *)search;
    const wf_vec3 *corners[3];
    wf_chord chord;
    wf_corners_of(own->tree, item, corners);
    if (!wf_sight_chord(own->sight, corners, search->span, &chord) ||
        wf_max(chord.gaps[0], chord.gaps[1]) < search->reach.low.z ||
        wf_min(chord.gaps[0], chord.gaps[1]) > search->reach.high.z)
        return true;
    wf_span front = wf_chord_in_front(&chord);
    return WF_PUSH(own->context, own->places,
                   chord.gaps[0] < chord.gaps[1] ? front.from : front.to);
}

static int rising(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static bool find_events(wf_cutter *cutter, const wf_sight *sight, const wf_tree *triangles,
                        const wf_tree *contours, wf_places *places) {
    event_search own = {{sight->start,
                         cutter->search.end,
                         {0, 1},
                         wf_sight_reach(sight),
                         .visit = visit_for_events},
                        cutter->context,
                        sight,
                        contours,
                        places};
    places->count = 0;
    wf_tree_search(contours, &own.search);
    /* Faces that the line lies on are passed over by looking just in front of it. */
    own.search.reach.high.z = 2 * sight->least_gap;
    own.tree = triangles;
    wf_tree_search(triangles, &own.search);
    if (wf_failed(cutter->context) || !WF_PUSH(cutter->context, places, 1.0))
        return false;
    qsort(places->items, places->count, sizeof *places->items, rising);
    return wf_poll(cutter->context, own.search.work);
}

bool wf_cut_by_events(wf_cutter *cutter, const wf_sight *sight, const wf_tree *triangles,
                      const wf_tree *contours, wf_places *places) {
    if (!find_events(cutter, sight, triangles, contours, places))
        return false;
    double from = 0;
    for (size_t i = 0; i < places->count; i++) {
        double to = places->items[i];
        size_t work = 0;
        if (to - from < cutter->speck)
            continue;
        /* Off the very middle, where a symmetrical mesh is apt to touch the line. */
        double place = from + 0.4814 * (to - from);
        if (!wf_sight_is_hidden_at(sight, triangles, cutter->search.end, place, &work) &&
            !wf_cutter_keep(cutter, (wf_span){from, to}))
            return false;
        if (!wf_poll(cutter->context, work))
            return false;
        from = to;
    }
    return true;
}

#include "core/draw/events.h"

#include <stdlib.h>

typedef struct {
    wf_search search;
    wf_cutter *cutter;
    const wf_sight *sight;
    const wf_tree *tree;
    wf_places *places;
} event_search;

static bool visit_for_events(wf_search *search, const uint32_t *items, size_t count) {
    const event_search *own = (event_search *)search;
    wf_chords chords;
    wf_sight_chords(own->sight, own->tree, items, count, search->span, &chords);
    for (unsigned in_front = chords.in_front; in_front; in_front &= in_front - 1) {
        int i = __builtin_ctz(in_front);
        double first = chords.first_gap[i], last = chords.last_gap[i];
        if (wf_min(first, last) <= search->reach.high.z &&
            !WF_PUSH(own->cutter->context, own->places,
                     first < last ? chords.from[i] : chords.to[i]))
            return false;
    }
    own->cutter->cuts_left -=
        wf_min_size(own->cutter->cuts_left, (size_t)__builtin_popcount(chords.in_front));
    return own->cutter->cuts_left > 0;
}

static int rising(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static bool find_events(wf_cutter *cutter, const wf_sight *sight, const wf_tree *triangles,
                        const wf_tree *contours, wf_places *places) {
    event_search own = {{sight->start,
                         cutter->search.end,
                         cutter->whole,
                         wf_sight_reach(sight),
                         .visit = visit_for_events},
                        cutter,
                        sight,
                        contours,
                        places};
    places->count = 0;
    wf_tree_find(contours, &own.search);
    /* Faces that the line lies on are passed over by looking just in front of it. */
    own.search.reach.high.z = 2 * sight->least_gap;
    own.tree = triangles;
    if (cutter->cuts_left > 0)
        wf_tree_find(triangles, &own.search);
    if (wf_failed(cutter->context) || !WF_PUSH(cutter->context, places, cutter->whole.to))
        return false;
    qsort(places->items, places->count, sizeof *places->items, rising);
    return wf_poll(cutter->context, own.search.work);
}

bool wf_cut_by_events(wf_cutter *cutter, const wf_sight *sight, const wf_tree *triangles,
                      const wf_tree *contours, wf_places *places) {
    if (!find_events(cutter, sight, triangles, contours, places))
        return false;
    double from = cutter->whole.from;
    cutter->uncovered.count = 0;
    for (size_t i = 0; cutter->cuts_left > 0 && i < places->count; i++) {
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

#include "core/hide/events.h"

#include <stdlib.h>

typedef struct {
    wf_search search;
    wf_line_search *line;
    const wf_bvh *tree;
} event_search;

static bool visit_for_events(wf_search *search, const uint32_t *items, size_t count) {
    const event_search *own = (event_search *)search;
    wf_cutter *cutter = &own->line->cutter;
    wf_chords chords;
    wf_sight_chords(&own->line->sight, own->tree, items, count, search->span, &chords);
    for (unsigned in_front = chords.in_front; in_front && cutter->cuts_left > 0;
         in_front &= in_front - 1) {
        int i = __builtin_ctz(in_front);
        double first = chords.first_gap[i], last = chords.last_gap[i];
        if (wf_min(first, last) > search->reach.high.z)
            continue;
        if (!WF_PUSH(cutter->context, &own->line->events,
                     first < last ? chords.from[i] : chords.to[i]))
            return false;
        cutter->cuts_left--;
    }
    return cutter->cuts_left > 0;
}

/* Contours count anywhere in front of the line. Triangles count only just in front of it, which
 * finds those that it passes through, but not those that it lies on. */
static bool find_events(wf_context *context, const wf_bvh *tree, const wf_packet *lines) {
    event_search searches[WF_PACKET];
    wf_packet packet = {.count = 0};
    for (size_t i = 0; i < lines->count; i++) {
        wf_line_search *line = (wf_line_search *)lines->searches[i];
        searches[i] = (event_search){line->cutter.search, line, tree};
        searches[i].search.span = wf_short_of_ends(&line->cutter, line->cutter.whole);
        searches[i].search.visit = visit_for_events;
        if (tree->arity == 3)
            searches[i].search.reach.high.z = 2 * line->sight.least_gap;
        if (line->cutter.cuts_left > 0)
            wf_packet_add(&packet, &searches[i].search);
    }
    return wf_bvh_find(context, tree, &packet);
}

static int rising(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return wf_compare(a, b);
}

/* Stretches between events, whose tests wait for a full packet. */
typedef struct {
    wf_point_test tests[WF_PACKET];
    wf_cutter *cutters[WF_PACKET];
    wf_span spans[WF_PACKET];
    wf_packet packet;
} stretches;

static bool test_stretches(wf_context *context, const wf_bvh *triangles, stretches *all) {
    size_t count = all->packet.count;
    if (!wf_bvh_find(context, triangles, &all->packet))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!all->tests[i].hidden && !wf_cutter_keep(all->cutters[i], all->spans[i]))
            return false;
    return true;
}

static bool add_stretches(wf_context *context, wf_line_search *line, stretches *all) {
    wf_cutter *cutter = &line->cutter;
    if (!WF_PUSH(context, &line->events, cutter->whole.to))
        return false;
    qsort(line->events.items, line->events.count, sizeof *line->events.items, rising);
    wf_span span = {cutter->whole.from, 0};
    for (size_t i = 0; i < line->events.count; i++) {
        span.to = line->events.items[i];
        if (span.to - span.from < cutter->speck)
            continue;
        /* Off the very middle, where a symmetrical mesh is apt to touch the line. */
        double place = span.from + 0.4814 * (span.to - span.from);
        size_t slot = all->packet.count;
        all->tests[slot] =
            wf_point_test_at(&line->sight, line->triangles, cutter->search.end, place);
        all->cutters[slot] = cutter;
        all->spans[slot] = span;
        wf_packet_add(&all->packet, &all->tests[slot].search);
        if (all->packet.count == WF_PACKET && !test_stretches(context, line->triangles, all))
            return false;
        span.from = span.to;
    }
    return true;
}

bool wf_cut_by_events(wf_context *context, const wf_bvh *triangles, const wf_bvh *contours,
                      wf_packet lines) {
    for (size_t i = 0; i < lines.count; i++) {
        wf_line_search *line = (wf_line_search *)lines.searches[i];
        line->events.count = line->cutter.uncovered.count = 0;
    }
    if (!find_events(context, contours, &lines) || !find_events(context, triangles, &lines))
        return false;
    stretches all;
    all.packet.count = 0;
    for (size_t i = 0; i < lines.count; i++) {
        wf_line_search *line = (wf_line_search *)lines.searches[i];
        if (line->cutter.cuts_left > 0 && !add_stretches(context, line, &all))
            return false;
    }
    return test_stretches(context, triangles, &all);
}

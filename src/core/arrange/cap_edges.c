#include "core/arrange/cap_edges.h"

#include <stdlib.h>

enum { MOST_FENCES = 64 };

static wf_vec2 turned(wf_vec2 p) {
    return (wf_vec2){p.x * WF_CAP_TURN.x - p.y * WF_CAP_TURN.y,
                     p.x * WF_CAP_TURN.y + p.y * WF_CAP_TURN.x};
}

static void join(wf_cap_edge *edges, uint32_t earlier, uint32_t later) {
    if (edges[earlier].opens != edges[later].opens)
        return;
    bool rises = edges[earlier].opens < 0;
    edges[rises ? earlier : later].onward = rises ? later : earlier;
    edges[rises ? later : earlier].continues = true;
}

static bool add_loop(wf_context *context, const wf_chord *chords, size_t count, uint32_t shell,
                     wf_cap_edges *edges) {
    uint32_t first = (uint32_t)edges->count;
    for (const wf_chord *chord = chords; chord < chords + count; chord++) {
        wf_vec2 from = turned(chord->from), to = turned(chord->to);
        bool rises = from.y < to.y;
        if (from.y != to.y &&
            !WF_PUSH(context, edges,
                     (wf_cap_edge){rises ? from : to, rises ? to : from,
                                   (to.x - from.x) / (to.y - from.y), chord->triangle, shell,
                                   rises ? -1 : 1, .onward = WF_NONE}))
            return false;
    }
    for (uint32_t i = first; i < edges->count; i++)
        join(edges->items, i, i + 1 < edges->count ? i + 1 : first);
    return true;
}

/* Each vertex makes a triangle, so a round hole makes many thin ones. Fences keep those from
 * reaching right across the cap, where every line behind it would have to cross them all. */
static bool add_fences(wf_context *context, wf_cap_edges *edges) {
    wf_box box = wf_box_empty();
    for (const wf_cap_edge *own = edges->items; own != WF_END(edges); own++)
        box = wf_box_with(wf_box_with(box, (wf_vec3){own->low.x, own->low.y, 0}),
                          (wf_vec3){own->high.x, own->high.y, 0});
    int count = (int)wf_min(sqrt((double)edges->count) / 3, MOST_FENCES);
    for (int i = 1; i < count; i++) {
        double x = box.low.x + (box.high.x - box.low.x) * i / count;
        if (!WF_PUSH(context, edges,
                     (wf_cap_edge){
                         {x, box.low.y}, {x, box.high.y}, .shell = WF_NONE, .onward = WF_NONE}))
            return false;
    }
    return true;
}

static int by_height(const void *first, const void *second) {
    const wf_cap_event *a = first, *b = second;
    return a->y != b->y ? wf_compare(a->y, b->y) : wf_compare(a->edge, b->edge);
}

bool wf_list_cap_edges(wf_context *context, const wf_solids *solids, wf_chord_list chords,
                       wf_cap_edges *edges, wf_cap_events *events) {
    if (!WF_RESERVE(context, edges, chords.count + MOST_FENCES))
        return false;
    for (size_t first = 0, end; first < chords.count; first = end) {
        for (end = first + 1; end < chords.count && !chords.items[end].starts_loop;)
            end++;
        if (!add_loop(context, &chords.items[first], end - first,
                      solids->shell_of[chords.items[first].triangle], edges))
            return false;
    }
    if (!add_fences(context, edges))
        return false;
    for (uint32_t i = 0; i < edges->count; i++) {
        const wf_cap_edge *own = &edges->items[i];
        if (!WF_PUSH(context, events, (wf_cap_event){own->high.y, i, true}) ||
            (!own->continues && !WF_PUSH(context, events, (wf_cap_event){own->low.y, i, false})))
            return false;
    }
    if (events->count > 1)
        qsort(events->items, events->count, sizeof(wf_cap_event), by_height);
    return true;
}

/* Greedy graph colouring, from the largest cap down. A part takes a hatching that no neighbour has,
 * and if it can the direction that the nearest ones have not. */
#include "core/arrange/hatchings.h"

#include "core/surface/polygon.h"

#include <stdlib.h>

/* A part, and a neighbour that chooses its hatching earlier. */
typedef struct {
    double area; /* of the part's caps */
    uint32_t part, earlier;
    double gap;
} adjacency;

static int by_turn(const void *first, const void *second) {
    const adjacency *a = first, *b = second;
    return a->area != b->area ? wf_compare(b->area, a->area) : wf_compare(a->part, b->part);
}

static void colour_graph(const adjacency *all, size_t count, double near, uint8_t *hatchings) {
    const double same = 1000; /* as bad as so many neighbours that share only the direction */
    for (const adjacency *at = all, *end = all + count; at < end;) {
        uint32_t part = at->part;
        double costs[WF_HATCHINGS] = {};
        for (; at < end && at->part == part; at++) {
            double weight = near / (near + fabs(at->gap));
            for (size_t i = hatchings[at->earlier] % 2; i < WF_HATCHINGS; i += 2)
                costs[i] = wf_max(costs[i], weight * (i == hatchings[at->earlier] ? same : 1));
        }
        for (size_t i = 1; i < WF_HATCHINGS; i++)
            hatchings[part] = costs[i] < costs[hatchings[part]] ? (uint8_t)i : hatchings[part];
    }
}

uint8_t *wf_choose_hatchings(wf_context *context, const wf_model *model, const wf_caps *caps) {
    size_t parts = model->mesh.parts.list.count, count = 0;
    uint8_t *hatchings = WF_NEW_ZEROED(context, uint8_t, parts);
    double *areas = WF_NEW_ZEROED(context, double, parts);
    adjacency *all = WF_NEW(context, adjacency, caps->neighbours.count);
    if (!hatchings || !areas || !all)
        return nullptr;
    for (size_t i = 0; i < caps->triangles.count; i++) {
        const wf_cap_triangle *own = &caps->triangles.items[i];
        areas[wf_run_of_shell(model, model->solids, own->solid)->part] +=
            wf_polygon_area(own->corners[0], own->corners[1], own->corners[2]);
    }
    for (size_t i = 0; i < caps->neighbours.count; i++) {
        wf_cap_neighbours pair = caps->neighbours.items[i];
        uint32_t a = wf_run_of_shell(model, model->solids, pair.solids[0])->part,
                 b = wf_run_of_shell(model, model->solids, pair.solids[1])->part;
        adjacency one = {areas[a], a, b, pair.gap}, other = {areas[b], b, a, pair.gap};
        if (a != b)
            all[count++] = by_turn(&one, &other) > 0 ? one : other;
    }
    qsort(all, count, sizeof *all, by_turn);
    colour_graph(all, count, wf_box_diagonal(model->mesh.bounds) / 100, hatchings);
    wf_free(context, all);
    wf_free(context, areas);
    return hatchings;
}

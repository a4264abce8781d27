#include "core/regions/regions.h"

#include <stdlib.h>

typedef struct {
    uint64_t key; /* the part, then the colour */
    uint32_t run;
} keyed_run;

static int by_key(const void *first, const void *second) {
    const keyed_run *a = first, *b = second;
    return a->key != b->key ? (a->key < b->key ? -1 : 1) : wf_compare(a->run, b->run);
}

bool wf_plan_regions(wf_context *context, const wf_mesh *mesh, const wf_colour *run_fills,
                     wf_colour fill, wf_region_plan *plan) {
    *plan = (wf_region_plan){};
    size_t count = mesh->parts.runs.count, faces = wf_mesh_face_count(mesh);
    if (!run_fills || count <= 1)
        return WF_PUSH(context, &plan->regions,
                       (wf_region){.colour = run_fills && count ? *run_fills : fill});
    const wf_run *runs = mesh->parts.runs.items;
    keyed_run *sorted = WF_NEW(context, keyed_run, count);
    if (!sorted || !(plan->of_face = WF_NEW(context, uint32_t, faces)))
        return false;
    for (uint32_t run = 0; run < count; run++) {
        uint32_t channels;
        memcpy(&channels, &run_fills[run], sizeof channels);
        sorted[run] = (keyed_run){(uint64_t)runs[run].part << 32 | channels, run};
    }
    qsort(sorted, count, sizeof *sorted, by_key);
    for (size_t i = 0; i < count; i++) {
        uint32_t run = sorted[i].run;
        if ((i == 0 || sorted[i].key != sorted[i - 1].key) &&
            !WF_PUSH(context, &plan->regions,
                     (wf_region){runs[run].part, .colour = run_fills[run]}))
            return false;
        size_t end = run + 1 < count ? runs[run + 1].first_face : faces;
        for (size_t face = runs[run].first_face; face < end; face++)
            plan->of_face[face] = (uint32_t)plan->regions.count - 1;
    }
    wf_free(context, sorted);
    return wf_poll(context, faces / 8);
}

bool wf_add_region_borders(wf_context *context, const wf_surface *surface,
                           const wf_region_plan *plan, wf_lines *lines) {
    const uint32_t *corners = surface->corners.items, *face_of = surface->face_of;
    for (uint32_t half_edge = 0; plan->of_face && half_edge < surface->corners.count; half_edge++) {
        uint32_t other = surface->radial[half_edge];
        if (other < half_edge &&
            plan->of_face[face_of[half_edge / 3]] != plan->of_face[face_of[other / 3]] &&
            !wf_add_line(context, lines, corners[half_edge], corners[wf_next_half_edge(half_edge)],
                         wf_tag_for(WF_LINE_UNDRAWN, 0)))
            return false;
    }
    return wf_poll(context, surface->corners.count / 8);
}

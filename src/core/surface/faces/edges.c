/* Lists the edges that may be drawn, each with what it alone says of its kind. */
#include "core/surface/faces/chains.h"
#include "core/surface/faces/contact.h"
#include "core/surface/faces/figure.h"

#include <string.h>

#define PLAIN_BEND 0.5f /* 41 degrees: more than two coarse faces that are tangent can show */

/* False if the link is no candidate, or is listed from its other side. */
static bool examine(const wf_recovery *job, const wf_prober *prober, uint32_t index,
                    const wf_link *link, wf_candidate *edge) {
    const wf_facet *facet = wf_facet_at(job, index);
    *edge = (wf_candidate){link->half_edge, WF_SURE, WF_EDGE_SHARP};
    if (link->facet == WF_NONE)
        return job->surface->radial[link->half_edge] >= link->half_edge ||
               wf_twin(job->surface, link->half_edge) != WF_NONE;
    uint32_t other = wf_facet_at(job, link->facet)->region;
    if (facet->region == other) {
        if (index > link->facet || link->bend <= (other == WF_NONE ? 0.2682f : 2 * WF_WILD_BEND))
            return false;
        *edge = wf_judge_fold(prober, link->half_edge);
        return true;
    }
    if (facet->region > other)
        return false;
    if (link->bend <= PLAIN_BEND)
        *edge = (wf_candidate){link->half_edge,
                               other == WF_NONE && link->bend < 5e-4 &&
                                       wf_region_of(job, facet)->shape.geometry == WF_PLANE
                                   ? WF_FAINT
                                   : WF_BORDER,
                               (uint8_t)wf_contact(job, facet, link)};
    return true;
}

bool wf_classify_edges(wf_context *context, wf_recovery *job, uint8_t *kinds) {
    wf_candidates candidates = {0};
    wf_prober prober = {job->surface, kinds, NULL, job->size, job->most_sag};
    for (uint32_t index = 0; index < job->facets.count; index++) {
        const wf_facet *facet = wf_facet_at(job, index);
        for (const wf_link *link = facet->links; link < facet->links_end; link++) {
            wf_candidate edge;
            if (examine(job, &prober, index, link, &edge) && !WF_PUSH(context, &candidates, edge))
                return false;
        }
        if (!wf_poll(context, 1))
            return false;
    }
    size_t count = candidates.count, kept = 0;
    for (size_t i = 0; i < count; i++) {
        wf_candidate edge = candidates.items[i];
        if (edge.evidence != WF_FOLD)
            kinds[edge.half_edge] = kinds[job->surface->radial[edge.half_edge]] = edge.kind;
    }
    if (!wf_trace_free_edges(context, job, kinds, &candidates))
        return false;
    for (size_t i = 0; i < candidates.count; i++) {
        wf_candidate edge = candidates.items[i];
        if (edge.evidence != WF_FOLD || !kinds[edge.half_edge])
            candidates.items[kept++] = edge;
    }
    candidates.count = kept;
    memset(kinds, WF_EDGE_SMOOTH, job->surface->corners.count);
    return wf_judge_chains(context, job->surface, candidates, job->size, kinds);
}

/* Lists the edges that may be drawn, each with what it alone says of its kind. */
#include "core/surface/faces/chains.h"
#include "core/surface/faces/contact.h"
#include "core/surface/faces/figure.h"

#include <string.h>

/* As wf_bend gives them. */
static constexpr float FAINT_BEND = 5e-4f;  /* 1.3 degrees */
static constexpr float FOLD_BEND = 0.2682f; /* just over 30 degrees */
static constexpr float PLAIN_BEND =
    0.5f; /* 41 degrees: more than two coarse faces that are tangent can show */

typedef struct {
    const wf_recovery *job;
    wf_prober prober;
    wf_meetings meetings;
} examiner;

static wf_candidate judge_border(examiner *own, const wf_facet *facet, const wf_link *link) {
    const wf_recovery *job = own->job;
    const wf_region *region = wf_region_of(job, facet);
    wf_edge_kind kind = wf_contact(job, &own->meetings, facet, link);
    if (wf_facet_at(job, link->facet)->region != WF_NONE)
        return (wf_candidate){link->half_edge, WF_BORDER, (uint8_t)kind};
    /* A shape that fits only roughly may end where nothing happens to the surface. */
    if (kind && region->is_rough && !wf_is_ruled(region->shape.geometry) &&
        wf_probe(&own->prober, link->half_edge).is_even)
        kind = WF_EDGE_SMOOTH;
    bool is_faint = link->bend < FAINT_BEND && region->shape.geometry == WF_PLANE;
    return (wf_candidate){link->half_edge, is_faint ? WF_FAINT : WF_BORDER, (uint8_t)kind};
}

/* False if the link is no candidate, or is listed from its other side. */
static bool examine(examiner *own, uint32_t index, const wf_link *link, wf_candidate *edge) {
    const wf_recovery *job = own->job;
    const wf_facet *facet = wf_facet_at(job, index);
    *edge = (wf_candidate){link->half_edge, WF_SURE, WF_EDGE_SHARP};
    if (link->facet == WF_NONE)
        return job->surface->radial[link->half_edge] >= link->half_edge ||
               wf_twin(job->surface, link->half_edge) != WF_NONE;
    uint32_t other = wf_facet_at(job, link->facet)->region;
    if (facet->region == other) {
        if (index > link->facet || link->bend <= (other == WF_NONE ? FOLD_BEND : 2 * WF_WILD_BEND))
            return false;
        *edge = wf_judge_fold(&own->prober, link->half_edge);
        return true;
    }
    if (facet->region > other)
        return false;
    if (link->bend <= PLAIN_BEND)
        *edge = judge_border(own, facet, link);
    return true;
}

static bool list_candidates(wf_context *context, void *shared, wf_slice slice, void *found) {
    examiner own = *(examiner *)shared;
    for (uint32_t index = (uint32_t)slice.begin; index < slice.end; index++) {
        const wf_facet *facet = wf_facet_at(own.job, index);
        if (facet->is_inside)
            continue;
        for (const wf_link *link = facet->links; link < facet->links_end; link++) {
            wf_candidate edge;
            if (examine(&own, index, link, &edge) &&
                !WF_PUSH(context, (wf_candidates *)found, edge))
                return false;
        }
        if (!wf_poll(context, 1))
            return false;
    }
    return true;
}

/* `kinds` first holds the borders, for tracing to start and stop at. A fold that was traced is
 * then listed twice, and loses its own place. */
bool wf_classify_edges(wf_context *context, wf_recovery *job, uint8_t *kinds) {
    wf_candidates candidates = {};
    examiner first = {job, .prober = {job->surface, kinds, nullptr, job->size, job->most_sag}};
    if (!WF_COLLECT(context, job->facets.count, wf_facet_slice(job), list_candidates, &first,
                    &candidates))
        return false;
    for (size_t i = 0; i < candidates.count; i++) {
        wf_candidate edge = candidates.items[i];
        if (edge.evidence != WF_FOLD)
            kinds[edge.half_edge] = kinds[job->surface->radial[edge.half_edge]] = edge.kind;
    }
    if (!wf_trace_free_edges(context, job, kinds, &candidates))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < candidates.count; i++) {
        wf_candidate edge = candidates.items[i];
        if (edge.evidence != WF_FOLD || !kinds[edge.half_edge])
            candidates.items[kept++] = edge;
    }
    candidates.count = kept;
    memset(kinds, WF_EDGE_SMOOTH, job->surface->corners.count);
    return wf_judge_chains(context, job->surface, candidates, job->size, kinds);
}

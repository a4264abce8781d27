/* Where a pipe bends in a plane, one row of its facets may lie parallel to that plane. That row is
 * then a single facet, a ribbon, along several cylinders and tori. None of them can take it, and it
 * would pass for a flat face between their halves. So it is split into its triangles, and those
 * faces are grown again. */
#include "core/surface/faces/recovery.h"

/* Whether the triangle at a link is one more step of the curved face beyond it. */
static bool is_next_step(const wf_recovery *job, const wf_link *link) {
    const wf_facet *next = wf_facet_at(job, link->facet);
    const wf_region *region = wf_region_of(job, next);
    wf_vec3 corner = wf_surface_corner(job->surface, wf_opposite_corner(link->half_edge));
    if (!region ||
        !(fabs(wf_shape_distance(&region->shape, corner)) <= 2 * job->tolerance + region->misfit))
        return false;
    wf_vec3 along = wf_unit(wf_link_vector(job->surface, link));
    double own = wf_length(wf_cross(wf_sub(corner, job->surface->vertices[link->ends[0]]), along));
    double other = wf_facet_width(job->surface, next, link);
    return own < 1.3 * other && other < 1.3 * own;
}

static bool is_ribbon(const wf_recovery *job, const wf_facet *facet) {
    if (wf_soft_link_count(facet) < 4)
        return false;
    double steps = 0, border = 0;
    for (const wf_link *link = facet->links; link < facet->links_end; link++) {
        double length = wf_length(wf_link_vector(job->surface, link));
        border += length;
        steps += link->bend <= WF_SOFT_BEND && is_next_step(job, link) ? length : 0;
    }
    return steps > 0.7 * border;
}

/* Visits the ribbons, and empties the regions beside them. Returns whether there is any. */
static bool visit_ribbons(wf_recovery *job) {
    bool found = false;
    job->visit++;
    for (wf_facet *facet = job->facets.items; facet != WF_END(&job->facets); facet++) {
        if (facet->region != WF_NONE || wf_facet_size(facet) <= 4 || !is_ribbon(job, facet))
            continue;
        facet->visit = job->visit;
        found = true;
        for (const wf_link *link = facet->links; link < facet->links_end; link++)
            if (link->bend <= WF_SOFT_BEND && !wf_leads_to_free(job, link))
                wf_region_of(job, wf_facet_at(job, link->facet))->facet_count = 0;
    }
    return found;
}

/* Only the ribbons' triangles and the facets of emptied regions may be seeds again. */
static void carry_over(const wf_recovery *job, const wf_facets *split) {
    for (wf_facet *facet = split->items; facet != WF_END(split); facet++) {
        const wf_facet *old = wf_facet_at(job, job->facets.facet_of[facet->triangle]);
        const wf_region *region = wf_region_of(job, old);
        if (old->visit != job->visit && (!region || region->facet_count)) {
            facet->region = old->region;
            facet->tried = UINT8_MAX;
        }
    }
}

bool wf_split_ribbons(wf_context *context, wf_recovery *job, bool *any) {
    if (!(*any = visit_ribbons(job)))
        return wf_poll(context, job->facets.count / 8);
    wf_indices lone = {};
    for (uint32_t i = 0; i < wf_surface_triangle_count(job->surface); i++) {
        uint32_t facet = job->facets.facet_of[i];
        if (facet != WF_NONE && wf_facet_at(job, facet)->visit == job->visit &&
            !WF_PUSH(context, &lone, i))
            return false;
    }
    wf_facets split;
    if (!wf_find_facets(context, job->surface, job->known, job->noise, lone, &split))
        return false;
    carry_over(job, &split);
    WF_LIST_FREE(context, &lone);
    wf_facets_free(context, &job->facets);
    job->facets = split;
    return true;
}

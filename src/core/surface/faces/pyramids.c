/* The sides of a low pyramid or of a hipped roof meet as gently as the facets of a curve, and may
 * fit a cone. But they stand on a ring of edges that turns at each hip by more than the rim of
 * anything round does. */
#include "core/surface/faces/recovery.h"

enum { MOST_SIDES = 10 };

/* Of the size. A smaller one stands for something round, like a rivet, and its hips would be a
 * blot. */
static constexpr double LEAST_RIM = 0.15;

/* One side, in a walk along the ring. */
typedef struct {
    uint32_t facet;
    const wf_link *base;
    uint32_t ahead; /* the end of the base that the walk goes on from */
} side;

static bool may_be_side(const wf_recovery *job, const wf_facet *facet) {
    const wf_region *region = wf_region_of(job, facet);
    return facet->links_end - facet->links <= 4 &&
           (!region || region->facet_count <= MOST_SIDES + 1);
}

static bool is_plane(const wf_recovery *job, uint32_t facet) {
    const wf_region *region = wf_region_of(job, wf_facet_at(job, facet));
    return region && region->shape.geometry == WF_PLANE;
}

static bool may_be_base(const wf_recovery *job, const wf_link *link) {
    return link && (link->bend > WF_SOFT_BEND || is_plane(job, link->facet));
}

/* A link at the vertex, other than the one that joins it to `behind`. Null if there is none. */
static const wf_link *link_at(const wf_facet *facet, uint32_t vertex, uint32_t behind) {
    for (const wf_link *link = facet->links; link < facet->links_end; link++)
        if ((link->ends[0] == vertex || link->ends[1] == vertex) &&
            wf_link_other_end(link, vertex) != behind)
            return link;
    return nullptr;
}

/* Crosses a hip to the next side. False if there is none, or the ring hardly turns there. */
static bool cross_hip(const wf_recovery *job, side *own, bool *any_soft) {
    uint32_t corner = own->ahead, behind = wf_link_other_end(own->base, corner);
    const wf_link *hip = link_at(wf_facet_at(job, own->facet), corner, behind);
    if (!hip || hip->facet == WF_NONE || !may_be_side(job, wf_facet_at(job, hip->facet)))
        return false;
    const wf_link *base =
        link_at(wf_facet_at(job, hip->facet), corner, wf_link_other_end(hip, corner));
    if (!may_be_base(job, base))
        return false;
    *own = (side){hip->facet, base, wf_link_other_end(base, corner)};
    *any_soft |= hip->bend <= WF_SOFT_BEND;
    const wf_vec3 *points = job->surface->vertices;
    wf_vec3 turn = wf_sub(wf_unit(wf_sub(points[own->ahead], points[corner])),
                          wf_unit(wf_sub(points[corner], points[behind])));
    return wf_dot(turn, turn) > WF_SOFT_BEND;
}

/* The facet that a side goes on into gently, across from its base, or WF_NONE. */
static uint32_t facet_above(const wf_recovery *job, side own) {
    const wf_facet *facet = wf_facet_at(job, own.facet);
    for (const wf_link *link = facet->links; link < facet->links_end; link++)
        if (link->bend <= WF_SOFT_BEND && !wf_links_touch(link, own.base))
            return link->facet;
    return WF_NONE;
}

/* Above the sides is one top, or the other slope of a ridge. The first row of a mitred fillet has
 * another facet above each. */
static bool is_side(const wf_recovery *job, uint32_t facet, const wf_link *base) {
    side own = {facet, base, base->ends[1]};
    bool any_soft = false;
    uint32_t last_above = WF_NONE;
    double rim = 0;
    for (int sides = 1, tops = 0; sides <= MOST_SIDES && tops <= 2; sides++) {
        if (!cross_hip(job, &own, &any_soft))
            return false;
        uint32_t above = facet_above(job, own);
        if (above != WF_NONE && above != last_above) {
            last_above = above;
            tops++;
        }
        rim += wf_length(wf_link_vector(job->surface, own.base));
        if (own.facet == facet)
            return own.base == base && (any_soft || tops) && tops <= 2 &&
                   rim > LEAST_RIM * job->size;
    }
    return false;
}

static bool list_sides(wf_context *context, void *shared, wf_slice slice, void *found) {
    const wf_recovery *job = shared;
    for (uint32_t index = (uint32_t)slice.begin; index < slice.end; index++) {
        const wf_facet *facet = wf_facet_at(job, index);
        if (!may_be_side(job, facet) || is_plane(job, index))
            continue;
        const wf_link *link = facet->links;
        while (link < facet->links_end && !(may_be_base(job, link) && is_side(job, index, link)))
            link++;
        if (link < facet->links_end && !WF_PUSH(context, (wf_indices *)found, index))
            return false;
    }
    return true;
}

/* A region that loses a side was false. What else it had, such as a flat top, is free again. */
bool wf_find_pyramids(wf_context *context, wf_recovery *job) {
    wf_indices *sides = &job->members;
    sides->count = 0;
    if (!WF_COLLECT(context, job->facets.count, wf_facet_slice(job), list_sides, job, sides))
        return false;
    for (size_t i = 0; i < sides->count; i++) {
        wf_facet *facet = wf_facet_at(job, sides->items[i]);
        if (facet->region != WF_NONE)
            wf_region_of(job, facet)->facet_count = 0;
        if (!wf_make_plane(context, job, facet))
            return false;
    }
    for (wf_facet *facet = job->facets.items; sides->count && facet != WF_END(&job->facets);
         facet++)
        if (facet->region != WF_NONE && !wf_region_of(job, facet)->facet_count)
            facet->region = WF_NONE;
    return true;
}

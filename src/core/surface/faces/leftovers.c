/* Some facets of a curved face have vertices that are not on its shape: where a boolean operation
 * cut through the facets of a mesh, or where an exporter followed an edge that only approximates
 * the meeting of two faces. They still lie as close to it as the other facets do.
 *
 * So does the first row of a smooth neighbour, though. Facets are therefore adopted in whole
 * groups, and only if the group leads on to no free-form facet. */
#include "core/surface/faces/recovery.h"

static bool is_curved(const wf_region *region) {
    return region && region->shape.geometry != WF_PLANE;
}

/* How far the facet's vertices are from the region, or infinity if that is too far. They may lie as
 * far inside its curve as its own facets sag, and a little way outside. To be further off still,
 * the facet needs other vertices that are exact, and the region must be sure. */
static double loose_misfit(const wf_recovery *job, const wf_region *region, const wf_facet *facet) {
    const wf_shape *shape = &region->shape;
    double misfit = 0, outward = 0.4 * region->sag + 2 * job->tolerance;
    double inward = 1.3 * region->sag + 2 * job->tolerance;
    wf_foot foot = wf_shape_foot(shape, wf_facet_middle(job->surface, facet));
    double leeway = job->leeway, excess = 0;
    size_t exact = 0, size = wf_facet_size(facet);
    if (!(fabs(foot.distance) <= 2 * inward + 5 * leeway) || wf_facet_size(facet) > 256)
        return INFINITY;
    for (const uint32_t *vertex = facet->vertices; vertex < facet->vertices_end; vertex++) {
        double distance = wf_shape_distance(shape, job->surface->vertices[*vertex]);
        bool is_inside =
            distance * wf_foot_curvature(shape, &foot) > 0 || distance * shape->meridian > 0;
        excess = wf_max(fabs(distance) - (is_inside ? inward : outward), excess);
        if (!(excess <= 5 * leeway))
            return INFINITY;
        exact += fabs(distance) <= 2 * job->tolerance;
        misfit = wf_max(misfit, fabs(distance));
    }
    if (excess > 0 && facet->region != WF_NONE && (exact < 3 || exact + 1 < size))
        return INFINITY;
    if (excess > leeway &&
        (!exact || region->facet_count < 8 || (region->is_rough && !wf_is_ruled(shape->geometry))))
        return INFINITY;
    wf_vec3 own = wf_shape_local(shape, wf_triangle_normal(job->surface, facet->triangle));
    double cosine = fabs(wf_dot(own, wf_foot_normal(shape, &foot)));
    return cosine > (misfit <= job->tolerance && wf_facet_size(facet) == 3 ? 0.3 : 0.95) ? misfit
                                                                                         : INFINITY;
}

/* A flat face that touches a shape all along a link is its neighbour, and no chord of it. */
static bool is_tangent_plane(const wf_recovery *job, const wf_shape *shape, const wf_facet *facet,
                             const wf_link *link) {
    if (facet->region == WF_NONE || link->bend < 1e-3f)
        return false;
    wf_vec3 own = wf_shape_local(shape, wf_triangle_normal(job->surface, facet->triangle));
    for (int end = 0; end < 2; end++) {
        wf_foot foot = wf_shape_foot(shape, job->surface->vertices[link->ends[end]]);
        wf_vec3 across = wf_cross(own, wf_foot_normal(shape, &foot));
        if (wf_dot(across, across) > 0.01 * link->bend)
            return false;
    }
    return true;
}

/* The best of the regions that its neighbours have, or are about to have. */
static uint32_t best_home(const wf_recovery *job, const uint32_t *homes, const wf_facet *facet) {
    uint32_t best = WF_NONE, last = WF_NONE;
    double least = INFINITY;
    for (const wf_link *link = facet->links; link < facet->links_end; link++) {
        uint32_t home = link->bend > 2 * WF_WILD_BEND ? WF_NONE : homes[link->facet];
        if (home == WF_NONE || home == last)
            continue;
        last = home;
        double misfit = loose_misfit(job, &job->regions.items[home], facet);
        if (misfit < least &&
            !is_tangent_plane(job, &job->regions.items[home].shape, facet, link)) {
            best = home;
            least = misfit;
        }
    }
    return best;
}

typedef struct {
    const wf_recovery *job;
    bool only_freed;
    uint32_t *homes;
    uint32_t *first_homes; /* as found before any facet has moved; STALE once a neighbour has */
} housing;

static const uint32_t STALE = WF_NONE - 1;

static bool is_seeking(const housing *search, uint32_t index) {
    return search->homes[index] == WF_NONE &&
           (!search->only_freed || wf_facet_at(search->job, index)->was_freed);
}

static bool find_first_homes(wf_context *, void *shared, wf_slice slice) {
    const housing *search = shared;
    for (uint32_t index = (uint32_t)slice.begin; index < slice.end; index++)
        search->first_homes[index] =
            is_seeking(search, index)
                ? best_home(search->job, search->homes, wf_facet_at(search->job, index))
                : WF_NONE;
    return true;
}

/* A facet that has found a home may be one for its neighbours. Those that have had their turn,
 * which are below `turn`, are asked again. */
static void pass_on(const housing *search, const wf_facet *facet, uint32_t turn,
                    wf_indices *homed) {
    uint32_t *homes = search->homes;
    for (const wf_link *link = facet->links; link < facet->links_end; link++) {
        if (link->facet == WF_NONE)
            continue;
        const wf_facet *next = wf_facet_at(search->job, link->facet);
        search->first_homes[link->facet] = STALE;
        if (link->bend <= WF_WILD_BEND && (link->facet < turn || search->only_freed) &&
            homes[link->facet] == WF_NONE && wf_facet_size(next) <= 16 &&
            (homes[link->facet] = best_home(search->job, homes, next)) != WF_NONE)
            homed->items[homed->count++] = link->facet;
    }
}

/* Lists in `job->members` the facets that found a home. */
static bool find_homes(wf_context *context, wf_recovery *job, housing *search) {
    wf_indices *homed = &job->members;
    homed->count = 0;
    if (!wf_parallel(context, job->facets.count, wf_facet_slice(job), find_first_homes, search))
        return false;
    for (uint32_t index = 0; index < job->facets.count; index++) {
        uint32_t home = search->first_homes[index];
        if (home == WF_NONE || !is_seeking(search, index))
            continue;
        size_t at = homed->count;
        home = home == STALE ? best_home(job, search->homes, wf_facet_at(job, index)) : home;
        if ((search->homes[index] = home) != WF_NONE)
            homed->items[homed->count++] = index;
        for (; at < homed->count; at++)
            pass_on(search, wf_facet_at(job, homed->items[at]), index, homed);
        if (!wf_poll(context, 1))
            return false;
    }
    return true;
}

/* Lists a group in `job->refused`, and says whether it may be adopted. */
static bool gather_group(wf_recovery *job, const uint32_t *homes, uint32_t first) {
    wf_indices *group = &job->refused;
    double open = 0, closed = 0;
    group->items[0] = first;
    group->count = 1;
    wf_facet_at(job, first)->visit = job->visit;
    for (size_t at = 0; at < group->count; at++) {
        const wf_facet *facet = wf_facet_at(job, group->items[at]);
        for (const wf_link *link = facet->links; link < facet->links_end; link++) {
            if (link->bend > WF_SOFT_BEND)
                continue;
            wf_facet *next = wf_facet_at(job, link->facet);
            if (next->region == WF_NONE && homes[link->facet] == WF_NONE)
                open += wf_length(wf_link_vector(job->surface, link));
            else if (next->region == homes[group->items[at]] &&
                     wf_region_of(job, next)->shape.geometry == WF_CYLINDER &&
                     wf_region_of(job, next)->misfit < 3 * job->tolerance)
                closed += wf_length(wf_link_vector(job->surface, link));
            if (homes[link->facet] != WF_NONE && !is_curved(wf_region_of(job, next)) &&
                next->visit != job->visit) {
                next->visit = job->visit;
                group->items[group->count++] = link->facet;
            }
        }
    }
    return open <= 0.15 * closed;
}

bool wf_adopt_leftovers(wf_context *context, wf_recovery *job, bool only_freed) {
    uint32_t *homes = WF_NEW(context, uint32_t, 2 * job->facets.count);
    if (!homes)
        return false;
    for (uint32_t index = 0; index < job->facets.count; index++) {
        const wf_facet *facet = wf_facet_at(job, index);
        homes[index] = is_curved(wf_region_of(job, facet)) ? facet->region : WF_NONE;
    }
    if (!find_homes(context, job, &(housing){job, only_freed, homes, homes + job->facets.count}))
        return false;
    job->visit++;
    for (size_t i = 0; i < job->members.count; i++) {
        uint32_t first = job->members.items[i];
        if (wf_facet_at(job, first)->visit == job->visit || !gather_group(job, homes, first))
            continue;
        for (size_t j = 0; j < job->refused.count; j++) {
            wf_facet *facet = wf_facet_at(job, job->refused.items[j]);
            if (facet->region != WF_NONE)
                wf_region_of(job, facet)->facet_count--;
            facet->region = homes[job->refused.items[j]];
            wf_region_of(job, facet)->facet_count++;
        }
    }
    wf_free(context, homes);
    return true;
}

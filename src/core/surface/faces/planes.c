/* Tells flat faces from the facets of free-form surfaces. A facet that no curved face has claimed
 * is a face if it stands out from its neighbours, in width or by the way it bends against them. */
#include "core/surface/faces/contact.h"

bool wf_make_plane(wf_context *context, wf_recovery *job, wf_facet *facet) {
    const wf_surface *surface = job->surface;
    wf_shape shape = wf_shape_plane(wf_surface_corner(surface, 3 * (size_t)facet->triangle),
                                    wf_unit(wf_triangle_normal(surface, facet->triangle)),
                                    wf_surface_vector(surface, 3 * facet->triangle));
    facet->region = (uint32_t)job->regions.count;
    return WF_PUSH(context, &job->regions, (wf_region){.shape = shape, .facet_count = 1});
}

/* Where the two ends of a face are divided differently, every other facet is a sliver. So this is
 * the width of the facet after a link's neighbour, if that is a long triangle. */
static double width_beyond(const wf_recovery *job, const wf_facet *facet, const wf_link *link) {
    const wf_facet *next = wf_facet_at(job, link->facet);
    wf_vec3 along = wf_link_vector(job->surface, link);
    double width = 0;
    for (const wf_link *far = next->links; wf_facet_size(next) <= 4 && far < next->links_end;
         far++) {
        if (far->bend <= WF_SOFT_BEND && wf_facet_at(job, far->facet) != facet &&
            wf_facet_size(wf_facet_at(job, far->facet)) <= 8 &&
            fabs(wf_dot(along, wf_link_vector(job->surface, far))) > 0.8 * wf_dot(along, along))
            width = wf_max(width, wf_facet_width(job->surface, wf_facet_at(job, far->facet), far));
    }
    return width;
}

static bool is_mostly_soft(const wf_facet *facet) {
    return 2 * wf_soft_link_count(facet) > facet->links_end - facet->links;
}

/* Whether a facet is too large to be a step of the curve that its free neighbour is on. `most_sag`
 * is the most that the exporter would have let a facet sag from a curve. */
static bool is_unlike(const wf_recovery *job, const wf_facet *facet, const wf_link *link,
                      bool may_be_row, double most_sag) {
    const wf_facet *next = wf_facet_at(job, link->facet);
    double own = wf_facet_width(job->surface, facet, link), angle = wf_link_angle(link);
    double other = wf_facet_width(job->surface, next, link);
    bool is_like_row = may_be_row && own < 2 * other && other < 2 * own;
    size_t size = wf_facet_size(facet);
    return (size > 8 && size > 3 * wf_facet_size(next) && !is_like_row) ||
           angle * wf_min(own, other) / 8 > most_sag ||
           (own > 3.5 * other && own > 2.5 * width_beyond(job, facet, link));
}

/* Whether it is unlike its neighbours along nearly all of its border. */
static bool stands_out(const wf_recovery *job, const wf_facet *facet, double most_sag) {
    size_t size = wf_facet_size(facet);
    /* A row of a curve has many vertices too, if rounding makes it one facet. */
    bool may_be_row = size > 8 && is_mostly_soft(facet);
    double apart = 0, alike = 0;
    for (const wf_link *link = facet->links; size == 3 && link < facet->links_end; link++) {
        if (wf_leads_to_free(job, link))
            return false;
    }
    for (const wf_link *link = facet->links; link < facet->links_end; link++) {
        if (link->bend > WF_SOFT_BEND)
            continue;
        bool differs =
            !wf_leads_to_free(job, link) || is_unlike(job, facet, link, may_be_row, most_sag);
        if (!differs && size == 4)
            return false;
        *(differs ? &apart : &alike) += wf_length(wf_link_vector(job->surface, link));
    }
    return alike <= 0.15 * apart;
}

/* Lists the free facets that hang together with one, if they are no more than `most`. */
static size_t small_group(wf_recovery *job, uint32_t first, uint32_t *group, size_t most) {
    size_t count = 1;
    group[0] = first;
    wf_facet_at(job, first)->visit = ++job->visit;
    for (size_t at = 0; at < count; at++) {
        const wf_facet *facet = wf_facet_at(job, group[at]);
        if (wf_facet_size(facet) > 64 && at > 0)
            return 0;
        for (const wf_link *link = facet->links; link < facet->links_end; link++) {
            if (!wf_leads_to_free(job, link) || wf_facet_at(job, link->facet)->visit == job->visit)
                continue;
            if (count == most || link->facet < first) /* which was in too large a group */
                return 0;
            wf_facet_at(job, link->facet)->visit = job->visit;
            group[count++] = link->facet;
        }
    }
    return count;
}

/* The region that a facet meets gently at a vertex, or WF_NONE. */
static uint32_t region_at(const wf_recovery *job, const wf_facet *facet, uint32_t vertex) {
    for (const wf_link *link = facet->links; link < facet->links_end; link++) {
        if ((link->ends[0] == vertex || link->ends[1] == vertex) && link->bend <= WF_SOFT_BEND &&
            !wf_leads_to_free(job, link))
            return wf_facet_at(job, link->facet)->region;
    }
    return WF_NONE;
}

/* Whether the edge between two quads goes on at both ends as a border between regions. */
static bool joins_borders(const wf_recovery *job, const wf_facet *facet, const wf_link *link) {
    const wf_facet *next = wf_facet_at(job, link->facet);
    bool joins = wf_facet_size(facet) == 4 && wf_facet_size(next) == 4;
    for (int end = 0; joins && end < 2; end++) {
        uint32_t own = region_at(job, facet, link->ends[end]),
                 other = region_at(job, next, link->ends[end]);
        joins = own != other && own != WF_NONE && other != WF_NONE;
    }
    return joins;
}

/* The steps of a short curve sag little. Those of a coarse one are still equal, or many. */
static bool may_be_step(const wf_recovery *job, const wf_facet *facet, const wf_link *link,
                        size_t count) {
    const wf_facet *next = wf_facet_at(job, link->facet);
    double own = wf_facet_width(job->surface, facet, link),
           other = wf_facet_width(job->surface, next, link);
    bool is_uneven = count <= 3 && wf_facet_size(facet) > 3 && wf_facet_size(next) > 3 &&
                     fabs(own - other) > 0.005 * (own + other);
    double most_sag = is_uneven ? wf_min(job->most_sag, job->size / 2000) : job->most_sag;
    return wf_link_angle(link) * own / 8 < most_sag &&
           wf_link_angle(link) * other / 8 < 3 * most_sag;
}

/* A few facets are flat faces, unless they may be a short curve. */
static bool are_planes(const wf_recovery *job, const uint32_t *group, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const wf_facet *facet = wf_facet_at(job, group[i]);
        for (const wf_link *link = facet->links; link < facet->links_end; link++) {
            if (wf_leads_to_free(job, link) &&
                (wf_is_diagonal(&job->facets, link) ||
                 (may_be_step(job, facet, link, count) && !joins_borders(job, facet, link))))
                return false;
        }
    }
    return true;
}

typedef struct {
    const wf_recovery *job;
    double most_sag;
} plane_search;

static bool list_planes(wf_context *context, void *shared, wf_slice slice, void *found) {
    const plane_search search = *(plane_search *)shared;
    for (uint32_t index = (uint32_t)slice.begin; index < slice.end; index++) {
        const wf_facet *facet = wf_facet_at(search.job, index);
        if (facet->region == WF_NONE && stands_out(search.job, facet, search.most_sag) &&
            !WF_PUSH(context, (wf_indices *)found, index))
            return false;
    }
    return true;
}

bool wf_find_planes(wf_context *context, wf_recovery *job) {
    /* The curved faces show how finely the exporter cut. */
    double sag = 0;
    for (size_t i = 0; i < job->regions.count; i++)
        sag = wf_max(sag, job->regions.items[i].facet_count ? job->regions.items[i].sag : 0);
    double most_sag = sag > 0 ? wf_max(4 * sag, job->size / 500) : INFINITY;
    job->most_sag = sag > 0 ? wf_min(1.2 * sag, job->size / 300) : job->size / 1000;
    job->members.count = 0;
    if (!WF_COLLECT(context, job->facets.count, wf_facet_slice(job), list_planes,
                    (&(plane_search){job, most_sag}), &job->members))
        return false;
    for (size_t i = 0; i < job->members.count; i++) {
        if (!wf_make_plane(context, job, wf_facet_at(job, job->members.items[i])))
            return false;
    }
    return true;
}

bool wf_find_lone_planes(wf_context *context, wf_recovery *job) {
    for (uint32_t index = 0; index < job->facets.count; index++) {
        uint32_t group[4];
        size_t count = wf_facet_at(job, index)->region == WF_NONE
                           ? small_group(job, index, group, WF_COUNT_OF(group))
                           : 0;
        if (!are_planes(job, group, count))
            continue;
        for (size_t i = 0; i < count; i++) {
            if (!wf_make_plane(context, job, wf_facet_at(job, group[i])))
                return false;
        }
    }
    return true;
}

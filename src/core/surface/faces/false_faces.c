/* Any small piece of a smooth surface is close to some torus, and each row of a turned vase is a
 * cone. Such a region goes on into its neighbours with no edge, where a true face ends at one. */
#include "core/surface/faces/contact.h"

typedef struct {
    double soft;      /* the length of its border that is not a plain crease */
    double into_free; /* of that, where it goes on into free-form facets */
    double into_rows; /* and where it goes on into another ruled region */
    double ends;      /* the length of all its border that crosses the rulings */
} border;

static bool crosses_rulings(const wf_recovery *job, const wf_shape *shape, const wf_link *link,
                            double length) {
    wf_foot foot = wf_shape_foot(shape, job->surface->vertices[link->ends[0]]);
    wf_vec3 along = wf_scale(wf_link_vector(job->surface, link), 1 / length);
    return wf_shape_curvature(shape, &foot, along) / wf_foot_curvature(shape, &foot) > 0.5;
}

static void measure_link(const wf_recovery *job, const wf_facet *facet, const wf_link *link,
                         border *sums) {
    const float most_step = 0.19f; /* 25 degrees, which spares a chamfer of 30 */
    const wf_shape *shape = &wf_region_of(job, facet)->shape;
    double length = wf_length(wf_link_vector(job->surface, link));
    bool is_end = wf_is_ruled(shape->geometry) && crosses_rulings(job, shape, link, length);
    sums->ends += is_end ? length : 0;
    if (link->bend > WF_SOFT_BEND)
        return;
    sums->soft += length;
    const wf_facet *next = wf_facet_at(job, link->facet);
    const wf_region *other = wf_region_of(job, next);
    if (other && !(is_end && wf_is_ruled(other->shape.geometry)))
        return;
    bool goes_on = is_end
                       ? link->bend < most_step && wf_step_sag(job, facet, link) < job->size / 200
                       : wf_contact(job, facet, link) == WF_EDGE_SMOOTH;
    *(other ? &sums->into_rows : &sums->into_free) += goes_on ? length : 0;
}

static bool is_false(const wf_region *region, const border *sums) {
    if (sums->into_free + sums->into_rows > 0.7 * sums->ends && sums->ends > 0)
        return true;
    return sums->into_free > 0.4 * sums->soft && region->facet_count < 200;
}

bool wf_drop_false_faces(wf_context *context, wf_recovery *job) {
    border *borders = WF_NEW_ZEROED(context, border, job->regions.count);
    if (!borders)
        return false;
    wf_facet *facets = job->facets.items, *end = facets + job->facets.count;
    for (const wf_facet *facet = facets; facet < end; facet++) {
        if (facet->region == WF_NONE)
            continue;
        for (const wf_link *link = facet->links; link < facet->links_end; link++) {
            if (link->facet == WF_NONE || facets[link->facet].region != facet->region)
                measure_link(job, facet, link, &borders[facet->region]);
        }
        if (!wf_poll(context, 1))
            return false;
    }
    for (size_t i = 0; i < job->regions.count; i++) {
        wf_region *region = &job->regions.items[i];
        if (region->facet_count < 3 || is_false(region, &borders[i]))
            region->facet_count = 0;
    }
    for (wf_facet *facet = facets; facet < end; facet++) {
        if (facet->region != WF_NONE && !wf_region_of(job, facet)->facet_count)
            facet->region = WF_NONE;
    }
    wf_free(context, borders);
    return true;
}

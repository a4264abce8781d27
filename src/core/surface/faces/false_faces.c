/* Any small piece of a smooth surface is close to some torus, and each row of a turned vase is a
 * cone. Such a region goes on into its neighbours with no edge, where a true face ends at one. */
#include "core/surface/faces/contact.h"

typedef struct {
    double soft;    /* the length of its border that is not a plain crease */
    double goes_on; /* of that, where there is no edge */
    double blends;  /* and where that is so toward a larger region */
    double stacked; /* and where it may be a row of the same surface as its neighbour */
    uint32_t stack; /* a union-find forest of the ruled regions that may be rows of one surface */
    uint32_t rows;  /* at a root, how many they are */
} border;

static uint32_t root_of(border *borders, uint32_t region) {
    while (borders[region].stack != region)
        region = borders[region].stack = borders[borders[region].stack].stack;
    return region;
}

static void stack_up(border *borders, uint32_t region, uint32_t other) {
    uint32_t a = root_of(borders, region), b = root_of(borders, other);
    if (a != b) {
        borders[b].stack = a;
        borders[a].rows += borders[b].rows;
    }
}

static bool crosses_rulings(const wf_recovery *job, const wf_shape *shape, const wf_link *link) {
    if (!wf_is_ruled(shape->geometry))
        return false;
    wf_foot foot = wf_shape_foot(shape, job->surface->vertices[link->ends[0]]);
    wf_vec3 along = wf_unit(wf_link_vector(job->surface, link));
    return wf_shape_curvature(shape, &foot, along) / wf_foot_curvature(shape, &foot) > 0.5;
}

static void measure_link(const wf_recovery *job, const wf_facet *facet, const wf_link *link,
                         border *borders) {
    const float most_step = 0.19f; /* 25 degrees, which spares a chamfer of 30 */
    const wf_region *region = wf_region_of(job, facet);
    const wf_facet *next = wf_facet_at(job, link->facet);
    const wf_region *other = wf_region_of(job, next);
    border *sums = &borders[facet->region];
    double length = wf_length(wf_link_vector(job->surface, link));
    sums->soft += length;
    if (other && other->shape.geometry == WF_PLANE)
        return;
    wf_edge_kind kind = wf_contact(job, facet, link);

    if (kind != WF_EDGE_SMOOTH && region->facet_count > 20 && !wf_is_ruled(region->shape.geometry))
        job->hints[link->half_edge] = job->hints[job->surface->radial[link->half_edge]] = true;
    bool goes_on = kind == WF_EDGE_SMOOTH;
    if (!goes_on && link->bend < most_step && crosses_rulings(job, &region->shape, link)) {
        double sag = wf_step_sag(job, facet, link);
        if (other && kind == WF_EDGE_SHARP && wf_is_ruled(other->shape.geometry) &&
            sag < job->size / 200) {
            stack_up(borders, facet->region, next->region);
            sums->stacked += length;
        }
        goes_on = (!other || kind == WF_EDGE_SHARP) && sag < 3 * region->sag;
    }
    sums->goes_on += goes_on ? length : 0;
    sums->blends += goes_on && other && other->facet_count >= region->facet_count ? length : 0;
}

static bool is_false(const wf_recovery *job, border *borders, uint32_t index) {
    const wf_region *region = &job->regions.items[index];
    const border *sums = &borders[index];
    bool is_exact = !region->is_rough;
    double share = is_exact && region->facet_count > 16 ? 0.3 : 0.05;
    return (borders[root_of(borders, index)].rows >= 5 && sums->stacked > 0.3 * sums->soft) ||
           sums->goes_on > share * sums->soft;
}

bool wf_drop_false_faces(wf_context *context, wf_recovery *job, bool fragments) {
    border *borders = WF_NEW(context, border, job->regions.count);
    if (!borders)
        return false;
    for (uint32_t i = 0; i < job->regions.count; i++)
        borders[i] = (border){.stack = i, .rows = 1};
    wf_facet *facets = job->facets.items, *end = facets + job->facets.count;
    for (const wf_facet *facet = facets; facet < end; facet++) {
        if (facet->region == WF_NONE || wf_region_of(job, facet)->shape.geometry == WF_PLANE ||
            wf_region_of(job, facet)->is_settled)
            continue;
        for (const wf_link *link = facet->links; link < facet->links_end; link++) {
            if (link->bend <= WF_SOFT_BEND && facets[link->facet].region != facet->region)
                measure_link(job, facet, link, borders);
        }
        if (!wf_poll(context, 1))
            return false;
    }
    for (uint32_t i = 0; i < job->regions.count; i++) {
        wf_region *region = &job->regions.items[i];
        if (region->shape.geometry != WF_PLANE &&
            (region->facet_count < 3 ||
             (fragments ? borders[i].blends > 0.1 * borders[i].soft ||
                              (region->facet_count < 20 && is_false(job, borders, i))
                        : is_false(job, borders, i))))
            region->facet_count = 0;
        region->is_settled = !fragments || (!borders[i].goes_on && !borders[i].stacked);
    }
    for (wf_facet *facet = facets; facet < end; facet++) {
        if (facet->region != WF_NONE && !wf_region_of(job, facet)->facet_count)
            facet->region = WF_NONE;
        else
            continue;
        /* A small plane may have stood out only because this neighbour was taken for another face.
         */
        for (const wf_link *link = facet->links; link < facet->links_end; link++) {
            wf_facet *next = link->bend <= WF_SOFT_BEND ? &facets[link->facet] : facet;
            wf_region *plane = wf_region_of(job, next);
            if (plane)
                plane->is_settled = false;
            if (plane && plane->shape.geometry == WF_PLANE && wf_facet_size(next) <= 6) {
                plane->facet_count = 0;
                next->region = WF_NONE;
            }
        }
    }
    wf_free(context, borders);
    return true;
}

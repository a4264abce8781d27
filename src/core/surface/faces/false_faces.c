/* Any small piece of a smooth surface is close to some torus, and each row of a turned vase is a
 * cone. Such a region goes on into its neighbours with no edge, where a true face ends at one. */
#include "core/surface/faces/contact.h"

static constexpr float MOST_STEP =
    0.26f; /* just under 30 degrees, as wf_bend gives it, to spare a chamfer */

enum { FEW_FACETS = 20 };

/* One end of a cylinder or a cone, where the surface may go on by another step of a curve. */
typedef struct {
    uint32_t next; /* the region beyond it, or WF_NONE */
    int turn;      /* 1 or -1 as that leans toward the normal or away; 0 if it is no step */
    bool is_fine;  /* such a step sags little more than the region's own facets */
} row_end;

typedef struct {
    double soft;    /* the length of a region's border that is not a plain crease */
    double goes_on; /* of that, where there is no edge */
    double blends;  /* and where that is so toward a larger region */
    double stepped; /* and where it may be a step to another row */
    row_end ends[2];
} border;

/* What one link adds to its region's border. */
typedef struct {
    uint32_t region, half_edge;
    double length;
    bool goes_on, blends, is_hint;
    int end; /* the one that it may be a step at, or -1 */
    row_end step;
} stretch;

typedef WF_LIST(stretch) stretches;

/* Whether the quad beyond a link bends about as much at its far side. After a tangent edge it would
 * bend by twice the angle. */
static bool bends_alike(const wf_recovery *job, const wf_link *link) {
    const wf_facet *next = wf_facet_at(job, link->facet);
    for (const wf_link *far = next->links; wf_facet_size(next) == 4 && far < next->links_end;
         far++) {
        if (!wf_links_touch(link, far))
            return 3 * far->bend > link->bend && far->bend < 2 * link->bend;
    }
    return false;
}

/* Where a boolean operation cut through a row of a sphere or a torus, what is left is a cone. */
static bool is_cut_row(const wf_recovery *job, const wf_link *link, const wf_region *other) {
    wf_vec3 corner = wf_surface_corner(job->surface, wf_opposite_corner(link->half_edge));
    double rise = wf_shape_distance(&other->shape, corner);
    return !wf_is_ruled(other->shape.geometry) && rise * other->shape.meridian > 0 &&
           fabs(rise) < 1.3 * other->sag;
}

/* Returns whether the link is such a step to a free-form surface. */
static bool note_step(const wf_recovery *job, const wf_facet *facet, const wf_link *link,
                      stretch *own) {
    const wf_surface *surface = job->surface;
    const wf_region *region = wf_region_of(job, facet);
    const wf_shape *shape = &region->shape;
    wf_foot foot = wf_shape_foot(shape, surface->vertices[link->ends[0]]);
    wf_vec3 along = wf_scale(wf_link_vector(surface, link), 1 / own->length);
    if (!(wf_shape_curvature(shape, &foot, along) / wf_foot_curvature(shape, &foot) > 0.5))
        return false; /* it runs along a ruling */
    double sag = wf_step_sag(job, facet, link);
    bool is_fine = sag < 3 * region->sag;
    if (!is_fine && !(sag < WF_MOST_SAG * job->size))
        return false;
    wf_vec3 beyond =
        wf_surface_corner(surface, wf_opposite_corner(surface->radial[link->half_edge]));
    wf_foot far = wf_shape_foot(shape, beyond);
    uint32_t next = wf_facet_at(job, link->facet)->region;
    own->end = far.y > foot.y;
    own->step = (row_end){next, far.distance > 0 ? 1 : -1, is_fine};
    return next == WF_NONE && (is_fine || bends_alike(job, link));
}

/* Whether a region and its neighbour, if it has one, may be rows of one curved surface. Cylinders
 * whose axes are over 35 degrees apart are not, though their mitre is gentle in places. */
static bool may_be_rows(const wf_region *region, const wf_region *other) {
    if (!wf_is_ruled(region->shape.geometry) || region->has_rows)
        return false;
    if (!other || !wf_is_ruled(other->shape.geometry))
        return true;
    bool are_cylinders =
        region->shape.geometry == WF_CYLINDER && other->shape.geometry == WF_CYLINDER;
    return !other->has_rows &&
           !(are_cylinders && fabs(wf_dot(region->shape.y, other->shape.y)) < 0.82);
}

/* A large sphere or torus leaves a hint at its edge, in case it is dropped. */
static stretch measure_link(const wf_recovery *job, wf_meetings *meetings, const wf_facet *facet,
                            const wf_link *link) {
    const wf_region *region = &job->regions.items[facet->region];
    const wf_region *other = wf_region_of(job, wf_facet_at(job, link->facet));
    stretch own = {facet->region, link->half_edge, wf_length(wf_link_vector(job->surface, link)),
                   .end = -1};
    if (other && other->shape.geometry == WF_PLANE)
        return own;
    wf_edge_kind kind = wf_contact(job, meetings, facet, link);
    bool is_ruled = wf_is_ruled(region->shape.geometry);
    own.goes_on = kind == WF_EDGE_SMOOTH;
    own.is_hint = !own.goes_on && !is_ruled && region->facet_count > FEW_FACETS;
    if (!own.goes_on && link->bend < MOST_STEP && (!other || kind == WF_EDGE_SHARP) &&
        may_be_rows(region, other))
        own.goes_on = note_step(job, facet, link, &own);
    if (is_ruled && other && kind != WF_EDGE_SMOOTH)
        own.goes_on = is_cut_row(job, link, other);
    own.blends = own.goes_on && other && other->facet_count >= region->facet_count;
    return own;
}

/* The profile turns the same way at both of its ends. That of a taper between two shafts does not.
 */
static bool is_inner_row(const border *borders, uint32_t region) {
    return region != WF_NONE && borders[region].ends[0].turn * borders[region].ends[1].turn > 0 &&
           borders[region].stepped > 0.3 * borders[region].soft;
}

static bool is_row_of_curve(const border *borders, uint32_t region) {
    if (!is_inner_row(borders, region))
        return false;
    const row_end *ends = borders[region].ends;
    return (ends[0].is_fine && ends[1].is_fine) || is_inner_row(borders, ends[0].next) ||
           is_inner_row(borders, ends[1].next);
}

/* The surer a fit is, the more of its border may go on. */
static bool is_false(const wf_region *region, const border *borders, uint32_t index) {
    const border *sums = &borders[index];
    bool is_sure = region->is_rough
                       ? region->shape.geometry == WF_CYLINDER && region->facet_count > 100
                       : region->facet_count > 16;
    double share = is_sure                                                ? 0.3
                   : region->is_rough && region->facet_count < FEW_FACETS ? 0.005
                                                                          : 0.05;
    return sums->goes_on > share * sums->soft ||
           (sums->stepped > 0.3 * sums->soft &&
            (is_row_of_curve(borders, index) || is_row_of_curve(borders, sums->ends[0].next) ||
             is_row_of_curve(borders, sums->ends[1].next)));
}

static bool list_stretches(wf_context *context, void *shared, wf_slice slice, void *found) {
    const wf_recovery *job = shared;
    wf_facet *facets = job->facets.items;
    wf_meetings meetings = {};
    for (wf_facet *facet = facets + slice.begin; facet < facets + slice.end; facet++) {
        uint32_t own = facet->region;
        if (facet->is_inside || own == WF_NONE || job->regions.items[own].is_settled ||
            job->regions.items[own].shape.geometry == WF_PLANE)
            continue;
        bool is_inside = true;
        for (const wf_link *link = facet->links; link < facet->links_end; link++) {
            bool is_soft = link->bend <= WF_SOFT_BEND;
            if (is_soft && facets[link->facet].region == own)
                continue;
            is_inside = false;
            if (is_soft &&
                !WF_PUSH(context, (stretches *)found, measure_link(job, &meetings, facet, link)))
                return false;
        }
        facet->is_inside = is_inside;
        if (!wf_poll(context, 1))
            return false;
    }
    return true;
}

static bool measure_borders(wf_context *context, wf_recovery *job, border *borders) {
    stretches all = {};
    if (!WF_COLLECT(context, job->facets.count, wf_facet_slice(job), list_stretches, job, &all))
        return false;
    for (uint32_t i = 0; i < job->regions.count; i++)
        borders[i] = (border){.ends = {{.next = WF_NONE}, {.next = WF_NONE}}};
    for (const stretch *own = all.items; own != WF_END(&all); own++) {
        border *sums = &borders[own->region];
        sums->soft += own->length;
        sums->goes_on += own->goes_on ? own->length : 0;
        sums->blends += own->blends ? own->length : 0;
        if (own->end >= 0) {
            sums->ends[own->end] = own->step;
            sums->stepped += own->length;
        }
        if (own->is_hint)
            job->hints[own->half_edge] = job->hints[job->surface->radial[own->half_edge]] = true;
    }
    WF_LIST_FREE(context, &all);
    return true;
}

/* Its neighbours must be judged again. A small plane may have stood out only because this facet was
 * taken for another face. */
static void set_free(wf_recovery *job, wf_facet *facet) {
    facet->region = WF_NONE;
    facet->was_freed = true;
    if (facet->is_inside) {
        facet->is_inside = false;
        return;
    }
    for (const wf_link *link = facet->links; link < facet->links_end; link++) {
        wf_facet *next = link->bend <= WF_SOFT_BEND ? wf_facet_at(job, link->facet) : facet;
        wf_region *beside = wf_region_of(job, next);
        if (!beside)
            continue;
        beside->is_settled = false;
        if (beside->shape.geometry == WF_PLANE && wf_facet_size(next) <= 6) {
            beside->facet_count = 0;
            next->region = WF_NONE;
        }
    }
}

bool wf_drop_false_faces(wf_context *context, wf_recovery *job, wf_doubt doubt, bool *dropped) {
    border *borders = WF_NEW(context, border, job->regions.count);
    if (!borders || !measure_borders(context, job, borders))
        return false;
    bool drops = false;
    for (uint32_t i = 0; i < job->regions.count; i++) {
        wf_region *region = &job->regions.items[i];
        bool is_judged = doubt == WF_DOUBT_ALL || region->facet_count < FEW_FACETS;
        if (region->shape.geometry != WF_PLANE && region->facet_count &&
            (region->facet_count < 3 || (is_judged && is_false(region, borders, i)) ||
             (doubt == WF_DOUBT_FRAGMENTS && borders[i].blends > 0.1 * borders[i].soft))) {
            region->facet_count = 0;
            drops = true;
        }
        region->is_settled =
            doubt == WF_DOUBT_ALL || (borders[i].goes_on == 0 && borders[i].stepped == 0);
    }
    wf_free(context, borders);
    *dropped = drops;
    const wf_region *regions = job->regions.items;
    for (wf_facet *facet = job->facets.items, *end = WF_END(&job->facets); drops && facet < end;
         facet++) {
        if (facet->region != WF_NONE && !regions[facet->region].facet_count)
            set_free(job, facet);
    }
    return true;
}

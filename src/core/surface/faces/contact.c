#include "core/surface/faces/contact.h"

enum { MOST_SLIVERS = 12, FEW_LINKS = 32 };

typedef struct {
    wf_vec3 normal;
    double curvature; /* across the link, toward the normal */
} side;

static side side_at(const wf_shape *shape, wf_vec3 point, wf_vec3 along) {
    if (shape->geometry == WF_PLANE)
        return (side){shape->z, 0};
    wf_foot foot = wf_shape_foot(shape, point);
    wf_vec3 normal = wf_unit(wf_shape_world(shape, wf_foot_normal(shape, &foot)));
    return (side){normal, wf_shape_curvature(shape, &foot, wf_unit(wf_cross(normal, along)))};
}

/* How far off a region's curvature may be. */
static double doubt_of(const wf_region *region, bool is_weak) {
    const wf_shape *shape = &region->shape;
    return region->is_rough || is_weak ? 0.15 * wf_max(fabs(shape->parallel), fabs(shape->meridian))
                                       : 0;
}

static bool is_jump(const wf_recovery *job, double a, double b, double doubt) {
    return fabs(a - b) > WF_LEAST_JUMP * (fabs(a) + fabs(b) + 1 / job->size) + doubt;
}

/* The largest bend between a free-form facet and the next, as an angle. A large facet is judged by
 * a few of its links. */
static double roughness(const wf_recovery *job, const wf_facet *facet) {
    const wf_link *end =
        facet->links + wf_min_size((size_t)(facet->links_end - facet->links), FEW_LINKS);
    double most = 0;
    for (const wf_link *link = facet->links; link < end; link++)
        most = wf_leads_to_free(job, link) ? wf_max(most, link->bend) : most;
    return sqrt(most);
}

/* The same among a lone triangle's neighbours, since every other edge of a strip may be flat. */
static double roughness_around(const wf_recovery *job, const wf_facet *facet) {
    double most = 0;
    for (const wf_link *link = facet->links; wf_facet_size(facet) == 3 && link < facet->links_end;
         link++) {
        if (wf_leads_to_free(job, link) && wf_facet_size(wf_facet_at(job, link->facet)) <= 8)
            most = wf_max(most, roughness(job, wf_facet_at(job, link->facet)));
    }
    return most;
}

/* A corner beyond a link. */
typedef struct {
    double width; /* from the link's line */
    double rise;  /* from the shape */
} outpost;

/* Whether it is off the shape by more than so many tolerances. An exporter follows some edges only
 * roughly, which tilts the triangles there, but by far less than any step of a curve. */
static bool is_off(const wf_recovery *job, outpost far, double tolerances) {
    constexpr double least_slope = 1e-3;
    return fabs(far.rise) >
           wf_max(tolerances * job->tolerance, wf_min(job->leeway, least_slope * far.width));
}

/* The corner that faces the link. A sliver ends too soon to show anything, so the triangle beyond
 * it is asked. */
static outpost outpost_of(const wf_recovery *job, const wf_shape *shape, const wf_link *link) {
    const wf_surface *surface = job->surface;
    wf_vec3 from = surface->vertices[link->ends[0]], along = wf_link_vector(surface, link);
    bool is_straight = shape->geometry == WF_PLANE || shape->geometry == WF_CYLINDER;
    uint32_t half_edge = surface->radial[link->half_edge];
    for (int i = 1;; i++) {
        uint32_t next = wf_next_half_edge(half_edge), opposite = wf_opposite_corner(half_edge);
        wf_vec3 corner = wf_surface_corner(surface, opposite);
        wf_vec3 off = wf_cross(wf_sub(corner, from), along);
        outpost far = {sqrt(wf_dot(off, off) / wf_dot(along, along)),
                       wf_shape_distance(shape, corner)};
        if (!is_straight || i == MOST_SLIVERS || is_off(job, far, 4) ||
            far.width > 0.1 * wf_length(along))
            return far;
        wf_vec3 a = wf_surface_vector(surface, next), b = wf_surface_vector(surface, opposite);
        uint32_t out = wf_dot(a, a) > wf_dot(b, b) ? next : opposite;
        half_edge = wf_twin(surface, out);
        if (half_edge == WF_NONE || wf_bend(surface, out, half_edge) > WF_SOFT_BEND)
            return far;
    }
}

/* A free-form side is known only by how far it leaves the shape. */
static wf_edge_kind contact_with_free(const wf_recovery *job, const wf_region *region,
                                      const wf_link *link) {
    const wf_shape *shape = &region->shape;
    const wf_surface *surface = job->surface;
    const wf_facet *other = wf_facet_at(job, link->facet);
    wf_vec3 from = surface->vertices[link->ends[0]], along = wf_link_vector(surface, link);
    side own = side_at(shape, wf_add(from, wf_scale(along, 0.5)), along);
    outpost far = outpost_of(job, shape, link);
    double width = far.width, rise = far.rise;
    double sine = wf_length(wf_cross(own.normal, wf_triangle_normal(surface, other->triangle)));
    double kink = wf_min(sine, fabs(rise) / width) - WF_LEAST_SHARP;
    if (kink > 0 && kink > roughness(job, other) && kink > 0.8 * roughness_around(job, other))
        return WF_EDGE_SHARP;
    /* By how much the circle that is tangent here and meets the corner curves more. */
    bool is_ruled = wf_is_ruled(shape->geometry);
    double excess = (2 - (is_ruled ? rise * own.curvature : 0)) * rise / (width * width);
    double doubt = doubt_of(region, region->facet_count < (is_ruled ? 16 : 200));
    return is_off(job, far, 2) && is_jump(job, own.curvature, own.curvature + excess, doubt)
               ? WF_EDGE_TANGENT
               : WF_EDGE_SMOOTH;
}

/* The hull of faceted spheres or cylinders has flats that are stretched facets. They miss being
 * tangent by just half a step, which is half the bend at their edge. */
static bool is_stretched_step(const wf_link *link, double sine) {
    return link->bend <= WF_SOFT_BEND && fabs(4 * sine * sine - link->bend) < 0.02 * link->bend;
}

/* Of the angle between two shapes' normals. A curved edge leaves its chord, but not at its ends.
 * Both are asked, since the mitre of a tee is tangent at just one point. */
static double sine_at_ends(const wf_recovery *job, const wf_shape *a, const wf_shape *b,
                           const wf_link *link) {
    wf_vec3 along = wf_link_vector(job->surface, link);
    double most = 0;
    for (int i = 0; i < 2; i++) {
        wf_vec3 end = job->surface->vertices[link->ends[i]];
        most = wf_max(most, wf_length(wf_cross(side_at(a, end, along).normal,
                                               side_at(b, end, along).normal)));
    }
    return most;
}

static wf_edge_kind contact_of_shapes(const wf_recovery *job, const wf_region *region,
                                      const wf_region *other, const wf_link *link) {
    const wf_shape *shape = &region->shape;
    wf_vec3 along = wf_link_vector(job->surface, link);
    wf_vec3 middle = wf_add(job->surface->vertices[link->ends[0]], wf_scale(along, 0.5));
    side a = side_at(shape, middle, along), b = side_at(&other->shape, middle, along);
    double sine = wf_length(wf_cross(a.normal, b.normal));
    if (sine > WF_LEAST_SHARP / 2 && sine < 0.3)
        sine = sine_at_ends(job, shape, &other->shape, link);
    if (sine > WF_LEAST_SHARP)
        return is_stretched_step(link, sine) ? WF_EDGE_TANGENT : WF_EDGE_SHARP;
    return is_jump(job, a.curvature, wf_dot(a.normal, b.normal) < 0 ? -b.curvature : b.curvature,
                   doubt_of(region, false) + doubt_of(other, false))
               ? WF_EDGE_TANGENT
               : WF_EDGE_SMOOTH;
}

/* Two regions meet alike all along a border, so long as the facets bend about as much there. */
wf_edge_kind wf_contact(const wf_recovery *job, wf_meetings *meetings, const wf_facet *facet,
                        const wf_link *link) {
    uint32_t own = facet->region, other = wf_facet_at(job, link->facet)->region;
    const wf_region *regions = job->regions.items;
    if (other == WF_NONE)
        return contact_with_free(job, &regions[own], link);
    uint32_t low = own < other ? own : other, high = own ^ other ^ low;
    struct wf_meeting *last = &meetings->last[(low * 37 + high) % WF_MEETINGS];
    if (last->regions[0] != low || last->regions[1] != high || link->bend > 2 * last->bend ||
        last->bend > 2 * link->bend)
        *last = (struct wf_meeting){
            {low, high},
            link->bend,
            (uint8_t)contact_of_shapes(job, &regions[own], &regions[other], link)};
    return last->kind;
}

double wf_step_sag(const wf_recovery *job, const wf_facet *facet, const wf_link *link) {
    double own = wf_facet_width(job->surface, facet, link);
    double other = wf_facet_width(job->surface, wf_facet_at(job, link->facet), link);
    return own > 3 * other || other > 3 * own ? INFINITY
                                              : wf_link_angle(link) * wf_min(own, other) / 8;
}

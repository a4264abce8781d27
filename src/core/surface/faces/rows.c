/* Exporters cut an arc into equal steps. Three equal rows of quads are therefore a seed that cannot
 * straddle an edge, however like them the faces on either side are. This finds the coarse fillets
 * that larger seeds miss. */
#include "core/surface/faces/seeds.h"

/* 6 degrees, as wf_bend gives it. Three finer steps of any curve are close to an arc. */
static constexpr float LEAST_STEP = 0.011f;

static bool is_equal(double a, double b, double slack) {
    return fabs(a - b) < slack * (a + b);
}

static bool leads_out(const wf_recovery *job, const wf_facet *facet, const wf_link *link) {
    if (link->bend < LEAST_STEP || link->bend > WF_SOFT_BEND)
        return false;
    const wf_facet *next = wf_facet_at(job, link->facet);
    return next->region == WF_NONE || (facet->region != WF_NONE && next->region != facet->region &&
                                       wf_is_ruled(wf_region_of(job, next)->shape.geometry));
}

static bool is_as_wide(const wf_recovery *job, const wf_facet *facet, const wf_link *link) {
    return is_equal(wf_facet_width(job->surface, facet, link),
                    wf_facet_width(job->surface, wf_facet_at(job, link->facet), link), 0.03);
}

const wf_link *wf_even_steps(const wf_recovery *job, const wf_facet *facet, const wf_link *link) {
    if (facet->links_end - facet->links != 4 || !leads_out(job, facet, link))
        return nullptr;
    for (const wf_link *far = link + 1; far < facet->links_end; far++) {
        if (is_equal(far->bend, link->bend, 0.08) && !wf_links_touch(link, far) &&
            leads_out(job, facet, far) && is_as_wide(job, facet, link) &&
            is_as_wide(job, facet, far))
            return far;
    }
    return nullptr;
}

/* In the plane of the shape's meridian, as (0, y, z). */
static wf_vec3 profile_point(const wf_recovery *job, const wf_shape *shape, uint32_t vertex) {
    wf_foot foot = wf_shape_foot(shape, job->surface->vertices[vertex]);
    return (wf_vec3){0, foot.y, foot.z};
}

/* The torus about a cone's axis whose profile is the circle through three points. */
static wf_shape torus_through(const wf_shape *cone, wf_vec3 before, wf_vec3 at, wf_vec3 after) {
    wf_vec3 a = wf_sub(before, at), b = wf_sub(after, at);
    wf_vec3 y = wf_unit(wf_sub(wf_scale(b, 1 / wf_dot(b, b)), wf_scale(a, 1 / wf_dot(a, a))));
    y = y.y < 0 ? wf_scale(y, -1) : y;
    wf_vec3 z = {0, -y.z, y.y}, to_axis = {0, cone->geodesic, cone->parallel};
    to_axis = wf_scale(to_axis, 1 / (1 - wf_dot(to_axis, at)));
    return (wf_shape){WF_TORUS,
                      wf_add(cone->origin, wf_shape_world(cone, at)),
                      cone->x,
                      wf_shape_world(cone, y),
                      wf_shape_world(cone, z),
                      wf_dot(to_axis, z),
                      wf_dot(to_axis, y),
                      2 * wf_dot(b, z) / wf_dot(b, b)};
}

bool wf_seed_rows(const wf_recovery *job, uint32_t index, const wf_link *link, const wf_link *far,
                  wf_seed *seed) {
    const wf_surface *surface = job->surface;
    const wf_shape *cone = &wf_region_of(job, wf_facet_at(job, index))->shape;
    uint32_t before = surface->corners.items[wf_opposite_corner(surface->radial[link->half_edge])];
    uint32_t after = surface->corners.items[wf_opposite_corner(surface->radial[far->half_edge])];
    seed->shape =
        torus_through(cone, profile_point(job, cone, before),
                      profile_point(job, cone, link->ends[0]), profile_point(job, cone, after));
    seed->facets[0] = index;
    seed->facets[1] = link->facet;
    seed->facets[2] = far->facet;
    seed->count = 3;
    seed->sample.count = 0;
    seed->tolerance = 2 * job->tolerance;
    return fabs(wf_shape_distance(&seed->shape, surface->vertices[far->ends[0]])) <=
           seed->tolerance;
}

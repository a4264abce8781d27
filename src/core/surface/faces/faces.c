/* An exporter puts its vertices on the part's true surfaces, as exactly as the file can hold them.
 * So triangles are grouped into flat facets, and facets into regions that fit a plane, a cylinder,
 * a cone, a sphere or a torus. The regions' borders are the part's edges. What fits none is
 * free-form, and its edges are traced from how it bends. */
#include "core/surface/faces/faces.h"

#include "core/surface/faces/figure.h"
#include "core/surface/faces/known.h"
#include "core/surface/faces/noise.h"
#include "core/surface/faces/recovery.h"

static bool list_primitives(wf_context *context, const wf_recovery *job, wf_faces *faces) {
    uint32_t *numbers = WF_NEW(context, uint32_t, job->regions.count);
    if (!numbers)
        return false;
    for (size_t i = 0; i < job->regions.count; i++) {
        const wf_region *region = &job->regions.items[i];
        numbers[i] = (uint32_t)faces->primitives.count;
        if (region->facet_count &&
            !WF_PUSH(context, &faces->primitives, wf_shape_primitive(&region->shape)))
            return false;
    }
    const wf_facets facets = job->facets;
    uint32_t *primitive_of = faces->primitive_of;
    for (size_t i = 0, count = wf_surface_triangle_count(job->surface); i < count; i++) {
        uint32_t facet = facets.facet_of[i];
        if (facet != WF_NONE && facets.items[facet].region != WF_NONE)
            primitive_of[i] = numbers[facets.items[facet].region];
    }
    return true;
}

/* Dropping a false face frees facets for its neighbours to adopt, and may show that they are false
 * too. So those stages run more than once. */
static bool find_regions(wf_context *context, wf_recovery *job) {
    return wf_find_curved_faces(context, job) && wf_find_planes(context, job) &&
           wf_adopt_leftovers(context, job, false) &&
           wf_drop_false_faces(context, job, WF_DOUBT_FRAGMENTS) &&
           wf_adopt_leftovers(context, job, true) &&
           wf_drop_false_faces(context, job, WF_DOUBT_ALL) &&
           wf_drop_false_faces(context, job, WF_DOUBT_ALL) && wf_find_planes(context, job) &&
           wf_find_lone_planes(context, job);
}

static bool recover(wf_context *context, const wf_mesh *mesh, const wf_surface *surface,
                    wf_faces *faces) {
    wf_recovery job = {.surface = surface, .size = wf_box_diagonal(mesh->bounds)};
    if (!surface->corners.count)
        return true;
    job.noise = wf_noise_of(surface, job.size);
    job.tolerance = wf_max(2 * job.noise, WF_LEAST_FIT * job.size);
    if (wf_is_figure(surface, job.noise))
        return wf_find_creases(context, surface, job.size, faces->edge_kinds);
    job.leeway = wf_max(job.tolerance, WF_FIT_LEEWAY * job.size);
    if (!wf_find_facets(context, surface, faces->primitive_of, job.noise, &job.facets))
        return false;
    job.vertex_visits = WF_NEW_ZEROED(context, uint32_t, surface->vertex_count);
    job.hints = WF_NEW_ZEROED(context, bool, surface->corners.count);
    return job.vertex_visits && job.hints && WF_RESERVE(context, &job.members, job.facets.count) &&
           WF_RESERVE(context, &job.refused, job.facets.count) &&
           WF_RESERVE(context, &job.vertices, surface->vertex_count) &&
           find_regions(context, &job) && wf_classify_edges(context, &job, faces->edge_kinds) &&
           list_primitives(context, &job, faces);
}

bool wf_recover_faces(wf_context *context, const wf_mesh *mesh, const wf_surface *surface,
                      wf_faces *faces) {
    *faces = (wf_faces){.edge_kinds = WF_NEW_ZEROED(context, uint8_t, surface->corners.count)};
    if (!faces->edge_kinds || !wf_take_known_faces(context, mesh, surface, faces))
        return false;
    size_t mark = wf_memory_mark(context);
    if (!recover(context, mesh, surface, faces))
        return false;
    wf_free_since(context, mark, faces->primitives.items);
    return wf_take_known_edges(context, mesh, surface, faces);
}

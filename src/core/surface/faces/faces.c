/* An exporter puts its vertices on the part's true surfaces, as exactly as the file can hold them.
 * So triangles are grouped into flat facets, and facets into regions that fit a plane, a cylinder,
 * a cone, a sphere or a torus. The regions' borders are the part's edges. What fits none is
 * free-form, and its edges are traced from how it bends. */
#include "core/surface/faces/faces.h"

#include "core/surface/faces/figure.h"
#include "core/surface/faces/known.h"
#include "core/surface/faces/noise.h"
#include "core/surface/faces/recovery.h"

#include <string.h>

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
    wf_free(context, numbers);
    return true;
}

/* Dropping a false face frees facets for its neighbours to adopt, and may show that they are false
 * too. So those stages run more than once. */
static bool settle_regions(wf_context *context, wf_recovery *job) {
    bool dropped;
    return wf_find_planes(context, job) && wf_find_pyramids(context, job) &&
           wf_adopt_leftovers(context, job, false) &&
           wf_drop_false_faces(context, job, WF_DOUBT_FRAGMENTS, &dropped) &&
           (!dropped || wf_adopt_leftovers(context, job, true)) &&
           wf_drop_false_faces(context, job, WF_DOUBT_ALL, &dropped) &&
           (!dropped || wf_drop_false_faces(context, job, WF_DOUBT_ALL, &dropped)) &&
           wf_find_planes(context, job) && wf_find_lone_planes(context, job);
}

/* The stages that only one thread can do. */
static bool grow_regions(wf_context *context, wf_recovery *job) {
    const wf_surface *surface = job->surface;
    bool has_ribbons;
    job->vertex_visits = WF_NEW_ZEROED(context, uint32_t, surface->vertex_count);
    return job->vertex_visits && WF_RESERVE(context, &job->vertices, surface->vertex_count) &&
           wf_find_facets(context, surface, job->known, job->noise, (wf_indices){}, &job->facets) &&
           wf_find_curved_faces(context, job) && wf_split_ribbons(context, job, &has_ribbons) &&
           (!has_ribbons || wf_find_curved_faces(context, job));
}

/* A figure is left with no facets. */
static bool grow_unless_figure(wf_context *context, void *shared) {
    wf_recovery *job = shared;
    if (!job->surface->corners.count)
        return true;
    job->noise = wf_noise_of(job->surface, job->size);
    job->tolerance = wf_max(2 * job->noise, WF_LEAST_FIT * job->size);
    job->leeway = wf_max(job->tolerance, WF_FIT_LEEWAY * job->size);
    return wf_is_figure(job->surface, job->noise) || grow_regions(context, job);
}

/* A part that is mostly spheres or splines passes for a figure, but a hole or a pin gives it away.
 * That is sought among the few triangles along the creases. Its facets must sag by clearly more
 * than the tolerance, or a band of a fine scan could fit by chance. */
static bool find_cylinder_at_creases(wf_context *context, wf_recovery trial, const uint8_t *kinds,
                                     bool *found) {
    enum { FEWEST_SIDES = 12 };
    trial.known = wf_mask_all_but_creases(context, trial.surface, kinds, 2 * (size_t)FEWEST_SIDES);
    if (!trial.known || !grow_regions(context, &trial))
        return !wf_failed(context);
    for (const wf_region *region = trial.regions.items; region != WF_END(&trial.regions); region++)
        *found |= region->shape.geometry == WF_CYLINDER && region->facet_count >= FEWEST_SIDES &&
                  region->sag > 4 * wf_max(trial.tolerance, region->misfit);
    return true;
}

/* Finds a figure's creases, or else that it is a part after all, and then its regions. */
static bool finish_figure(wf_context *context, wf_recovery *job, uint8_t *kinds) {
    size_t mark = wf_memory_mark(context);
    bool is_part = false;
    if (!wf_find_creases(context, job->surface, job->size, kinds) ||
        !find_cylinder_at_creases(context, *job, kinds, &is_part))
        return false;
    wf_free_since(context, mark, nullptr);
    if (!is_part)
        return true;
    memset(kinds, WF_EDGE_SMOOTH, job->surface->corners.count);
    return grow_regions(context, job);
}

static bool finish_part(wf_context *context, wf_recovery *job, wf_faces *faces) {
    job->hints = WF_NEW_ZEROED(context, bool, job->surface->corners.count);
    if (!job->hints || !settle_regions(context, job) || !list_primitives(context, job, faces))
        return false;
    size_t mark = wf_memory_mark(context);
    if (!wf_classify_edges(context, job, faces->edge_kinds))
        return false;
    wf_free_since(context, mark, nullptr);
    return true;
}

static void end_recovery(wf_context *context, wf_recovery *job) {
    wf_facets_free(context, &job->facets);
    wf_free(context, job->vertex_visits);
    wf_free(context, job->hints);
    WF_LIST_FREE(context, &job->regions);
    WF_LIST_FREE(context, &job->members);
    WF_LIST_FREE(context, &job->refused);
    WF_LIST_FREE(context, &job->vertices);
}

bool wf_recover_faces(wf_context *context, const wf_mesh *mesh, const wf_surface *surface,
                      const wf_errand *meanwhile, wf_faces *faces) {
    *faces = (wf_faces){.edge_kinds = WF_NEW_ZEROED(context, uint8_t, surface->corners.count)};
    if (!faces->edge_kinds || !wf_take_known_faces(context, mesh, surface, faces))
        return false;
    wf_recovery job = {surface, mesh->brep.primitive_of.count ? faces->primitive_of : nullptr,
                       .size = wf_box_diagonal(mesh->bounds)};
    if (!(meanwhile ? wf_run_both(context, true, (wf_errand){grow_unless_figure, &job}, *meanwhile)
                    : grow_unless_figure(context, &job)) ||
        (!job.facets.items && !finish_figure(context, &job, faces->edge_kinds)) ||
        (job.facets.items && !finish_part(context, &job, faces)))
        return false;
    end_recovery(context, &job);
    return wf_take_known_edges(context, mesh, surface, faces);
}

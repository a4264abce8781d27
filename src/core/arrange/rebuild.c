#include "core/arrange/rebuild.h"

bool wf_rebuild_begin(wf_context *context, const wf_model *source, size_t triangles,
                      wf_rebuild *job) {
    const wf_mesh *mesh = &source->mesh;
    const size_t index = sizeof(uint32_t);
    *job = (wf_rebuild){
        source,
        .mesh = {.parts.list = mesh->parts.list,
                 .ghosts = mesh->ghosts,
                 .source = mesh->source,
                 .y_up = mesh->y_up,
                 .millimetres = mesh->millimetres,
                 .decimals = mesh->decimals,
                 .digits = mesh->digits},
        .surface = {.corners = {WF_NEW(context, uint32_t, 3 * triangles), 0, 3 * triangles},
                    .radial = WF_NEW(context, uint32_t, 3 * triangles),
                    .normals = WF_NEW(context, wf_normal, triangles),
                    .face_of = WF_NEW(context, uint32_t, triangles),
                    .precision = source->surface.precision,
                    .tolerance = source->surface.tolerance},
        .faces.edge_kinds =
            source->recovered ? WF_NEW_ZEROED(context, uint8_t, 3 * triangles) : nullptr,
        .new_face = WF_NEW_ZEROED(context, uint32_t, wf_mesh_face_count(mesh)),
        .new_half_edge = wf_allocate_filled(context, source->surface.corners.count, index, 0xFF)};
    return !wf_failed(context) && WF_RESERVE(context, &job->mesh.vertices, mesh->vertices.count) &&
           WF_RESERVE(context, &job->mesh.corners, mesh->corners.count);
}

bool wf_rebuild_run(wf_context *context, wf_rebuild *job, wf_run like) {
    wf_run run = wf_mesh_next_run(&job->mesh, like.colour);
    run.part = like.part;
    return wf_parts_add_run(context, &job->mesh.parts, run);
}

static void link_half_edges(wf_rebuild *job) {
    const uint32_t *old_radial = job->source->surface.radial, *renumbered = job->new_half_edge;
    const uint32_t *corners = job->surface.corners.items;
    const uint8_t *old_kinds = job->source->faces.edge_kinds;
    uint32_t *radial = job->surface.radial;
    uint8_t *kinds = job->faces.edge_kinds;
    for (size_t old = 0, count = job->source->surface.corners.count; old < count; old++) {
        if (old_radial[old] <= old)
            continue;
        uint32_t own = renumbered[old], other = renumbered[old_radial[old]];
        if (own == WF_NONE || other == WF_NONE ||
            (corners[own] != corners[wf_next_half_edge(other)] && corners[own] != corners[other]))
            continue;
        radial[own] = other;
        radial[other] = own;
        if (kinds)
            kinds[own] = kinds[other] = old_kinds[old];
    }
}

static bool find_bounds(wf_context *context, wf_rebuild *job) {
    wf_mesh *mesh = &job->mesh;
    uint8_t *used = WF_NEW_ZEROED(context, uint8_t, mesh->vertices.count);
    if (!used)
        return false;
    wf_indices faces = job->surface.corners.count ? job->surface.corners : mesh->corners;
    for (size_t i = 0; i < faces.count; i++)
        used[faces.items[i]] = 1;
    /* Where a cut crosses the diagonal of a polygon, the mesh has no vertex. */
    if (mesh->face_ends.count && job->surface.uncut_count) {
        for (size_t i = 0; i < mesh->corners.count; i++)
            used[mesh->corners.items[i]] |= 2;
        for (size_t i = 0; i < mesh->vertices.count; i++)
            used[i] = used[i] == 3;
    }
    for (size_t i = 0; i < mesh->edges.count; i++)
        used[mesh->edges.items[i]] = 1;
    wf_box bounds = wf_box_empty();
    for (size_t i = 0; i < mesh->vertices.count; i++)
        if (used[i])
            bounds = wf_box_with(bounds, mesh->vertices.items[i]);
    mesh->bounds = bounds;
    mesh->used = used;
    return true;
}

bool wf_rebuild_finish(wf_context *context, wf_rebuild *job, wf_model *model) {
    link_half_edges(job);
    wf_free(context, job->new_face);
    wf_free(context, job->new_half_edge);
    if (!find_bounds(context, job))
        return false;
    job->surface.vertices = job->mesh.vertices.items;
    job->surface.vertex_count = job->mesh.vertices.count;
    job->surface.bounds = job->mesh.bounds;
    model->mesh = job->mesh;
    model->surface = job->surface;
    model->faces = job->faces;
    model->solids = nullptr;
    return wf_poll(context, wf_surface_triangle_count(&job->surface));
}

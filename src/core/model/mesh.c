#include "core/model/mesh.h"

#include "core/base/parallel.h"
#include "core/surface/weld.h"

#include <string.h>

enum { SLICE = 1 << 14 };

bool wf_mesh_end_polygon(wf_context *context, wf_mesh *mesh, size_t size) {
    wf_indices *ends = &mesh->face_ends;
    if (!ends->count) {
        size_t triangles = (mesh->corners.count - size) / 3;
        if (!WF_RESERVE(context, ends, triangles + 1))
            return false;
        for (; ends->count < triangles; ends->count++)
            ends->items[ends->count] = (uint32_t)(3 * ends->count + 3);
    }
    return WF_PUSH(context, ends, (uint32_t)mesh->corners.count);
}

bool wf_mesh_check_size(wf_context *context, size_t vertices, size_t triangles, size_t edges) {
    size_t limit = context->settings.max_triangles;
    if (triangles > limit)
        return wf_fail(context, WF_ERROR_LIMIT,
                       "the mesh has more than %zu triangles (max-triangles)", limit);
    if (vertices > 3 * limit || edges > 3 * limit)
        return wf_fail(context, WF_ERROR_LIMIT,
                       "the mesh has more than %zu %s (three times max-triangles)", 3 * limit,
                       vertices > 3 * limit ? "vertices" : "edges");
    return true;
}

static bool weld(wf_context *context, wf_mesh *mesh) {
    size_t kept;
    uint32_t *map = wf_weld_exact(context, mesh->vertices.items, mesh->vertices.count, &kept);
    if (!map)
        return false;
    if (kept < mesh->vertices.count) {
        wf_weld_compact(context, &mesh->vertices, map);
        wf_indices *lists[] = {&mesh->corners, &mesh->edges, &mesh->brep.sharp,
                               &mesh->brep.tangent};
        for (size_t i = 0; i < WF_COUNT_OF(lists); i++)
            if (!wf_renumber(context, lists[i], map))
                return false;
    }
    wf_free(context, map);
    return true;
}

static bool mark_used(wf_context *context, wf_mesh *mesh) {
    uint8_t *used = WF_NEW_ZEROED(context, uint8_t, mesh->vertices.count);
    if (!used)
        return false;
    const wf_indices lists[] = {mesh->corners, mesh->edges};
    for (size_t k = 0; k < WF_COUNT_OF(lists); k++)
        for (size_t i = 0; i < lists[k].count; i++)
            used[lists[k].items[i]] = 1;
    if (memchr(used, 0, mesh->vertices.count))
        mesh->used = used;
    else
        wf_free(context, used);
    return true;
}

typedef WF_LIST(wf_box) box_list;

static bool bound_slice(wf_context *context, void *shared, wf_slice slice, void *found) {
    const wf_mesh *mesh = shared;
    wf_box box = wf_box_empty();
    for (size_t i = slice.begin; i < slice.end; i++)
        if (!mesh->used || mesh->used[i])
            box = wf_box_with(box, mesh->vertices.items[i]);
    return WF_PUSH(context, (box_list *)found, box);
}

bool wf_mesh_finish(wf_context *context, wf_mesh *mesh) {
    if (!wf_mesh_check_size(context, mesh->vertices.count, wf_mesh_triangle_count(mesh),
                            mesh->edges.count / 2))
        return false;
    if (mesh->vertices.count == 0)
        return wf_fail(context, WF_ERROR_MESH, "the mesh is empty: no vertices and no triangles");
    if (mesh->source == WF_SOURCE_FILE) {
        bool points_alone = !mesh->corners.count && !mesh->edges.count;
        if (!weld(context, mesh) || (!points_alone && !mark_used(context, mesh)))
            return false;
    }
    box_list boxes = {0};
    if (!WF_COLLECT(context, mesh->vertices.count, SLICE, bound_slice, mesh, &boxes))
        return false;
    mesh->bounds = wf_box_join_all(boxes.items, boxes.count);
    return true;
}

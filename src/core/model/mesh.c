#include "core/model/mesh.h"

#include "core/base/parallel.h"
#include "core/base/tolerance.h"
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

/* Whether a face's corners are out of line by more than a float's rounding. */
static inline bool has_area(const wf_vec3 *points, const uint32_t *corners, size_t size) {
    for (size_t i = 2; i < size; i++) {
        wf_vec3 a = wf_sub(points[corners[i - 1]], points[corners[0]]);
        wf_vec3 b = wf_sub(points[corners[i]], points[corners[0]]), normal = wf_cross(a, b);
        if (fabs(normal.x) + fabs(normal.y) + fabs(normal.z) >
            WF_FLOAT_ROUNDING * (wf_dot(a, a) + wf_dot(b, b)))
            return true;
    }
    return false;
}

/* A face of no area shows nothing, and exporters leave such strays far from the model. Returns
 * whether any face has an area. */
static bool mark_faces(const wf_mesh *mesh, uint8_t *used) {
    const wf_vec3 *points = mesh->vertices.items;
    const uint32_t *corners = mesh->corners.items, *end = corners + mesh->corners.count;
    if (!mesh->face_ends.count)
        for (; corners < end; corners += 3)
            if (!(used[corners[0]] & used[corners[1]] & used[corners[2]]) &&
                has_area(points, corners, 3))
                used[corners[0]] = used[corners[1]] = used[corners[2]] = 1;
    for (size_t face = 0; face < mesh->face_ends.count; face++) {
        size_t start = wf_mesh_face_start(mesh, face), size = mesh->face_ends.items[face] - start;
        if (has_area(points, corners + start, size))
            for (size_t i = 0; i < size; i++)
                used[corners[start + i]] = 1;
    }
    return memchr(used, 1, mesh->vertices.count);
}

static void mark_all(wf_indices vertices, uint8_t *used) {
    for (size_t i = 0; i < vertices.count; i++)
        used[vertices.items[i]] = 1;
}

typedef struct {
    const wf_mesh *mesh;
    uint32_t *map; /* a weld map */
    size_t distinct;
    uint8_t *used; /* for each vertex */
} census;

static bool match_vertices(wf_context *context, void *shared) {
    census *job = shared;
    const wf_points vertices = job->mesh->vertices;
    return (job->map = wf_weld_exact(context, vertices.items, vertices.count, &job->distinct));
}

static bool mark_used(wf_context *context, void *shared) {
    census *job = shared;
    const wf_mesh *mesh = job->mesh;
    uint8_t *used = job->used = WF_NEW_ZEROED(context, uint8_t, mesh->vertices.count);
    if (!used)
        return false;
    if (!mesh->corners.count && !mesh->edges.count)
        memset(used, 1, mesh->vertices.count);
    if (mesh->corners.count && !mark_faces(mesh, used))
        mark_all(mesh->corners, used);
    mark_all(mesh->edges, used);
    return true;
}

/* A vertex never moves up the list, so its mark can move in place. */
static bool merge_matches(wf_context *context, const census *job, wf_mesh *mesh) {
    size_t count = mesh->vertices.count;
    wf_weld_compact(context, &mesh->vertices, job->map);
    for (size_t i = 0; i < count; i++) {
        uint8_t used = job->used[i];
        job->used[i] = 0;
        job->used[job->map[i]] |= used;
    }
    wf_indices *lists[] = {&mesh->corners, &mesh->edges, &mesh->brep.sharp, &mesh->brep.tangent};
    for (size_t i = 0; i < WF_COUNT_OF(lists); i++)
        if (!wf_renumber(context, lists[i], job->map))
            return false;
    return true;
}

/* Welds the vertices, and finds those that are used. */
static bool weld(wf_context *context, wf_mesh *mesh) {
    census job = {.mesh = mesh};
    if (!wf_run_both(context, wf_mesh_triangle_count(mesh) >= WF_FEWEST_ASIDE,
                     (wf_errand){mark_used, &job}, (wf_errand){match_vertices, &job}) ||
        (job.distinct < mesh->vertices.count && !merge_matches(context, &job, mesh)))
        return false;
    wf_free(context, job.map);
    if (memchr(job.used, 0, mesh->vertices.count))
        mesh->used = job.used;
    else
        wf_free(context, job.used);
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
    if (mesh->source == WF_SOURCE_FILE && !weld(context, mesh))
        return false;
    box_list boxes = {};
    if (!WF_COLLECT(context, mesh->vertices.count, SLICE, bound_slice, mesh, &boxes))
        return false;
    mesh->bounds = wf_box_join_all(boxes.items, boxes.count);
    return !mesh->ghosts || wf_mesh_finish(context, mesh->ghosts);
}

#include "core/arrange/place.h"

#include "core/arrange/rebuild.h"
#include "core/arrange/separate.h"
#include "core/arrange/solids.h"
#include "core/surface/weld.h"

/* Parts that touch share vertices, and may share a primitive. Each needs a copy for each offset. */
typedef struct {
    uint32_t group;   /* the parts with one offset */
    uint32_t earlier; /* the same item's copy before this, or WF_NONE */
} copy;

typedef struct {
    uint32_t *latest; /* for each item, its latest copy, or WF_NONE */
    WF_LIST(copy) copies;
} copy_table;

typedef struct {
    wf_rebuild built;
    const wf_vec3 *offsets;  /* for each part */
    const uint32_t *groups;  /* for each part: the first with its offset */
    uint32_t *group_of_face; /* WF_NONE if it is not drawn */
    copy_table vertices, primitives;
    bool keeps_numbers; /* of vertices, as a mesh that was given as lists does */
} placer;

/* The item's copy for that group, or WF_NONE. */
static inline uint32_t find_copy(const copy_table *table, uint32_t item, uint32_t group) {
    enum { MOST_STEPS = 64 }; /* a spare copy does less harm than quadratic time */
    uint32_t at = table->latest[item];
    for (size_t steps = 0; at != WF_NONE && table->copies.items[at].group != group; steps++)
        at = steps < MOST_STEPS ? table->copies.items[at].earlier : WF_NONE;
    return at;
}

static bool add_copy(wf_context *context, copy_table *table, uint32_t item, uint32_t group) {
    copy own = {group, table->latest[item]};
    table->latest[item] = (uint32_t)table->copies.count;
    return WF_PUSH(context, &table->copies, own);
}

/* WF_NONE on failure. */
static uint32_t add_vertex(wf_context *context, placer *job, uint32_t vertex, uint32_t group) {
    wf_points *points = &job->built.mesh.vertices;
    wf_vec3 moved = wf_add(job->built.source->mesh.vertices.items[vertex], job->offsets[group]);
    if (job->keeps_numbers && job->vertices.latest[vertex] == WF_NONE) {
        points->items[vertex] = moved;
        job->vertices.copies.items[vertex] = (copy){group, WF_NONE};
        return job->vertices.latest[vertex] = vertex;
    }
    return add_copy(context, &job->vertices, vertex, group) && WF_PUSH(context, points, moved)
               ? job->vertices.latest[vertex]
               : WF_NONE;
}

static inline bool place_vertices(wf_context *context, placer *job, const uint32_t *vertices,
                                  size_t count, uint32_t group, uint32_t *placed) {
    for (size_t i = 0; i < count; i++)
        if ((placed[i] = find_copy(&job->vertices, vertices[i], group)) == WF_NONE &&
            (placed[i] = add_vertex(context, job, vertices[i], group)) == WF_NONE)
            return false;
    return true;
}

static bool place_run(wf_context *context, placer *job, wf_run run, wf_run end) {
    const wf_mesh *old = &job->built.source->mesh;
    wf_mesh *mesh = &job->built.mesh;
    uint32_t group = job->groups[run.part], next = (uint32_t)wf_mesh_face_count(mesh);
    if (!wf_rebuild_run(context, &job->built, run))
        return false;
    for (size_t face = run.first_face; face < end.first_face; face++) {
        size_t start = wf_mesh_face_start(old, face),
               size = wf_mesh_face_start(old, face + 1) - start;
        job->built.new_face[face] = next++;
        job->group_of_face[face] = group;
        mesh->corners.count += size;
        if (!place_vertices(context, job, &old->corners.items[start], size, group,
                            &mesh->corners.items[mesh->corners.count - size]) ||
            !wf_mesh_end_face(context, mesh, size))
            return false;
    }
    for (size_t edge = run.first_edge; edge < end.first_edge; edge++) {
        uint32_t ends[2];
        if (!place_vertices(context, job, &old->edges.items[2 * edge], 2, group, ends) ||
            !WF_APPEND(context, &mesh->edges, ends, 2))
            return false;
    }
    return wf_poll(context, 1 + (end.first_face - run.first_face) / 4);
}

static bool place_primitive(wf_context *context, placer *job, uint32_t triangle, uint32_t group) {
    const wf_faces *old = &job->built.source->faces;
    wf_faces *faces = &job->built.faces;
    uint32_t index = old->primitive_of[triangle];
    uint32_t *own = &faces->primitive_of[wf_surface_triangle_count(&job->built.surface) - 1];
    *own = index == WF_NONE ? WF_NONE : find_copy(&job->primitives, index, group);
    if (index == WF_NONE || *own != WF_NONE)
        return true;
    wf_primitive moved = old->primitives.items[index];
    moved.origin = wf_add(moved.origin, job->offsets[group]);
    *own = (uint32_t)faces->primitives.count;
    return add_copy(context, &job->primitives, index, group) &&
           WF_PUSH(context, &faces->primitives, moved);
}

static bool place_triangles(wf_context *context, placer *job) {
    const wf_surface *old = &job->built.source->surface;
    for (uint32_t triangle = 0; triangle < wf_surface_triangle_count(old); triangle++) {
        uint32_t group = job->group_of_face[old->face_of[triangle]], corners[3];
        if (group == WF_NONE)
            continue;
        if (!place_vertices(context, job, &old->corners.items[3 * (size_t)triangle], 3, group,
                            corners))
            return false;
        wf_rebuild_copy(&job->built, triangle, corners);
        if (job->built.faces.primitive_of && !place_primitive(context, job, triangle, group))
            return false;
    }
    return true;
}

static bool begin(wf_context *context, const wf_part_facts *parts, const wf_model *model,
                  placer *job) {
    const wf_mesh *mesh = &model->mesh;
    size_t count = mesh->parts.list.count, triangles = wf_surface_triangle_count(&model->surface);
    size_t index = sizeof(uint32_t), groups;
    wf_vec3 *offsets = WF_NEW(context, wf_vec3, count);
    if (!offsets || !wf_rebuild_begin(context, model, triangles, &job->built))
        return false;
    for (size_t i = 0; i < count; i++)
        offsets[i] = parts[i].offset;
    job->offsets = offsets;
    job->groups = wf_weld_exact(context, offsets, count, &groups);
    job->group_of_face = wf_allocate_filled(context, wf_mesh_face_count(mesh), index, 0xFF);
    job->vertices.latest = wf_allocate_filled(context, mesh->vertices.count, index, 0xFF);
    job->primitives.latest =
        wf_allocate_filled(context, model->faces.primitives.count, index, 0xFF);
    if (model->faces.primitive_of)
        job->built.faces.primitive_of = WF_NEW(context, uint32_t, triangles);
    if (wf_failed(context) || !WF_RESERVE(context, &job->vertices.copies, mesh->vertices.count))
        return false;
    job->keeps_numbers = mesh->source != WF_SOURCE_FILE;
    job->vertices.copies.count = job->keeps_numbers ? mesh->vertices.count : 0;
    return !job->keeps_numbers || WF_APPEND(context, &job->built.mesh.vertices,
                                            mesh->vertices.items, mesh->vertices.count);
}

bool wf_place_parts(wf_context *context, const wf_part_facts *parts, wf_model *model) {
    const wf_mesh *mesh = &model->mesh;
    placer job = {};
    bool apart = model->solids ? wf_need_solids(context, model)
                               : !mesh->corners.count || (wf_need_surface(context, model) &&
                                                          wf_separate_solids(context, model));
    if (!apart || !begin(context, parts, model, &job))
        return false;
    for (size_t i = 0; i < mesh->parts.runs.count; i++) {
        wf_run run = mesh->parts.runs.items[i];
        if (parts[run.part].drawn && !place_run(context, &job, run, wf_mesh_run_end(mesh, i)))
            return false;
    }
    if (!place_triangles(context, &job))
        return false;
    wf_free(context, job.group_of_face);
    wf_free(context, job.vertices.latest);
    WF_LIST_FREE(context, &job.vertices.copies);
    return wf_rebuild_finish(context, &job.built, model);
}

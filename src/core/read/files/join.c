/* Each file keeps its own coordinates, as parts that were exported from one assembly need. Only
 * where files plainly disagree on the unit are they all brought to millimetres, and then glTF is
 * stood upright too. OBJ is never turned: its up axis is only a guess. */
#include "core/read/files/join.h"

static double size_of(const wf_mesh *mesh) {
    wf_box box = wf_box_empty();
    for (size_t i = 0; i < mesh->vertices.count; i++)
        box = wf_box_with(box, mesh->vertices.items[i]);
    return wf_box_diagonal(box);
}

/* Either their formats say so, or a file in metres would be a speck beside one that states no unit,
 * and which must then be in millimetres. */
static bool units_disagree(const wf_mesh *meshes, size_t count) {
    enum { SPECK = 100 };
    const wf_mesh *stated = nullptr;
    double sizes[2] = {0, 0}; /* the largest without a unit, and with one */
    for (const wf_mesh *mesh = meshes; mesh < meshes + count; mesh++) {
        bool states = mesh->millimetres > 0;
        if (states && stated &&
            (mesh->millimetres != stated->millimetres || mesh->y_up != stated->y_up))
            return true;
        stated = states ? mesh : stated;
        sizes[states] = wf_max(sizes[states], size_of(mesh));
    }
    return stated && stated->millimetres > SPECK && sizes[1] * SPECK < sizes[0];
}

static bool convert(wf_context *context, wf_mesh *mesh, double scale, bool turn) {
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        wf_vec3 p = wf_scale(mesh->vertices.items[i], scale);
        if (!wf_is_point(p))
            return wf_fail(context, WF_ERROR_MESH, "a coordinate is too large in millimetres");
        mesh->vertices.items[i] = turn ? (wf_vec3){p.x, 0 - p.z, p.y} : p;
    }
    if (scale != 1)
        mesh->decimals = mesh->digits = 0;
    return wf_poll(context, mesh->vertices.count) &&
           (!mesh->ghosts || convert(context, mesh->ghosts, scale, turn));
}

/* WF_NONE stays as it is. */
static bool append_indices(wf_context *context, wf_indices *whole, wf_indices *own, size_t offset) {
    if (!WF_RESERVE(context, whole, own->count) || !wf_poll(context, own->count / 8))
        return false;
    for (size_t i = 0; i < own->count; i++)
        whole->items[whole->count++] =
            own->items[i] + (own->items[i] == WF_NONE ? 0 : (uint32_t)offset);
    WF_LIST_FREE(context, own);
    return true;
}

static bool append_parts(wf_context *context, wf_mesh *whole, const wf_mesh *own) {
    wf_run start = wf_mesh_next_run(whole, (wf_rgba){});
    uint32_t first = (uint32_t)whole->parts.list.count;
    for (size_t i = 0; i < own->parts.list.count; i++) {
        wf_part part = own->parts.list.items[i];
        part.original += first;
        if (!WF_PUSH(context, &whole->parts.list, part))
            return false;
    }
    for (size_t i = 0; i < own->parts.runs.count; i++) {
        wf_run run = own->parts.runs.items[i];
        run = (wf_run){start.first_face + run.first_face, start.first_edge + run.first_edge,
                       first + run.part, run.colour};
        if (!WF_PUSH(context, &whole->parts.runs, run))
            return false;
    }
    for (size_t i = 0; i < own->parts.subassemblies.count; i++) {
        wf_subassembly each = own->parts.subassemblies.items[i];
        if (!wf_parts_add_subassembly(context, &whole->parts, each.name,
                                      start.first_face + each.first_face,
                                      start.first_face + each.end_face))
            return false;
    }
    return true;
}

/* Once any face's surface is known, every face has an entry. */
static bool pad_brep(wf_context *context, wf_mesh *whole) {
    while (whole->brep.primitive_of.count < wf_mesh_face_count(whole))
        if (!WF_PUSH(context, &whole->brep.primitive_of, WF_NONE))
            return false;
    return true;
}

static bool append_brep(wf_context *context, wf_mesh *whole, wf_brep *own) {
    wf_brep *brep = &whole->brep;
    return (!own->primitive_of.count || pad_brep(context, whole)) &&
           append_indices(context, &brep->primitive_of, &own->primitive_of,
                          brep->primitives.count) &&
           WF_APPEND(context, &brep->primitives, own->primitives.items, own->primitives.count) &&
           append_indices(context, &brep->sharp, &own->sharp, whole->vertices.count) &&
           append_indices(context, &brep->tangent, &own->tangent, whole->vertices.count);
}

static bool append_faces(wf_context *context, wf_mesh *whole, wf_mesh *own) {
    size_t first = whole->corners.count;
    if (whole->face_ends.count || own->face_ends.count) {
        if (first && !whole->face_ends.count && !wf_mesh_end_polygon(context, whole, 3))
            return false;
        for (size_t face = 0; face < wf_mesh_face_count(own); face++)
            if (!WF_PUSH(context, &whole->face_ends,
                         (uint32_t)(first + wf_mesh_face_start(own, face + 1))))
                return false;
    }
    WF_LIST_FREE(context, &own->face_ends);
    return append_indices(context, &whole->corners, &own->corners, whole->vertices.count);
}

static bool append_mesh(wf_context *context, wf_mesh *whole, wf_mesh *own) {
    if (!append_parts(context, whole, own) || !append_brep(context, whole, &own->brep) ||
        !append_faces(context, whole, own) ||
        !append_indices(context, &whole->edges, &own->edges, whole->vertices.count) ||
        !WF_APPEND(context, &whole->vertices, own->vertices.items, own->vertices.count))
        return false;
    WF_LIST_FREE(context, &own->vertices);
    /* The most coarsely written file sets the tolerance. One in whole numbers is exact. */
    if (own->decimals && (!whole->decimals || own->decimals < whole->decimals)) {
        whole->decimals = own->decimals;
        whole->digits = own->digits;
    }
    if (!whole->ghosts)
        whole->ghosts = own->ghosts;
    else if (own->ghosts)
        return append_mesh(context, whole->ghosts, own->ghosts);
    return true;
}

bool wf_join_meshes(wf_context *context, wf_mesh *meshes, size_t count, wf_mesh *whole) {
    bool converts = units_disagree(meshes, count), all_y_up = true;
    size_t vertices = 0, corners = 0;
    for (size_t i = 0; i < count; i++) {
        all_y_up &= meshes[i].y_up;
        vertices += meshes[i].vertices.count;
        corners += meshes[i].corners.count;
    }
    *whole = (wf_mesh){.source = WF_SOURCE_FILE,
                       .y_up = converts ? all_y_up : meshes[0].y_up,
                       .millimetres = converts ? 1 : meshes[0].millimetres};
    if (!WF_RESERVE(context, &whole->vertices, vertices) ||
        !WF_RESERVE(context, &whole->corners, corners))
        return false;
    for (wf_mesh *mesh = meshes; mesh < meshes + count; mesh++)
        if ((converts && mesh->millimetres > 0 &&
             !convert(context, mesh, mesh->millimetres, mesh->y_up && !all_y_up)) ||
            !append_mesh(context, whole, mesh))
            return false;
    return !whole->brep.primitive_of.count || pad_brep(context, whole);
}

/* The library's side of STEP and IGES: checks the converter's bodies, and places them. */
#include "core/read/convert/answer.h"
#include "core/read/convert/child.h"
#include "core/read/transform.h"

#define REMEDY                                                                                     \
    "get the CAD add-on: `make deps cad run`, the wireframe-cad package, or the Dockerfile's "     \
    "`cad` target"

// NOLINTNEXTLINE(readability-redundant-casting): gcc warns of comparing two enums
static_assert((int)WF_WIRE_TORUS == (int)WF_TORUS, "the protocol has every wf_geometry");

typedef struct {
    const wf_wire_body *counts;
    const wf_vec3 *vertices;
    const wf_wire_face *faces;
    const uint32_t *corners, *edges[WF_WIRE_EDGE_KINDS];
    uint32_t first_part;
} body;

typedef struct {
    const wf_wire_instance *head;
    wf_text name;
    size_t first_face, end_face; /* once it is placed */
} instance;

typedef struct {
    const wf_wire_subassembly *head;
    wf_text name;
} subassembly;

typedef struct {
    WF_LIST(body) bodies;
    WF_LIST(instance) instances;
    WF_LIST(subassembly) subassemblies;
} assembly;

/* It is empty if none of its faces has an area. */
static bool take_body(wf_bytes *rest, body *each) {
    const wf_wire_body *counts = wf_answer_take(rest, 1, sizeof *counts);
    if (!counts)
        return false;
    *each = (body){.counts = counts, .first_part = WF_NONE};
    each->vertices = wf_answer_take(rest, counts->vertex_count, sizeof(wf_vec3));
    each->faces = wf_answer_take(rest, counts->face_count, sizeof(wf_wire_face));
    each->corners =
        wf_answer_take_indices(rest, 3 * (size_t)counts->triangle_count, counts->vertex_count);
    bool sound = each->vertices && each->faces && each->corners;
    for (size_t kind = 0; kind < WF_WIRE_EDGE_KINDS; kind++) {
        each->edges[kind] = wf_answer_take_indices(rest, 2 * (size_t)counts->edge_counts[kind],
                                                   counts->vertex_count);
        sound = sound && each->edges[kind];
    }
    size_t triangles = 0;
    for (size_t i = 0; sound && i < counts->face_count; i++) {
        triangles += each->faces[i].triangle_count;
        sound = each->faces[i].triangle_count > 0 && each->faces[i].geometry <= WF_WIRE_TORUS;
    }
    return sound && triangles == counts->triangle_count;
}

static bool take_instance(wf_bytes *rest, size_t body_count, instance *each) {
    const wf_wire_instance *head = wf_answer_take(rest, 1, sizeof *head);
    if (!head || head->body >= body_count)
        return false;
    *each = (instance){head, .name = {wf_answer_take(rest, head->name_size, 1), head->name_size}};
    return each->name.data;
}

static bool take_subassembly(wf_bytes *rest, size_t instance_count, subassembly *each) {
    const wf_wire_subassembly *head = wf_answer_take(rest, 1, sizeof *head);
    if (!head || head->first_instance >= head->end_instance || head->end_instance > instance_count)
        return false;
    *each = (subassembly){head, {wf_answer_take(rest, head->name_size, 1), head->name_size}};
    return each->name.data;
}

static bool take_assembly(wf_context *context, wf_bytes rest, assembly *model) {
    const wf_wire_model *head = wf_answer_take(&rest, 1, sizeof *head);
    if (!head || head->instance_count == 0)
        return wf_fail_garbled(context, "CAD");
    for (body each; model->bodies.count < head->body_count;)
        if (!(take_body(&rest, &each) || wf_fail_garbled(context, "CAD")) ||
            !WF_PUSH(context, &model->bodies, each) ||
            !wf_poll(context, 1 + each.counts->triangle_count))
            return false;
    for (instance each; model->instances.count < head->instance_count;)
        if (!(take_instance(&rest, head->body_count, &each) || wf_fail_garbled(context, "CAD")) ||
            !WF_PUSH(context, &model->instances, each) || !wf_poll(context, 1))
            return false;
    for (subassembly each; model->subassemblies.count < head->subassembly_count;)
        if (!(take_subassembly(&rest, head->instance_count, &each) ||
              wf_fail_garbled(context, "CAD")) ||
            !WF_PUSH(context, &model->subassemblies, each) || !wf_poll(context, 1))
            return false;
    return rest.size == 0 || wf_fail_garbled(context, "CAD");
}

static bool make_room(wf_context *context, const assembly *model, wf_mesh *mesh) {
    size_t vertices = 0, triangles = 0, edges = 0;
    for (size_t i = 0; i < model->instances.count; i++) {
        const wf_wire_body *counts =
            model->bodies.items[model->instances.items[i].head->body].counts;
        vertices += counts->vertex_count;
        triangles += counts->triangle_count;
        for (size_t kind = 0; kind < WF_WIRE_EDGE_KINDS; kind++)
            edges += counts->edge_counts[kind];
        if (!wf_mesh_check_size(context, vertices, triangles, edges))
            return false;
    }
    return WF_RESERVE(context, &mesh->vertices, vertices) &&
           WF_RESERVE(context, &mesh->corners, 3 * triangles) &&
           WF_RESERVE(context, &mesh->brep.primitive_of, triangles);
}

/* A surface whose numbers make no sense is merely of no known kind. */
static wf_primitive placed_primitive(const wf_wire_face *face, const wf_transform *by) {
    double scale = wf_length(by->x);
    wf_vec3 origin = {face->origin[0], face->origin[1], face->origin[2]};
    wf_vec3 axis = {face->axis[0], face->axis[1], face->axis[2]};
    wf_primitive placed = {.geometry = (wf_geometry)face->geometry,
                           .origin = wf_transform_point(by, origin),
                           .axis = wf_unit(wf_transform_vector(by, axis)),
                           .radius = face->radius * scale,
                           .slope = face->slope,
                           .tube = face->tube * scale};
    bool sound = wf_is_point(placed.origin) && fabs(wf_length(placed.axis) - 1) < 0.5 &&
                 wf_is_point((wf_vec3){placed.radius, placed.slope, placed.tube}) &&
                 placed.radius >= 0 && placed.tube >= 0;
    return sound ? placed : (wf_primitive){.geometry = WF_FREE_FORM};
}

static wf_rgba colour_of(wf_wire_colour first, wf_wire_colour otherwise) {
    wf_wire_colour colour = first.alpha ? first : otherwise;
    return (wf_rgba){colour.red, colour.green, colour.blue, colour.alpha};
}

/* `first` is the number that the body's first vertex will have. */
static bool place_faces(wf_context *context, const body *source, const wf_wire_instance *head,
                        uint32_t first, wf_mesh *mesh) {
    wf_transform by = wf_transform_of_columns(head->columns, 3);
    size_t mirrors = wf_transform_mirrors(&by);
    wf_brep *brep = &mesh->brep;
    const uint32_t *corners = source->corners;
    for (size_t i = 0; i < source->counts->face_count; i++) {
        const wf_wire_face *face = &source->faces[i];
        wf_run run = wf_mesh_next_run(mesh, colour_of(head->colour, face->colour));
        if (!wf_parts_add_run(context, &mesh->parts, run) ||
            !WF_PUSH(context, &brep->primitives, placed_primitive(face, &by)) ||
            !wf_poll(context, face->triangle_count))
            return false;
        for (size_t k = 0; k < face->triangle_count; k++, corners += 3) {
            uint32_t *triangle = mesh->corners.items + mesh->corners.count;
            triangle[0] = first + corners[0];
            triangle[1] = first + corners[1 + mirrors];
            triangle[2] = first + corners[2 - mirrors];
            mesh->corners.count += 3;
            brep->primitive_of.items[brep->primitive_of.count++] =
                (uint32_t)brep->primitives.count - 1;
        }
    }
    return true;
}

static bool place_edges(wf_context *context, const body *source, uint32_t first, wf_mesh *mesh) {
    wf_indices *lists[] = {[WF_WIRE_SHARP] = &mesh->brep.sharp,
                           [WF_WIRE_TANGENT] = &mesh->brep.tangent,
                           [WF_WIRE_LOOSE] = &mesh->edges};
    for (size_t kind = 0; kind < WF_WIRE_EDGE_KINDS; kind++) {
        size_t count = 2 * (size_t)source->counts->edge_counts[kind];
        if (!WF_RESERVE(context, lists[kind], count))
            return false;
        for (size_t i = 0; i < count; i++)
            lists[kind]->items[lists[kind]->count++] = first + source->edges[kind][i];
    }
    return true;
}

static bool place_vertices(wf_context *context, const body *source, const instance *each,
                           wf_mesh *mesh) {
    wf_transform by = wf_transform_of_columns(each->head->columns, 3);
    for (size_t i = 0; i < source->counts->vertex_count; i++) {
        wf_vec3 point = wf_transform_point(&by, source->vertices[i]);
        if (!wf_is_point(point))
            return wf_fail(
                context, WF_ERROR_MESH,
                "part '%s' has a vertex whose coordinates are infinite, NaN or too large",
                wf_excerpt(each->name).text);
        mesh->vertices.items[mesh->vertices.count++] = point;
    }
    return wf_poll(context, source->counts->vertex_count);
}

static bool place(wf_context *context, body *source, const instance *each, wf_mesh *mesh) {
    uint32_t first = (uint32_t)mesh->vertices.count, original = source->first_part;
    if (original == WF_NONE)
        source->first_part = (uint32_t)mesh->parts.list.count;
    wf_text name;
    wf_rgba colour = colour_of(each->head->colour, (wf_wire_colour){});
    return wf_part_name(context, each->name, &name) &&
           wf_parts_add(context, &mesh->parts, name, original) &&
           wf_parts_add_run(context, &mesh->parts, wf_mesh_next_run(mesh, colour)) &&
           place_faces(context, source, each->head, first, mesh) &&
           place_edges(context, source, first, mesh) && place_vertices(context, source, each, mesh);
}

static bool add_subassemblies(wf_context *context, const assembly *model, wf_parts *parts) {
    const instance *instances = model->instances.items;
    for (size_t i = 0; i < model->subassemblies.count; i++) {
        subassembly each = model->subassemblies.items[i];
        if (!wf_part_name(context, each.name, &each.name) ||
            !wf_parts_add_subassembly(context, parts, each.name,
                                      instances[each.head->first_instance].first_face,
                                      instances[each.head->end_instance - 1].end_face))
            return false;
    }
    return true;
}

bool wf_read_cad_answer(wf_context *context, wf_bytes answer, wf_mesh *mesh) {
    assembly model = {};
    if (!take_assembly(context, answer, &model) || !make_room(context, &model, mesh))
        return false;
    mesh->source = WF_SOURCE_FILE;
    mesh->millimetres = 1;
    for (size_t i = 0; i < model.instances.count; i++) {
        instance *each = &model.instances.items[i];
        each->first_face = wf_mesh_face_count(mesh);
        if (!place(context, &model.bodies.items[each->head->body], each, mesh))
            return false;
        each->end_face = wf_mesh_face_count(mesh);
    }
    if (!add_subassemblies(context, &model, &mesh->parts))
        return false;
    WF_LIST_FREE(context, &model.subassemblies);
    WF_LIST_FREE(context, &model.bodies);
    WF_LIST_FREE(context, &model.instances);
    return true;
}

static bool read_with(wf_context *context, wf_converter converter, wf_text input, wf_mesh *mesh) {
    wf_bytes answer = wf_convert(context, &converter, input);
    bool read = answer.data && wf_read_cad_answer(context, answer, mesh);
    wf_free(context, answer.data);
    return read;
}

bool wf_read_step(wf_context *context, wf_text input, wf_mesh *mesh) {
    return read_with(context, (wf_converter){"wireframe-step", "STEP", REMEDY}, input, mesh);
}

bool wf_read_iges(wf_context *context, wf_text input, wf_mesh *mesh) {
    return read_with(context, (wf_converter){"wireframe-iges", "IGES", REMEDY}, input, mesh);
}

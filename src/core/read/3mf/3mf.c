/* 3MF: a zip of XML model files, whose objects may contain those of other files. */
#include "core/read/3mf/lattice.h"
#include "core/read/3mf/slicer.h"
#include "core/read/formats.h"
#include "core/read/text/lines.h"

/* The assembly has two nodes for each object: first its solids, and then its negative volumes. A
 * component that is negative as a whole links the second kind of node to the first. The last node
 * is empty, and stands for whatever is left out. */
typedef struct {
    wf_context *context;
    wf_3mf_package package;
    wf_assembly assembly;
    bool scaled; /* whether any object is placed at another size */
} reading;

static bool link_references(reading *self, const wf_3mf_references *references, bool ghosts,
                            wf_links *links) {
    size_t objects = self->package.objects.count;
    for (size_t i = 0; i < references->count; i++) {
        const wf_3mf_reference *reference = &references->items[i];
        const wf_3mf_object *found = wf_3mf_find_object(&self->package, reference->key);
        if (!found)
            return wf_3mf_refuse_object(self->context, reference->key,
                                        "is used but does not exist");
        wf_link link = {2 * objects, reference->transform, reference->name};
        size_t index = (size_t)(found - self->package.objects.items);
        if (found->role == WF_3MF_SOLID && reference->role == WF_3MF_SOLID)
            link.node = index + (ghosts ? objects : 0);
        else if (reference->role == WF_3MF_NEGATIVE && ghosts)
            link.node = index;
        if (!WF_PUSH(self->context, links, link) || !wf_poll(self->context, 1))
            return false;
    }
    return true;
}

static bool add_nodes(reading *self, bool ghosts) {
    const wf_3mf_package *package = &self->package;
    for (size_t i = 0; i < package->objects.count; i++) {
        const wf_3mf_object *object = &package->objects.items[i];
        const wf_3mf_shape *shape = ghosts ? &object->ghost : &object->shape;
        wf_amount own = {(double)shape->vertices.count, (double)shape->corners.count / 3,
                         (double)shape->beams.count / 2};
        wf_assembly_node node = {own, self->assembly.links.count + object->first_component,
                                 object->components, object->key.id, object->name};
        if (!WF_PUSH(self->context, &self->assembly.nodes, node))
            return false;
    }
    return link_references(self, &package->components, ghosts, &self->assembly.links);
}

static bool assemble(reading *self, bool ghosts, wf_mesh *mesh) {
    *mesh = (wf_mesh){.source = WF_SOURCE_FILE, .millimetres = self->package.millimetres};
    for (size_t i = 0; i < self->package.objects.count; i++)
        self->package.objects.items[i].first_part = WF_NONE;
    return add_nodes(self, false) && add_nodes(self, true) &&
           WF_PUSH(self->context, &self->assembly.nodes, (wf_assembly_node){}) &&
           link_references(self, &self->package.build, ghosts, &self->assembly.roots) &&
           wf_assembly_expand(self->context, &self->assembly, mesh);
}

static bool add_ghosts(reading *self, wf_mesh *mesh) {
    wf_mesh ghosts;
    if (!assemble(self, true, &ghosts))
        return false;
    if (!ghosts.corners.count)
        return true;
    mesh->ghosts = WF_NEW(self->context, wf_mesh, 1);
    if (mesh->ghosts)
        *mesh->ghosts = ghosts;
    return mesh->ghosts && wf_mesh_finish_parts(self->context, mesh->ghosts, (wf_text){});
}

static bool add_part(const reading *self, wf_3mf_object *object, const wf_3mf_shape *shape,
                     wf_text name, wf_mesh *mesh) {
    if (object->first_part == WF_NONE)
        object->first_part = (uint32_t)mesh->parts.list.count;
    if (!wf_parts_add(self->context, &mesh->parts, name, object->first_part))
        return false;
    const wf_run start =
        wf_mesh_next_run(mesh, wf_3mf_colour(&self->package, object, object->property));
    if (!wf_parts_add_run(self->context, &mesh->parts, start))
        return false;
    for (size_t i = 0; i < shape->paints.count; i++) {
        wf_3mf_paint paint = shape->paints.items[i];
        /* The beams stay in the first run, with the object's own colour. */
        wf_run run = {start.first_face + paint.first_triangle,
                      start.first_edge + (uint32_t)shape->beams.count / 2, start.part,
                      wf_3mf_colour(&self->package, object, paint.property)};
        if (!wf_parts_add_run(self->context, &mesh->parts, run) || !wf_poll(self->context, 1))
            return false;
    }
    return true;
}

static bool add_object(void *reader, const wf_link *placed, wf_mesh *mesh) {
    reading *self = reader;
    wf_context *context = self->context;
    size_t objects = self->package.objects.count;
    wf_3mf_object *object = &self->package.objects.items[placed->node % objects];
    const wf_3mf_shape *shape = placed->node < objects ? &object->shape : &object->ghost;
    self->scaled |= wf_transform_scales(&placed->transform);
    const wf_mesh before = *mesh;
    return add_part(self, object, shape, placed->name, mesh) &&
           WF_APPEND(context, &mesh->vertices, shape->vertices.items, shape->vertices.count) &&
           WF_APPEND(context, &mesh->corners, shape->corners.items, shape->corners.count) &&
           WF_APPEND(context, &mesh->edges, shape->beams.items, shape->beams.count) &&
           wf_assembly_place(context, &self->assembly, placed->node, &placed->transform, &before,
                             mesh);
}

bool wf_read_3mf(wf_context *context, wf_zip *zip, wf_mesh *mesh) {
    reading self = {.context = context,
                    .assembly = {.noun = "object", .add_node = add_object, .reader = &self}};

    bool read = wf_3mf_read_package(context, zip, &self.package) &&
                wf_3mf_read_slicer_settings(context, &self.package) &&
                wf_3mf_clip_lattices(context, &self.package) && assemble(&self, false, mesh) &&
                (!self.package.build.count || add_ghosts(&self, mesh));
    if (!self.scaled)
        wf_note_fineness(mesh, self.package.fineness);
    wf_3mf_free_package(context, &self.package);
    return read;
}

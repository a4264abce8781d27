/* 3MF: a zip of XML model files, whose objects may contain those of other files. */
#include "core/read/3mf/slicer.h"
#include "core/read/formats.h"

typedef struct {
    wf_context *context;
    wf_3mf_package package;
    wf_assembly assembly; /* a node for each object */
} reading;

static bool link_references(reading *self, const wf_3mf_references *references, wf_links *links) {
    for (size_t i = 0; i < references->count; i++) {
        const wf_3mf_reference *reference = &references->items[i];
        const wf_3mf_object *found = wf_3mf_find_object(&self->package, reference->key);
        if (!found)
            return wf_3mf_refuse_object(self->context, reference->key,
                                        "is used but does not exist");
        wf_link link = {(size_t)(found - self->package.objects.items), reference->transform,
                        reference->name};
        if (!WF_PUSH(self->context, links, link) || !wf_poll(self->context, 1))
            return false;
    }
    return true;
}

static bool assemble(reading *self) {
    const wf_3mf_package *package = &self->package;
    for (size_t i = 0; i < package->objects.count; i++) {
        const wf_3mf_object *object = &package->objects.items[i];
        const wf_3mf_shape *shape = &object->shape;
        wf_amount own = {(double)shape->vertices.count, (double)shape->corners.count / 3,
                         (double)shape->beams.count / 2};
        wf_assembly_node node = {own, object->first_component, object->components, object->key.id,
                                 object->name};
        if (!WF_PUSH(self->context, &self->assembly.nodes, node))
            return false;
    }
    return link_references(self, &package->components, &self->assembly.links) &&
           link_references(self, &package->build, &self->assembly.roots);
}

static bool add_part(const reading *self, wf_3mf_object *object, wf_text name, wf_mesh *mesh) {
    if (object->first_part == WF_NONE)
        object->first_part = (uint32_t)mesh->parts.list.count;
    if (!wf_parts_add(self->context, &mesh->parts, name, object->first_part))
        return false;
    const wf_run start =
        wf_mesh_next_run(mesh, wf_3mf_colour(&self->package, object, object->property));
    if (!wf_parts_add_run(self->context, &mesh->parts, start))
        return false;
    for (size_t i = 0; i < object->shape.paints.count; i++) {
        wf_3mf_paint paint = object->shape.paints.items[i];
        /* The beams stay in the first run, with the object's own colour. */
        wf_run run = {start.first_face + paint.first_triangle,
                      start.first_edge + (uint32_t)object->shape.beams.count / 2, start.part,
                      wf_3mf_colour(&self->package, object, paint.property)};
        if (!wf_parts_add_run(self->context, &mesh->parts, run) || !wf_poll(self->context, 1))
            return false;
    }
    return true;
}

static bool add_object(void *reader, const wf_link *placed, wf_mesh *mesh) {
    const reading *self = reader;
    wf_context *context = self->context;
    wf_3mf_object *object = &self->package.objects.items[placed->node];
    const wf_3mf_shape *shape = &object->shape;
    const wf_mesh before = *mesh;
    return add_part(self, object, placed->name, mesh) &&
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
                wf_3mf_read_slicer_settings(context, &self.package);

    *mesh = (wf_mesh){.source = WF_SOURCE_FILE, .millimetres = self.package.millimetres};
    read = read && assemble(&self) && wf_assembly_expand(context, &self.assembly, mesh);
    wf_3mf_free_package(context, &self.package);
    return read;
}

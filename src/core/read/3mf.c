/* 3MF: a zip of XML model parts, whose objects may use those of other parts. */
#include "core/read/3mf_model.h"
#include "core/read/read.h"
#include "core/read/xml.h"

#include <stdlib.h>

typedef struct {
    wf_context *context;
    wf_3mf_package package;
    wf_assembly assembly; /* a part for each object */
} reading;

static bool note_relationship(wf_xml *xml, void *user, wf_xml_name name, size_t depth) {
    (void)depth;
    wf_3mf_package *package = user;
    const char *type = wf_xml_attribute(xml, "", "Type");
    const char *target = wf_xml_attribute(xml, "", "Target");
    const char *kind = type ? strrchr(type, '/') : NULL;
    if (!package->root && strcmp(name.local, "Relationship") == 0 && target && kind &&
        wf_text_is(wf_text_of(kind), "/3dmodel"))
        package->root = wf_zip_find(&package->zip, wf_text_of(target));
    return true;
}

static bool find_root(wf_context *context, wf_3mf_package *package) {
    static const wf_xml_handlers handlers = {.open = note_relationship};
    const wf_zip_entry *relationships = wf_zip_find(&package->zip, wf_text_of("_rels/.rels"));
    wf_bytes document;
    if (relationships &&
        (!wf_zip_extract(&package->zip, relationships, &document) ||
         !wf_xml_parse(context, relationships->name, document, &handlers, package)))
        return false;
    if (!package->root)
        package->root = wf_zip_find(&package->zip, wf_text_of("3D/3dmodel.model"));
    return package->root ||
           wf_fail(context, WF_ERROR_FORMAT,
                   "this is a zip archive but no 3MF package, as it has no 3D model part; unpack "
                   "it and send the model file itself");
}

/* The list may grow meanwhile, as each part brings components of its own. */
static bool read_parts_of(reading *self, const wf_3mf_references *references, bool *read) {
    for (size_t i = 0; i < references->count; i++) {
        const wf_zip_entry *part = references->items[i].key.part;
        bool *done = &read[part - self->package.zip.entries.items];
        if (!*done && !wf_3mf_read_model(self->context, &self->package, part))
            return false;
        *done = true;
    }
    return true;
}

static bool read_parts(reading *self) {
    wf_3mf_package *package = &self->package;
    bool *read = WF_NEW_ZEROED(self->context, bool, package->zip.entries.count);
    if (!read || !wf_3mf_read_model(self->context, package, package->root))
        return false;
    read[package->root - package->zip.entries.items] = true;
    return read_parts_of(self, &package->build, read) &&
           read_parts_of(self, &package->components, read);
}

/* An object begins with its key. */
static int compare_keys(const void *left, const void *right) {
    const wf_3mf_key *a = left, *b = right;
    return a->part != b->part ? (a->part > b->part) - (a->part < b->part)
                              : (a->id > b->id) - (a->id < b->id);
}

static bool refuse_object(const reading *self, wf_3mf_key key, const char *cause) {
    return wf_fail(self->context, WF_ERROR_MESH, "%s: object %u %s",
                   wf_excerpt(key.part->name).text, key.id, cause);
}

static bool link_references(reading *self, const wf_3mf_references *references, wf_links *links) {
    const wf_3mf_object *objects = self->package.objects.items;
    for (size_t i = 0; i < references->count; i++) {
        const wf_3mf_reference *reference = &references->items[i];
        const wf_3mf_object *found = bsearch(&reference->key, objects, self->package.objects.count,
                                             sizeof *objects, compare_keys);
        if (!found)
            return refuse_object(self, reference->key, "is used but does not exist");
        wf_link link = {(size_t)(found - objects), reference->transform};
        if (!WF_PUSH(self->context, links, link) || !wf_poll(self->context, 1))
            return false;
    }
    return true;
}

static bool assemble(reading *self) {
    wf_3mf_package *package = &self->package;
    wf_3mf_object *objects = package->objects.items;
    if (!package->objects.count)
        return wf_fail(self->context, WF_ERROR_MESH, "the 3MF has no objects, so no triangles");
    qsort(objects, package->objects.count, sizeof *objects, compare_keys);
    for (size_t i = 0; i < package->objects.count; i++) {
        const wf_3mf_object *object = &objects[i];
        if (i && compare_keys(object, object - 1) == 0)
            return refuse_object(self, object->key, "is defined twice");
        wf_amount own = {(double)object->vertices, (double)object->corners / 3,
                         (double)object->ends / 2};
        wf_assembly_node part = {own, object->first_component, object->components, object->key.id};
        if (!WF_PUSH(self->context, &self->assembly.parts, part))
            return false;
    }
    return link_references(self, &package->components, &self->assembly.links) &&
           link_references(self, &package->build, &self->assembly.roots);
}

static bool add_object(void *reader, size_t index, const wf_transform *transform, wf_mesh *mesh) {
    const reading *self = reader;
    wf_context *context = self->context;
    const wf_3mf_object *object = &self->package.objects.items[index];
    const wf_mesh *shapes = &self->package.shapes, before = *mesh;
    return WF_APPEND(context, &mesh->vertices, shapes->vertices.items + object->first_vertex,
                     object->vertices) &&
           (!object->corners ||
            WF_APPEND(context, &mesh->corners, shapes->corners.items + object->first_corner,
                      object->corners)) &&
           (!object->ends || WF_APPEND(context, &mesh->edges,
                                       shapes->edges.items + object->first_end, object->ends)) &&
           wf_assembly_place(context, &self->assembly, index, transform, &before, mesh);
}

static void free_package(wf_context *context, wf_3mf_package *package) {
    WF_LIST_FREE(context, &package->shapes.vertices);
    WF_LIST_FREE(context, &package->shapes.corners);
    WF_LIST_FREE(context, &package->shapes.edges);
    WF_LIST_FREE(context, &package->objects);
    WF_LIST_FREE(context, &package->components);
    WF_LIST_FREE(context, &package->build);
}

bool wf_read_3mf(wf_context *context, wf_text input, wf_mesh *mesh) {
    reading self = {.context = context,
                    .assembly = {.noun = "object", .add_part = add_object, .reader = &self}};
    if (!wf_zip_open(context, input, &self.package.zip))
        return false;
    bool read = find_root(context, &self.package) && read_parts(&self);
    wf_zip_close(&self.package.zip);
    *mesh = (wf_mesh){.source = WF_SOURCE_FILE, .millimetres = self.package.shapes.millimetres};
    read = read && assemble(&self) && wf_assembly_expand(context, &self.assembly, mesh);
    free_package(context, &self.package);
    return read;
}

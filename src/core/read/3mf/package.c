#include "core/read/3mf/package.h"

#include "core/read/3mf/model.h"
#include "core/read/3mf/xml.h"
#include "core/read/formats.h"

#include <stdlib.h>

#define RELATIONSHIPS "_rels/.rels"
#define USUAL_ROOT "3D/3dmodel.model"

bool wf_is_3mf(const wf_zip *zip) {
    return wf_zip_find(zip, wf_text_of(RELATIONSHIPS)) || wf_zip_find(zip, wf_text_of(USUAL_ROOT));
}

static bool note_relationship(wf_xml *xml, void *user, wf_xml_name name, size_t) {
    wf_3mf_package *package = user;
    const char *type = wf_xml_attribute(xml, "", "Type");
    const char *target = wf_xml_attribute(xml, "", "Target");
    const char *kind = type ? strrchr(type, '/') : nullptr;
    if (!package->root && strcmp(name.local, "Relationship") == 0 && target && kind &&
        wf_text_is(wf_text_of(kind), "/3dmodel"))
        package->root = wf_zip_find(package->zip, wf_text_of(target));
    return true;
}

static bool find_root(wf_context *context, wf_3mf_package *package) {
    static const wf_xml_handlers handlers = {.open = note_relationship};
    const wf_zip_entry *relationships = wf_zip_find(package->zip, wf_text_of(RELATIONSHIPS));
    wf_bytes document;
    if (relationships &&
        (!wf_zip_extract(package->zip, relationships, &document) ||
         !wf_xml_parse(context, relationships->name, document, &handlers, package)))
        return false;
    if (!package->root)
        package->root = wf_zip_find(package->zip, wf_text_of(USUAL_ROOT));
    return package->root ||
           wf_fail(context, WF_ERROR_FORMAT,
                   "this is a zip archive but no 3MF package, as it has no 3D model file");
}

/* The list may grow meanwhile, as each file brings components of its own. */
static bool read_files_of(wf_context *context, wf_3mf_package *package,
                          const wf_3mf_references *references, bool *read) {
    for (size_t i = 0; i < references->count; i++) {
        const wf_zip_entry *file = references->items[i].key.file;
        bool *done = &read[file - package->zip->entries.items];
        if (!*done && !wf_3mf_read_model(context, package, file))
            return false;
        *done = true;
    }
    return true;
}

static bool read_files(wf_context *context, wf_3mf_package *package) {
    bool *read = WF_NEW_ZEROED(context, bool, package->zip->entries.count);
    if (!read || !wf_3mf_read_model(context, package, package->root))
        return false;
    read[package->root - package->zip->entries.items] = true;
    return read_files_of(context, package, &package->build, read) &&
           read_files_of(context, package, &package->components, read);
}

static int compare_keys(const void *left, const void *right) {
    const wf_3mf_key *a = left, *b = right;
    return a->file != b->file ? (a->file > b->file) - (a->file < b->file)
                              : (a->id > b->id) - (a->id < b->id);
}

bool wf_3mf_refuse_object(wf_context *context, wf_3mf_key key, const char *cause) {
    return wf_fail(context, WF_ERROR_MESH, "%s: object %u %s", wf_excerpt(key.file->name).text,
                   key.id, cause);
}

bool wf_3mf_read_package(wf_context *context, wf_zip *zip, wf_3mf_package *package) {
    package->zip = zip;
    if (!find_root(context, package) || !read_files(context, package))
        return false;
    if (!package->objects.count)
        return wf_fail(context, WF_ERROR_MESH, "the 3MF has no objects, so no triangles");
    if (package->palettes.count)
        qsort(package->palettes.items, package->palettes.count, sizeof(wf_3mf_palette),
              compare_keys);
    wf_3mf_object *objects = package->objects.items;
    qsort(objects, package->objects.count, sizeof *objects, compare_keys);
    for (size_t i = 1; i < package->objects.count; i++)
        if (compare_keys(&objects[i], &objects[i - 1]) == 0)
            return wf_3mf_refuse_object(context, objects[i].key, "is defined twice");
    return true;
}

void wf_3mf_free_shape(wf_context *context, wf_3mf_shape *shape) {
    WF_LIST_FREE(context, &shape->vertices);
    WF_LIST_FREE(context, &shape->corners);
    WF_LIST_FREE(context, &shape->beams);
    WF_LIST_FREE(context, &shape->paints);
}

void wf_3mf_free_package(wf_context *context, wf_3mf_package *package) {
    for (size_t i = 0; i < package->objects.count; i++) {
        wf_3mf_free_shape(context, &package->objects.items[i].shape);
        wf_3mf_free_shape(context, &package->objects.items[i].ghost);
    }
    WF_LIST_FREE(context, &package->objects);
    WF_LIST_FREE(context, &package->palettes);
    WF_LIST_FREE(context, &package->colours);
    WF_LIST_FREE(context, &package->components);
    WF_LIST_FREE(context, &package->build);
}

wf_3mf_object *wf_3mf_find_object(const wf_3mf_package *package, wf_3mf_key key) {
    return bsearch(&key, package->objects.items, package->objects.count, sizeof(wf_3mf_object),
                   compare_keys);
}

static wf_rgba look_up(const wf_3mf_package *package, wf_3mf_key key, uint32_t index) {
    const wf_3mf_palette *palette =
        package->palettes.count ? bsearch(&key, package->palettes.items, package->palettes.count,
                                          sizeof *palette, compare_keys)
                                : nullptr;
    return palette && index < palette->count ? package->colours.items[palette->first + index]
                                             : (wf_rgba){};
}

wf_rgba wf_3mf_colour(const wf_3mf_package *package, const wf_3mf_object *object,
                      wf_3mf_property property) {
    if (property.index == WF_NONE)
        property = object->property;
    uint32_t palette = property.palette == WF_NONE ? object->property.palette : property.palette;
    return look_up(package, (wf_3mf_key){object->key.file, palette},
                   property.index == WF_NONE ? 0 : property.index);
}

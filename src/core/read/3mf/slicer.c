/* Both families of slicers list the root model's objects, and within each its volumes.
 *
 *   PrusaSlicer         <object id><volume firstid lastid>: a range of the object's triangles
 *   Bambu Studio, Orca  <object id><part id>: the component that refers to that id
 *
 * Either may hold <metadata key value>. */
#include "core/read/3mf/slicer.h"

#include "core/read/3mf/xml.h"

typedef struct {
    wf_context *context;
    wf_3mf_package *package;
    wf_3mf_object *object;       /* the one being described, or NULL */
    wf_3mf_reference *component; /* likewise */
    size_t volumes;              /* of the object, so far */
} settings_reader;

/* Volumes come in the order of the components, and two components may refer to one id. */
static wf_3mf_reference *find_component(const settings_reader *reader, uint32_t id) {
    const wf_3mf_object *object = reader->object;
    for (size_t i = 0; i < object->components && wf_poll(reader->context, 1); i++) {
        size_t index = object->first_component + (reader->volumes + i) % object->components;
        if (reader->package->components.items[index].key.id == id)
            return &reader->package->components.items[index];
    }
    return NULL;
}

static bool read_metadata(const wf_xml *xml, settings_reader *reader, bool of_volume) {
    const char *key = wf_xml_attribute(xml, "", "key"), *value = wf_xml_attribute(xml, "", "value");
    if (!key || !value || strcmp(key, "name") != 0)
        return true;
    if (!of_volume)
        return wf_part_name(reader->context, wf_text_of(value), &reader->object->name);
    return !reader->component ||
           wf_part_name(reader->context, wf_text_of(value), &reader->component->name);
}

static bool open_element(wf_xml *xml, void *user, wf_xml_name name, size_t depth) {
    settings_reader *reader = user;
    if (depth == 1) {
        wf_3mf_key key = {reader->package->root, wf_xml_index(xml, "id")};
        reader->object =
            strcmp(name.local, "object") == 0 ? wf_3mf_find_object(reader->package, key) : NULL;
        reader->volumes = 0;
    }
    if (depth < 2 || depth > 3 || !reader->object)
        return true;
    if (depth == 2)
        reader->component = NULL;
    if (strcmp(name.local, "metadata") == 0)
        return read_metadata(xml, reader, depth == 3);
    if (depth == 2 && strcmp(name.local, "part") == 0) {
        reader->component = find_component(reader, wf_xml_index(xml, "id"));
        reader->volumes++;
    }
    return !wf_failed(reader->context);
}

/* A slicer shows an object of one volume under the object's name alone. */
static void name_lone_components(wf_3mf_package *package) {
    for (size_t i = 0; i < package->objects.count; i++) {
        const wf_3mf_object *object = &package->objects.items[i];
        wf_3mf_reference *lone =
            object->components == 1 ? &package->components.items[object->first_component] : NULL;
        if (lone && lone->name.size && object->name.size)
            lone->name = object->name;
    }
}

bool wf_3mf_read_slicer_settings(wf_context *context, wf_3mf_package *package) {
    static const char *const names[] = {"Metadata/Slic3r_PE_model.config",
                                        "Metadata/model_settings.config"};
    static const wf_xml_handlers handlers = {.open = open_element};
    for (size_t i = 0; i < WF_COUNT_OF(names); i++) {
        const wf_zip_entry *file = wf_zip_find(package->zip, wf_text_of(names[i]));
        settings_reader reader = {.context = context, .package = package};
        wf_bytes document;
        if (!file)
            continue;
        if (!wf_zip_extract(package->zip, file, &document) ||
            !wf_xml_parse(context, file->name, document, &handlers, &reader))
            return false;
        wf_free(context, document.data);
    }
    name_lone_components(package);
    return true;
}

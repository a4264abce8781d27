/* Both families of slicers list the root model's objects, and within each its volumes.
 *
 *   PrusaSlicer         <object id><volume firstid lastid>: a range of the object's triangles
 *   Bambu Studio, Orca  <object id><part id>: the component that refers to that id
 *
 * Either may hold <metadata key value>. Cura keeps its settings in the model file instead. */
#include "core/read/3mf/slicer.h"

#include "core/read/3mf/xml.h"

typedef struct {
    uint32_t first, last; /* triangles */
    wf_3mf_role role;
} range;

typedef struct {
    wf_context *context;
    wf_3mf_package *package;
    wf_3mf_object *object;       /* the one being described, or null */
    wf_3mf_reference *component; /* likewise */
    size_t volumes;              /* of the object, so far */
    WF_LIST(range) ranges;       /* of the object */
    bool in_range;               /* whether the last of them is being described */
} settings_reader;

/* As each slicer's ModelVolume::type_from_string has them. Any other word means a solid. */
static wf_3mf_role role_of(const char *type) {
    static const char *const negative[] = {"negativevolume", "negative_part", nullptr};
    static const char *const settings[] = {"1",
                                           "parametermodifier",
                                           "supportblocker",
                                           "supportenforcer",
                                           "modifier_part",
                                           "support_blocker",
                                           "support_enforcer",
                                           nullptr};
    wf_text word = wf_text_of(type ? type : "");
    return wf_find_word(negative, word) >= 0   ? WF_3MF_NEGATIVE
           : wf_find_word(settings, word) >= 0 ? WF_3MF_SETTING
                                               : WF_3MF_SOLID;
}

/* Cura leaves these out of its own thumbnails. */
bool wf_is_cura_role(wf_text setting) {
    static const char *const roles[] = {"anti_overhang_mesh", "infill_mesh", "cutting_mesh",
                                        "support_mesh", nullptr};
    wf_text_skip(&setting, "cura:");
    return wf_find_word(roles, setting) >= 0;
}

/* ---- Splitting an object by its ranges ---- */

/* Copies the triangles of one role, and only the vertices that they use. */
static bool extract(wf_context *context, const wf_3mf_shape *whole, const uint8_t *roles,
                    wf_3mf_role role, wf_3mf_shape *shape) {
    uint32_t *copies = wf_allocate_filled(context, whole->vertices.count, sizeof *copies, 0xFF);
    wf_3mf_property property = {WF_NONE, WF_NONE};
    if (!copies)
        return false;
    size_t beam_ends = role == WF_3MF_SOLID ? whole->beams.count : 0;
    for (size_t i = 0, paint = 0; i < whole->corners.count + beam_ends; i++) {
        bool is_corner = i < whole->corners.count;
        if (paint < whole->paints.count && whole->paints.items[paint].first_triangle == i / 3)
            property = whole->paints.items[paint++].property;
        if (is_corner && roles[i / 3] != role)
            continue;
        uint32_t vertex =
            is_corner ? whole->corners.items[i] : whole->beams.items[i - whole->corners.count];
        if (copies[vertex] == WF_NONE) {
            copies[vertex] = (uint32_t)shape->vertices.count;
            if (!WF_PUSH(context, &shape->vertices, whole->vertices.items[vertex]))
                return false;
        }
        if (!wf_3mf_paint_from(context, shape, shape->corners.count / 3, property) ||
            !WF_PUSH(context, is_corner ? &shape->corners : &shape->beams, copies[vertex]) ||
            !wf_poll(context, 1))
            return false;
    }
    wf_free(context, copies);
    return true;
}

static bool split_object(settings_reader *reader) {
    wf_context *context = reader->context;
    size_t count = reader->ranges.count;
    bool all_solid = true;
    for (size_t i = 0; i < count; i++)
        all_solid &= reader->ranges.items[i].role == WF_3MF_SOLID;
    reader->ranges.count = 0;
    if (all_solid)
        return true;
    wf_3mf_object *object = reader->object;
    wf_3mf_shape whole = object->shape;
    uint8_t *roles = WF_NEW_ZEROED(context, uint8_t, whole.corners.count / 3);
    for (const range *volume = reader->ranges.items; volume < reader->ranges.items + count;
         volume++) {
        if (volume->first > volume->last || volume->last >= whole.corners.count / 3)
            return wf_3mf_refuse_object(context, object->key,
                                        "lacks triangles that the slicer's settings count on");
        if (!roles || !wf_poll(context, (volume->last - volume->first) / 64))
            return false;
        memset(roles + volume->first, (int)volume->role, volume->last - volume->first + 1);
    }
    object->shape = (wf_3mf_shape){};
    if (!extract(context, &whole, roles, WF_3MF_SOLID, &object->shape) ||
        !extract(context, &whole, roles, WF_3MF_NEGATIVE, &object->ghost))
        return false;
    wf_3mf_free_shape(context, &whole);
    wf_free(context, roles);
    return true;
}

/* ---- Reading the settings ---- */

/* Volumes come in the order of the components, and two components may refer to one id. */
static wf_3mf_reference *find_component(const settings_reader *reader, uint32_t id) {
    const wf_3mf_object *object = reader->object;
    for (size_t i = 0; i < object->components && wf_poll(reader->context, 1); i++) {
        size_t index = object->first_component + (reader->volumes + i) % object->components;
        if (reader->package->components.items[index].key.id == id)
            return &reader->package->components.items[index];
    }
    return nullptr;
}

static bool read_metadata(const wf_xml *xml, settings_reader *reader, bool of_volume) {
    const char *key = wf_xml_attribute(xml, "", "key"), *value = wf_xml_attribute(xml, "", "value");
    if (!key || !value)
        return true;
    if (reader->in_range &&
        (strcmp(key, "volume_type") == 0 || (strcmp(key, "modifier") == 0 && *value == '1')))
        reader->ranges.items[reader->ranges.count - 1].role = role_of(value);
    if (strcmp(key, "name") != 0)
        return true;
    if (!of_volume)
        return wf_part_name(reader->context, wf_text_of(value), &reader->object->name);
    return !reader->component ||
           wf_part_name(reader->context, wf_text_of(value), &reader->component->name);
}

static bool read_volume(const wf_xml *xml, settings_reader *reader) {
    wf_3mf_role role = role_of(wf_xml_attribute(xml, "", "subtype"));
    range volume = {wf_xml_index(xml, "firstid"), wf_xml_index(xml, "lastid"), role};
    reader->in_range = volume.last != WF_NONE;
    if (reader->in_range)
        return WF_PUSH(reader->context, &reader->ranges, volume);
    reader->component = find_component(reader, wf_xml_index(xml, "id"));
    reader->volumes++;
    if (reader->component)
        reader->component->role = role;
    return !wf_failed(reader->context);
}

static bool open_element(wf_xml *xml, void *user, wf_xml_name name, size_t depth) {
    settings_reader *reader = user;
    if (depth == 1) {
        if (!split_object(reader))
            return false;
        wf_3mf_key key = {reader->package->root, wf_xml_index(xml, "id")};
        reader->object =
            strcmp(name.local, "object") == 0 ? wf_3mf_find_object(reader->package, key) : nullptr;
        reader->volumes = 0;
    }
    if (depth < 2 || depth > 3 || !reader->object)
        return true;
    if (depth == 2) {
        reader->component = nullptr;
        reader->in_range = false;
    }
    if (strcmp(name.local, "metadata") == 0)
        return read_metadata(xml, reader, depth == 3);
    bool is_volume = strcmp(name.local, "volume") == 0 || strcmp(name.local, "part") == 0;
    return depth != 2 || !is_volume || read_volume(xml, reader);
}

/* A slicer shows an object of one solid volume under the object's name alone. */
static void name_lone_components(wf_3mf_package *package) {
    for (size_t i = 0; i < package->objects.count; i++) {
        const wf_3mf_object *object = &package->objects.items[i];
        wf_3mf_reference *lone = nullptr;
        size_t solids = 0;
        for (size_t k = object->first_component; k < object->first_component + object->components;
             k++)
            if (package->components.items[k].role == WF_3MF_SOLID) {
                lone = &package->components.items[k];
                solids++;
            }
        if (solids == 1 && lone->name.size && object->name.size)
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
            !wf_xml_parse(context, file->name, document, &handlers, &reader) ||
            !split_object(&reader))
            return false;
        wf_free(context, document.data);
    }
    name_lone_components(package);
    return true;
}

#include "core/read/3mf/model.h"

#include "core/base/scan.h"
#include "core/read/3mf/bulk.h"
#include "core/read/3mf/slicer.h"
#include "core/read/3mf/xml.h"

#include <stdlib.h>

#define SCHEMAS "http://schemas.microsoft.com/3dmanufacturing/"
#define PRODUCTION SCHEMAS "production/2015/06"
#define BEAM_LATTICE SCHEMAS "beamlattice/2017/02"
#define MATERIAL SCHEMAS "material/2015/02"
#define BLANKS " \t\r\n"

/* Names without a kind of their own, and all within them, are OTHER. */
typedef enum {
    OTHER,
    DOCUMENT,
    MODEL,
    RESOURCES,
    PALETTE,
    OBJECT,
    METADATA,
    MESH,
    VERTICES,
    TRIANGLES,
    LATTICE,
    BEAMS,
    COMPONENTS,
    BUILD,
} element_kind;

/* A namespace that is declared on the root and that we cannot honour. */
typedef struct {
    wf_quote prefix, extension;
} unknown_space;

typedef struct {
    wf_context *context;
    wf_3mf_package *package;
    const wf_zip_entry *file;
    wf_xml *xml;
    wf_buffer core; /* the root's namespace, which early writers spelt in several ways */
    WF_LIST(unknown_space) unknown;
    element_kind path[WF_XML_MAX_DEPTH + 1]; /* the document, then the open elements */
    bool in_role;      /* whether the text that comes next switches one of Cura's roles */
    element_kind last; /* opened */
} model_reader;

static wf_3mf_object *current_object(const model_reader *reader) {
    return &reader->package->objects.items[reader->package->objects.count - 1];
}

static size_t vertices_so_far(const model_reader *reader) {
    return current_object(reader)->shape.vertices.count;
}

static const char *required_attribute(const model_reader *reader, const char *name) {
    const char *text = wf_xml_attribute(reader->xml, "", name);
    if (!text)
        wf_xml_error(reader->xml, "the attribute %s is missing", name);
    return text;
}

static bool parse_numbers(const model_reader *reader, const char *name, const char *text,
                          size_t count, double *numbers) {
    const char *at = text + strspn(text, BLANKS), *end = at + strlen(at);
    size_t found = 0;
    bool of_vertex = strchr("xyz", *name);
    wf_fineness *fineness = of_vertex ? &reader->package->fineness : &(wf_fineness){};
    while (found < count && wf_scan_coordinate(&at, end, &numbers[found], fineness) &&
           wf_is_coordinate(numbers[found]) && (at == end || strspn(at, BLANKS))) {
        at += strspn(at, BLANKS);
        found++;
    }
    return (found == count && at == end) ||
           wf_xml_fail(reader->xml, "%s=\"%s\" must be %zu finite number%s", name,
                       wf_excerpt(wf_text_of(text)).text, count, count > 1 ? "s" : "");
}

static bool read_number(const model_reader *reader, const char *name, double *number) {
    const char *text = required_attribute(reader, name);
    return text && parse_numbers(reader, name, text, 1, number);
}

static bool read_integer(const model_reader *reader, const char *name, uint32_t *integer) {
    double number;
    if (!read_number(reader, name, &number))
        return false;
    if (number < 0 || number > UINT32_MAX || number != floor(number))
        return wf_xml_fail(reader->xml, "%s must be a whole number from 0 to 2^32", name);
    *integer = (uint32_t)number;
    return true;
}

static bool read_indices(const model_reader *reader, size_t count, wf_indices *indices) {
    static const char *const names[] = {"v1", "v2", "v3"};
    for (size_t i = 0; i < count; i++) {
        uint32_t index = 0;
        if (!read_integer(reader, names[i], &index))
            return false;
        if (index >= vertices_so_far(reader))
            return wf_xml_fail(reader->xml, "vertex %u does not exist; there are %zu", index,
                               vertices_so_far(reader));
        if (!WF_PUSH(reader->context, indices, index))
            return false;
    }
    return true;
}

static bool read_vertex(model_reader *reader) {
    wf_vec3 point;
    return read_number(reader, "x", &point.x) && read_number(reader, "y", &point.y) &&
           read_number(reader, "z", &point.z) &&
           WF_PUSH(reader->context, &current_object(reader)->shape.vertices, point);
}

static bool read_triangle(model_reader *reader) {
    wf_3mf_shape *shape = &current_object(reader)->shape;
    wf_3mf_property property = {wf_xml_index(reader->xml, "pid"), wf_xml_index(reader->xml, "p1")};
    return wf_3mf_paint_from(reader->context, shape, shape->corners.count / 3, property) &&
           read_indices(reader, 3, &shape->corners);
}

static bool read_beam(model_reader *reader) {
    return read_indices(reader, 2, &current_object(reader)->shape.beams);
}

static bool read_reference(const model_reader *reader, wf_3mf_references *references) {
    wf_3mf_reference reference = {{reader->file, 0}, wf_transform_identity(), {}, WF_3MF_SOLID};
    const char *path = wf_xml_attribute(reader->xml, PRODUCTION, "path");
    if (path && !(reference.key.file = wf_zip_find(reader->package->zip, wf_text_of(path))))
        return wf_xml_fail(reader->xml, "the file '%s' is not in the package",
                           wf_excerpt(wf_text_of(path)).text);
    const char *transform = wf_xml_attribute(reader->xml, "", "transform");
    if (transform && *transform) {
        double numbers[12];
        if (!parse_numbers(reader, "transform", transform, 12, numbers))
            return false;
        reference.transform = wf_transform_of_columns(numbers, 3);
    }
    return read_integer(reader, "objectid", &reference.key.id) &&
           WF_PUSH(reader->context, references, reference);
}

static bool read_component(model_reader *reader) {
    current_object(reader)->components++;
    return read_reference(reader, &reader->package->components);
}

static bool read_item(model_reader *reader) {
    return reader->file != reader->package->root || read_reference(reader, &reader->package->build);
}

static bool read_object(model_reader *reader) {
    wf_3mf_object object = {
        .key.file = reader->file,
        .property = {wf_xml_index(reader->xml, "pid"), wf_xml_index(reader->xml, "pindex")},
        .first_component = reader->package->components.count,
    };
    const char *name = wf_xml_attribute(reader->xml, "", "name");
    return read_integer(reader, "id", &object.key.id) &&
           wf_part_name(reader->context, wf_text_of(name ? name : ""), &object.name) &&
           WF_PUSH(reader->context, &reader->package->objects, object);
}

static bool read_lattice(model_reader *reader) {
    static const char *const modes[] = {"none", "inside", "outside", nullptr};
    wf_3mf_lattice *lattice = &current_object(reader)->lattice;
    const char *mode = wf_xml_attribute(reader->xml, "", "clippingmode");
    int clipping = mode ? wf_find_word(modes, wf_text_of(mode)) : WF_3MF_KEEP_ALL;
    if (clipping < 0)
        return wf_xml_fail(reader->xml, "clippingmode must be none, inside or outside");
    lattice->clipping = (wf_3mf_clipping)clipping;
    return (!wf_xml_attribute(reader->xml, "", "minlength") ||
            read_number(reader, "minlength", &lattice->least_length)) &&
           (!clipping || read_integer(reader, "clippingmesh", &lattice->clipping_mesh));
}

static bool read_setting(model_reader *reader) {
    const char *name = wf_xml_attribute(reader->xml, "", "name");
    name = name ? name : wf_xml_attribute(reader->xml, "", "key");
    reader->in_role = name && wf_is_cura_role(wf_text_of(name));
    return true;
}

static void read_text(void *user, wf_text text) {
    model_reader *reader = user;
    text = wf_trim(text);
    if (reader->in_role && text.size) {
        if (wf_lower(*text.data) == 't' || *text.data == '1')
            current_object(reader)->role = WF_3MF_SETTING;
        reader->in_role = false;
    }
}

static bool read_palette(model_reader *reader) {
    wf_3mf_palette palette = {
        {reader->file, wf_xml_index(reader->xml, "id")}, reader->package->colours.count, 0};
    return WF_PUSH(reader->context, &reader->package->palettes, palette);
}

/* #RRGGBB, and perhaps an alpha, which a drawing has no use for. Anything else is no colour. */
static bool read_colour(model_reader *reader) {
    const char *text = wf_xml_attribute(reader->xml, "", "displaycolor");
    text = text ? text : wf_xml_attribute(reader->xml, "", "color");
    size_t digits = text && *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    wf_rgba colour = {};
    if (digits == 6 || digits == 8) {
        unsigned long rgb = strtoul(text + 1, nullptr, 16) >> 4 * (digits - 6);
        colour = (wf_rgba){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    }
    reader->package->palettes.items[reader->package->palettes.count - 1].count++;
    return WF_PUSH(reader->context, &reader->package->colours, colour);
}

static bool note_namespace(void *user, const char *prefix, const char *uri) {
    enum { MOST_NOTED = 64 };
    /* We read these, or they leave the mesh as it is. */
    static const char *const known[] = {"core/",  "production/",  "material/",
                                        "slice/", "beamlattice/", "trianglesets/"};
    model_reader *reader = user;
    const char *schema = strstr(uri, "3dmanufacturing/");
    for (size_t i = 0; schema && i < WF_COUNT_OF(known); i++)
        if (strstr(schema, known[i]))
            return true;
    const char *name = schema ? strchr(schema, '/') + 1 : uri;
    return reader->unknown.count == MOST_NOTED ||
           WF_PUSH(reader->context, &reader->unknown,
                   (unknown_space){wf_excerpt(wf_text_of(prefix)), wf_excerpt(wf_text_of(name))});
}

static bool check_extensions(const model_reader *reader) {
    const char *at = wf_xml_attribute(reader->xml, "", "requiredextensions");
    while (at && *(at += strspn(at, BLANKS))) {
        wf_text prefix = {at, strcspn(at, BLANKS)};
        wf_quote quoted = wf_excerpt(prefix);
        for (size_t i = 0; i < reader->unknown.count; i++)
            if (strcmp(quoted.text, reader->unknown.items[i].prefix.text) == 0)
                return wf_xml_fail(reader->xml,
                                   "the model requires the 3MF extension '%s', which is not "
                                   "supported; export it as plain triangles",
                                   reader->unknown.items[i].extension.text);
        if (!wf_poll(reader->context, 8))
            return false;
        at += prefix.size;
    }
    return true;
}

static bool read_unit(const model_reader *reader) {
    static const struct {
        const char *name;
        double millimetres;
    } units[] = {{"micron", 0.001}, {"millimeter", 1}, {"centimeter", 10},
                 {"inch", 25.4},    {"foot", 304.8},   {"meter", 1000}};
    const char *unit = wf_xml_attribute(reader->xml, "", "unit");
    wf_text name = wf_text_of(unit ? unit : "millimeter");
    for (size_t i = 0; i < WF_COUNT_OF(units); i++)
        if (wf_text_is(name, units[i].name)) {
            reader->package->millimetres = units[i].millimetres;
            return true;
        }
    return wf_xml_fail(reader->xml,
                       "'%s' is no unit; use micron, millimeter, centimeter, inch, foot or meter",
                       wf_excerpt(name).text);
}

static bool read_model(model_reader *reader) {
    return check_extensions(reader) && (reader->file != reader->package->root || read_unit(reader));
}

static const struct {
    const char *name;
    element_kind parent, kind;
    bool (*read)(model_reader *reader);
    const char *space; /* Null for the core */
} ELEMENTS[] = {
    {"triangle", TRIANGLES, OTHER, read_triangle, nullptr},
    {"vertex", VERTICES, OTHER, read_vertex, nullptr},
    {"beam", BEAMS, OTHER, read_beam, BEAM_LATTICE},
    {"model", DOCUMENT, MODEL, read_model, nullptr},
    {"resources", MODEL, RESOURCES, nullptr, nullptr},
    {"object", RESOURCES, OBJECT, read_object, nullptr},
    {"basematerials", RESOURCES, PALETTE, read_palette, nullptr},
    {"base", PALETTE, OTHER, read_colour, nullptr},
    {"colorgroup", RESOURCES, PALETTE, read_palette, MATERIAL},
    {"color", PALETTE, OTHER, read_colour, MATERIAL},
    {"metadatagroup", OBJECT, METADATA, nullptr, nullptr},
    {"metadata", METADATA, OTHER, read_setting, nullptr},
    {"settings", OBJECT, METADATA, nullptr, nullptr}, /* as older versions of Cura wrote them */
    {"setting", METADATA, OTHER, read_setting, nullptr},
    {"mesh", OBJECT, MESH, nullptr, nullptr},
    {"vertices", MESH, VERTICES, nullptr, nullptr},
    {"triangles", MESH, TRIANGLES, nullptr, nullptr},
    {"beamlattice", MESH, LATTICE, read_lattice, BEAM_LATTICE},
    {"beams", LATTICE, BEAMS, nullptr, BEAM_LATTICE},
    {"components", OBJECT, COMPONENTS, nullptr, nullptr},
    {"component", COMPONENTS, OTHER, read_component, nullptr},
    {"build", MODEL, BUILD, nullptr, nullptr},
    {"item", BUILD, OTHER, read_item, nullptr},
};

static bool in_space(const model_reader *reader, wf_xml_name name, const char *uri) {
    wf_text space = uri ? wf_text_of(uri) : (wf_text){reader->core.items, reader->core.count};
    return wf_text_compare(name.space, space) == 0;
}

static bool open_element(wf_xml *xml, void *user, wf_xml_name name, size_t depth) {
    model_reader *reader = user;
    reader->xml = xml;
    reader->in_role = false;
    if (depth == 0 && !WF_APPEND(reader->context, &reader->core, name.space.data, name.space.size))
        return false;
    reader->last = reader->path[depth + 1] = OTHER;
    for (size_t i = 0; i < WF_COUNT_OF(ELEMENTS); i++)
        if (ELEMENTS[i].parent == reader->path[depth] &&
            strcmp(ELEMENTS[i].name, name.local) == 0 &&
            in_space(reader, name, ELEMENTS[i].space)) {
            reader->last = reader->path[depth + 1] = ELEMENTS[i].kind;
            return !ELEMENTS[i].read || ELEMENTS[i].read(reader);
        }
    return depth > 0 || wf_xml_fail(xml, "the root element is <%s>, not <model>",
                                    wf_excerpt(wf_text_of(name.local)).text);
}

static bool take_bulk(void *user, wf_text *rest) {
    const model_reader *reader = user;
    if (reader->last == VERTICES)
        return wf_3mf_take_vertices(reader->context, rest, &current_object(reader)->shape.vertices,
                                    &reader->package->fineness);
    return reader->last != TRIANGLES ||
           wf_3mf_take_triangles(reader->context, rest, &current_object(reader)->shape);
}

bool wf_3mf_read_model(wf_context *context, wf_3mf_package *package, const wf_zip_entry *file) {
    static const wf_xml_handlers handlers = {
        open_element, note_namespace, read_text, {"<vertices>", "<triangles>"}, take_bulk};
    model_reader reader = {
        .context = context, .package = package, .file = file, .path = {DOCUMENT}};
    wf_bytes document;
    if (!wf_zip_extract(package->zip, file, &document) ||
        !wf_xml_parse(context, file->name, document, &handlers, &reader))
        return false;

    wf_free(context, document.data);
    return true;
}

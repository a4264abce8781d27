#include "core/read/3mf_model.h"

#include "core/base/scan.h"
#include "core/read/3mf_bulk.h"
#include "core/read/xml.h"

#define SCHEMAS "http://schemas.microsoft.com/3dmanufacturing/"
#define PRODUCTION SCHEMAS "production/2015/06"
#define BEAM_LATTICE SCHEMAS "beamlattice/2017/02"
#define BLANKS " \t\r\n"

/* Names without a kind of their own, and all within them, are OTHER. */
typedef enum {
    OTHER,
    DOCUMENT,
    MODEL,
    RESOURCES,
    OBJECT,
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
    const wf_zip_entry *part;
    wf_xml *xml;
    wf_buffer core; /* the root's namespace, which early writers spelt in several ways */
    WF_LIST(unknown_space) unknown;
    element_kind path[WF_XML_MAX_DEPTH + 1]; /* the document, then the open elements */
    element_kind last;                       /* opened */
} model_reader;

static wf_3mf_object *current_object(const model_reader *reader) {
    return &reader->package->objects.items[reader->package->objects.count - 1];
}

static size_t vertices_so_far(const model_reader *reader) {
    return reader->package->shapes.vertices.count - current_object(reader)->first_vertex;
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
    while (found < count && wf_scan_double(&at, end, &numbers[found]) &&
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
        uint32_t index;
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
           WF_PUSH(reader->context, &reader->package->shapes.vertices, point);
}

static bool read_triangle(model_reader *reader) {
    return read_indices(reader, 3, &reader->package->shapes.corners);
}

static bool read_beam(model_reader *reader) {
    return read_indices(reader, 2, &reader->package->shapes.edges);
}

static bool read_reference(const model_reader *reader, wf_3mf_references *references) {
    wf_3mf_reference reference = {{reader->part, 0}, wf_transform_identity()};
    const char *path = wf_xml_attribute(reader->xml, PRODUCTION, "path");
    if (path && !(reference.key.part = wf_zip_find(&reader->package->zip, wf_text_of(path))))
        return wf_xml_fail(reader->xml, "the part '%s' is not in the package",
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
    return read_reference(reader, &reader->package->components);
}

static bool read_item(model_reader *reader) {
    return reader->part != reader->package->root || read_reference(reader, &reader->package->build);
}

/* An object's ranges run to the ends of the lists when the next begins, or when the part ends. */
static void end_object(const model_reader *reader) {
    const wf_3mf_package *package = reader->package;
    if (!package->objects.count || current_object(reader)->key.part != reader->part)
        return;
    wf_3mf_object *object = current_object(reader);
    object->vertices = package->shapes.vertices.count - object->first_vertex;
    object->corners = package->shapes.corners.count - object->first_corner;
    object->ends = package->shapes.edges.count - object->first_end;
    object->components = package->components.count - object->first_component;
}

static bool read_object(model_reader *reader) {
    wf_3mf_package *package = reader->package;
    wf_3mf_object object = {
        .key.part = reader->part,
        .first_vertex = package->shapes.vertices.count,
        .first_corner = package->shapes.corners.count,
        .first_end = package->shapes.edges.count,
        .first_component = package->components.count,
    };
    end_object(reader);
    return read_integer(reader, "id", &object.key.id) &&
           WF_PUSH(reader->context, &package->objects, object);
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
            reader->package->shapes.millimetres = units[i].millimetres;
            return true;
        }
    return wf_xml_fail(reader->xml,
                       "'%s' is no unit; use micron, millimeter, centimeter, inch, foot or meter",
                       wf_excerpt(name).text);
}

static bool read_model(model_reader *reader) {
    return check_extensions(reader) && (reader->part != reader->package->root || read_unit(reader));
}

static const struct {
    const char *name;
    element_kind parent, kind;
    bool (*read)(model_reader *reader);
    const char *space; /* NULL for the core */
} ELEMENTS[] = {
    {"triangle", TRIANGLES, OTHER, read_triangle, NULL},
    {"vertex", VERTICES, OTHER, read_vertex, NULL},
    {"beam", BEAMS, OTHER, read_beam, BEAM_LATTICE},
    {"model", DOCUMENT, MODEL, read_model, NULL},
    {"resources", MODEL, RESOURCES, NULL, NULL},
    {"object", RESOURCES, OBJECT, read_object, NULL},
    {"mesh", OBJECT, MESH, NULL, NULL},
    {"vertices", MESH, VERTICES, NULL, NULL},
    {"triangles", MESH, TRIANGLES, NULL, NULL},
    {"beamlattice", MESH, LATTICE, NULL, BEAM_LATTICE},
    {"beams", LATTICE, BEAMS, NULL, BEAM_LATTICE},
    {"components", OBJECT, COMPONENTS, NULL, NULL},
    {"component", COMPONENTS, OTHER, read_component, NULL},
    {"build", MODEL, BUILD, NULL, NULL},
    {"item", BUILD, OTHER, read_item, NULL},
};

static bool in_space(const model_reader *reader, wf_xml_name name, const char *uri) {
    wf_text space = uri ? wf_text_of(uri) : (wf_text){reader->core.items, reader->core.count};
    return name.space.size == space.size &&
           (!space.size || memcmp(name.space.data, space.data, space.size) == 0);
}

static bool open_element(wf_xml *xml, void *user, wf_xml_name name, size_t depth) {
    model_reader *reader = user;
    reader->xml = xml;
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
    wf_mesh *shapes = &reader->package->shapes;
    if (reader->last == VERTICES)
        return wf_3mf_take_vertices(reader->context, rest, &shapes->vertices);
    return reader->last != TRIANGLES ||
           wf_3mf_take_triangles(reader->context, rest, vertices_so_far(reader), &shapes->corners);
}

bool wf_3mf_read_model(wf_context *context, wf_3mf_package *package, const wf_zip_entry *part) {
    static const wf_xml_handlers handlers = {
        open_element, note_namespace, {"<vertices>", "<triangles>"}, take_bulk};
    model_reader reader = {
        .context = context, .package = package, .part = part, .path = {DOCUMENT}};
    wf_bytes document;
    if (!wf_zip_extract(&package->zip, part, &document) ||
        !wf_xml_parse(context, part->name, document, &handlers, &reader))
        return false;
    end_object(&reader);
    wf_free(context, document.data);
    return true;
}

/* The header of a PLY file. */
#include "core/read/formats.h"
#include "core/read/ply/elements.h"

/* Every element is looked at for each chunk of the body, so there cannot be just any number. */
enum { MOST_ELEMENTS = 1024 };

static bool read_format(wf_context *context, wf_cursor *line, wf_schema *schema) {
    static const char *const names[] = {"ascii", "binary_little_endian", "binary_big_endian",
                                        nullptr};
    wf_cursor start = *line;
    int found = wf_find_word(names, wf_take_word(line));
    schema->encoding = (wf_encoding)found;
    return found >= 0 ||
           wf_fail_expected(context, start, "ascii, binary_little_endian or binary_big_endian");
}

static bool read_element(wf_context *context, wf_cursor *line, wf_schema *schema) {
    if (schema->elements.count == MOST_ELEMENTS)
        return wf_fail_line(context, *line, "the header has over %d elements", MOST_ELEMENTS);
    wf_element element = {.name = wf_take_word(line)};
    element.is_vertex = wf_text_is(element.name, "vertex");
    return wf_take_count(context, line, "the element's count", &element.count) &&
           WF_PUSH(context, &schema->elements, element);
}

static bool take_type(wf_context *context, wf_cursor *line, wf_scalar *type) {
    /* Two names for each wf_scalar. */
    static const char *const names[] = {"char",   "int8",    "uchar", "uint8", "short", "int16",
                                        "ushort", "uint16",  "int",   "int32", "uint",  "uint32",
                                        "float",  "float32", "long",  "int64", "ulong", "uint64",
                                        "double", "float64", nullptr};
    wf_cursor start = *line;
    int found = wf_find_word(names, wf_take_word(line));
    *type = (wf_scalar)(found / 2);
    return found >= 0 || wf_fail_expected(context, start, "a type such as float, int or uchar");
}

static wf_role role_of(const wf_element *element, wf_text name, bool is_list) {
    static const struct {
        const char *element, *name;
        wf_role role;
    } roles[] = {
        {"vertex", "x", WF_ROLE_X},
        {"vertex", "y", WF_ROLE_Y},
        {"vertex", "z", WF_ROLE_Z},
        {"face", "vertex_indices", WF_ROLE_POLYGON},
        {"face", "vertex_index", WF_ROLE_POLYGON},
        {"tristrips", "vertex_indices", WF_ROLE_STRIPS},
        {"edge", "vertex1", WF_ROLE_END},
        {"edge", "vertex2", WF_ROLE_END},
        {"edge", "vertex_indices", WF_ROLE_POLYGON},
        {"edge", "vertex_index", WF_ROLE_POLYGON},
    };
    for (size_t i = 0; i < WF_COUNT_OF(roles); i++)
        if (wf_text_is(element->name, roles[i].element) && wf_text_is(name, roles[i].name) &&
            is_list == (roles[i].role >= WF_ROLE_POLYGON))
            return roles[i].role;
    return WF_ROLE_NONE;
}

static bool read_property(wf_context *context, wf_cursor *line, wf_schema *schema) {
    if (!schema->elements.count)
        return wf_fail_line(context, *line, "a property comes before any element");
    wf_element *element = &schema->elements.items[schema->elements.count - 1];
    wf_skip_blanks(line);
    wf_property property = {.is_list = wf_take_letters(line, "list")};
    if ((property.is_list && !take_type(context, line, &property.count_type)) ||
        !take_type(context, line, &property.type))
        return false;
    property.role = role_of(element, wf_take_word(line), property.is_list);
    return WF_PUSH(context, &element->properties, property);
}

/* Leaves the cursor after the word end_header. */
static bool read_header(wf_context *context, wf_cursor *cursor, wf_schema *schema) {
    wf_skip_space(cursor);
    wf_cursor start = *cursor;
    if (!wf_text_is(wf_take_word(cursor), "ply"))
        return wf_fail_expected(context, start, "'ply'");
    for (bool has_format = false, read = true; read && wf_poll(context, 1);) {
        wf_skip_line(cursor);
        if (!wf_find_content(cursor))
            return wf_fail_expected(context, *cursor, "'end_header'");
        wf_text keyword = wf_take_word(cursor);
        if (wf_text_is(keyword, "end_header"))
            return has_format || wf_fail_line(context, *cursor, "the header has no 'format' line");
        /* Any other line is a comment: not every exporter says so. */
        if (wf_text_is(keyword, "format"))
            read = has_format = read_format(context, cursor, schema);
        else if (wf_text_is(keyword, "element"))
            read = read_element(context, cursor, schema);
        else if (wf_text_is(keyword, "property"))
            read = read_property(context, cursor, schema);
    }
    return false;
}

/* What the element lacks, or null. */
static const char *missing_properties(const wf_element *element) {
    size_t found[WF_ROLE_NONE + 1] = {};
    for (size_t i = 0; i < element->properties.count; i++)
        found[element->properties.items[i].role]++;
    if (element->is_vertex && !(found[WF_ROLE_X] && found[WF_ROLE_Y] && found[WF_ROLE_Z]))
        return "the properties x, y and z";
    if (wf_text_is(element->name, "face") && found[WF_ROLE_POLYGON] != 1)
        return "one list called vertex_indices or vertex_index";
    if (found[WF_ROLE_END] && found[WF_ROLE_END] != 2)
        return "the properties vertex1 and vertex2";
    return nullptr;
}

bool wf_read_ply(wf_context *context, wf_text input, wf_mesh *mesh) {
    wf_cursor cursor = wf_cursor_over(input);
    wf_schema schema = {};
    if (!read_header(context, &cursor, &schema))
        return false;
    for (size_t i = 0; i < schema.elements.count; i++) {
        wf_element *element = &schema.elements.items[i];
        const char *missing = element->count ? missing_properties(element) : nullptr;
        if (missing)
            return wf_fail_line(
                context, ((wf_cursor){element->name.data, cursor.end, cursor.origin}),
                "the element '%s' needs %s", wf_excerpt(element->name).text, missing);
        if (!element->properties.count)
            element->count = 0; /* its records take no room */
    }
    if (schema.encoding != WF_ENCODING_TEXT)
        cursor = wf_binary_body(input, cursor);
    return wf_read_elements(context, &schema, cursor, mesh);
}

/* The header of an OFF file, as Geomview's manual defines it: [ST][C][N][4][n]OFF [BINARY]. */
#include "core/read/ply/off.h"

#include "core/read/formats.h"
#include "core/read/ply/elements.h"

typedef struct {
    size_t extras; /* the numbers of a binary vertex after its position */
    bool homogeneous, has_dimension;
} variant;

static bool take_keyword(wf_cursor *cursor, variant *kind) {
    wf_cursor word = *cursor;
    variant found = {.extras = wf_take_letters(&word, "st") ? 2 : 0};
    bool colours = wf_take_letters(&word, "c");
    found.extras += wf_take(&word, 'N') ? 3 : 0;
    found.extras += colours || wf_take_letters(&word, "c") ? 4 : 0; /* NCOFF is seen too */
    found.homogeneous = wf_take(&word, '4');
    found.has_dimension = wf_take(&word, 'n');
    if (!wf_take_letters(&word, "off") || !(wf_at_word_end(&word) || wf_is_digit(*word.at)))
        return false;
    *cursor = word;
    *kind = found;
    return true;
}

bool wf_at_off_keyword(wf_cursor cursor) {
    return take_keyword(&cursor, &(variant){});
}

static bool take_count(wf_context *context, wf_cursor *cursor, wf_encoding encoding,
                       const char *wanted, size_t *count) {
    if (encoding == WF_ENCODING_TEXT) {
        wf_find_content(cursor);
        return wf_take_count(context, cursor, wanted, count);
    }
    uint32_t bits;
    if (wf_cursor_rest(*cursor).size < sizeof bits)
        return wf_fail(context, WF_ERROR_MESH, "the file is cut off at byte %zu, before %s",
                       (size_t)(cursor->end - cursor->origin), wanted);
    memcpy(&bits, cursor->at, sizeof bits);
    cursor->at += sizeof bits;
    *count = __builtin_bswap32(bits);
    return true;
}

static bool add_floats(wf_context *context, wf_element *element, wf_role role, size_t count) {
    for (; count > 0; count--)
        if (!WF_PUSH(context, &element->properties,
                     (wf_property){.role = role, .type = WF_FLOAT32}))
            return false;
    return true;
}

/* As text, normals and colours need no description: they are the rest of a line. */
static bool describe(wf_context *context, variant kind, size_t dimension, bool binary,
                     wf_element *vertex, wf_element *face) {
    const wf_property corners = {WF_ROLE_POLYGON, WF_INT32, true, WF_INT32};
    const wf_property colour = {WF_ROLE_NONE, WF_FLOAT32, true, WF_INT32};
    for (wf_role axis = WF_ROLE_X; axis < dimension; axis++)
        if (!add_floats(context, vertex, axis, 1))
            return false;
    return add_floats(context, vertex, WF_ROLE_W, kind.homogeneous) &&
           add_floats(context, vertex, WF_ROLE_NONE, binary ? kind.extras : 0) &&
           WF_PUSH(context, &face->properties, corners) &&
           (!binary || WF_PUSH(context, &face->properties, colour));
}

bool wf_read_off(wf_context *context, wf_text input, wf_mesh *mesh) {
    wf_element elements[] = {{.name = wf_text_of("vertex"), .is_vertex = true},
                             {.name = wf_text_of("face")}};
    wf_schema schema = {WF_ENCODING_TEXT, {elements, 2, 2}};
    wf_cursor cursor = wf_cursor_over(input);
    variant kind = {};
    wf_find_content(&cursor);
    take_keyword(&cursor, &kind); /* it is optional */
    wf_skip_blanks(&cursor);
    bool binary = wf_take_letters(&cursor, "binary");
    if (binary) {
        schema.encoding = WF_ENCODING_BIG;
        cursor = wf_binary_body(input, cursor);
    }
    size_t dimension = 3, edges;
    if (kind.has_dimension &&
        !take_count(context, &cursor, schema.encoding, "the dimension", &dimension))
        return false;
    if (dimension != 2 && dimension != 3)
        return wf_fail_line(context, cursor, "the vertices have %zu dimensions, not 2 or 3",
                            dimension);
    if (!take_count(context, &cursor, schema.encoding, "the vertex count", &elements[0].count) ||
        !take_count(context, &cursor, schema.encoding, "the face count", &elements[1].count))
        return false;
    if (!binary)
        wf_skip_blanks(&cursor);
    if ((binary || !wf_at_line_end(&cursor)) &&
        !take_count(context, &cursor, schema.encoding, "the edge count", &edges))
        return false;
    return describe(context, kind, dimension, binary, &elements[0], &elements[1]) &&
           wf_read_elements(context, &schema, cursor, mesh);
}

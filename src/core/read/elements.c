/* A first pass cuts the body into pieces and numbers their records, which also checks the header's
 * counts against what is there. The second reads the pieces in parallel. */
#include "core/read/elements.h"

#include "core/base/parallel.h"
#include "core/read/parts.h"

#include <stdio.h>

typedef struct {
    const wf_schema *schema;
    size_t *starts; /* the number of each element's first record, and then of all records */
    size_t vertex_count;
} table;

/* ---- Values ---- */

WF_INLINE size_t size_of(wf_scalar type) {
    static const uint8_t sizes[] = {1, 1, 2, 2, 4, 4, 4, 8, 8, 8};
    return sizes[type];
}

WF_INLINE uint64_t load_bits(const char *at, size_t size, wf_encoding encoding) {
    uint64_t bits = 0;
    memcpy(&bits, at, size);
    return encoding == WF_ENCODING_BIG ? __builtin_bswap64(bits) >> (64 - 8 * size) : bits;
}

WF_INLINE double load_number(const char *at, wf_scalar type, wf_encoding encoding) {
    union {
        uint64_t bits;
        float single;
        double full;
    } value;
    switch (type) {
    case WF_INT8:
        return (int8_t)load_bits(at, 1, encoding);
    case WF_UINT8:
        return (uint8_t)load_bits(at, 1, encoding);
    case WF_INT16:
        return (int16_t)load_bits(at, 2, encoding);
    case WF_UINT16:
        return (uint16_t)load_bits(at, 2, encoding);
    case WF_INT32:
        return (int32_t)load_bits(at, 4, encoding);
    case WF_UINT32:
        return (uint32_t)load_bits(at, 4, encoding);
    case WF_FLOAT32:
        value.bits = load_bits(at, 4, encoding);
        return value.single;
    case WF_INT64:
        return (double)(int64_t)load_bits(at, 8, encoding);
    case WF_UINT64:
        return (double)load_bits(at, 8, encoding);
    default:
        value.bits = load_bits(at, 8, encoding);
        return value.full;
    }
}

/* INT64_MIN if the value is not a whole number. The usual types come first. */
WF_INLINE int64_t load_integer(const char *at, wf_scalar type, wf_encoding encoding) {
    if (type == WF_INT32)
        return (int32_t)load_bits(at, 4, encoding);
    if (type == WF_UINT8)
        return (uint8_t)*at;
    if (type == WF_UINT32)
        return (uint32_t)load_bits(at, 4, encoding);
    double value = load_number(at, type, encoding);
    return wf_is_whole(value) ? (int64_t)value : INT64_MIN;
}

/* ---- Records ---- */

typedef struct {
    wf_context *context;
    wf_cursor cursor; /* binary bytes were checked to be there by the first pass */
    wf_encoding encoding;
    const wf_element *element;
    size_t record; /* within the element */
    size_t vertex_count;
    wf_part *part;
} reader;

__attribute__((cold)) static void record_error(wf_context *context, WF_CURSOR_MEMBERS,
                                               wf_encoding encoding, const wf_element *element,
                                               size_t record, const char *cause) {
    wf_quote name = wf_excerpt(element->name);
    if (encoding == WF_ENCODING_TEXT)
        wf_record_line_error(context, at, end, origin, "%s %zu: %s", name.text, record, cause);
    else
        wf_record_error(context, WF_ERROR_MESH, "", "%s %zu, at byte %zu: %s", name.text, record,
                        (size_t)(at - origin), cause);
}

WF_INLINE bool fail(const reader *in, const char *cause) {
    record_error(in->context, WF_MEMBERS(in->cursor), in->encoding, in->element, in->record, cause);
    return false;
}

WF_INLINE bool take_coordinate(reader *in, wf_scalar type, double *value) {
    if (in->encoding == WF_ENCODING_TEXT) {
        wf_skip_blanks(&in->cursor);
        return wf_take_coordinate(in->context, &in->cursor, value);
    }
    *value = load_number(in->cursor.at, type, in->encoding);
    if (!wf_is_coordinate(*value))
        return fail(in, "a coordinate is not " WF_COORDINATE_RULE);
    in->cursor.at += size_of(type);
    return true;
}

WF_INLINE bool take_integer(reader *in, wf_scalar type, const char *wanted, int64_t *value) {
    if (in->encoding != WF_ENCODING_TEXT) {
        *value = load_integer(in->cursor.at, type, in->encoding);
        in->cursor.at += size_of(type);
        return true;
    }
    wf_skip_blanks(&in->cursor);
    wf_cursor start = in->cursor;
    return (wf_scan_index(&in->cursor.at, in->cursor.end, value) && wf_at_word_end(&in->cursor)) ||
           wf_fail_expected(in->context, start, wanted);
}

WF_INLINE bool check_index(const reader *in, int64_t index) {
    if (__builtin_expect((uint64_t)index < in->vertex_count, true))
        return true;
    if (index == INT64_MIN)
        return fail(in, "a vertex index is not a whole number");
    char cause[96];
    snprintf(cause, sizeof cause, "vertex %lld does not exist; there are %zu", (long long)index,
             in->vertex_count);
    return fail(in, cause);
}

WF_INLINE bool take_index(reader *in, wf_scalar type, int64_t *index) {
    return take_integer(in, type, "a vertex index", index) && check_index(in, *index);
}

WF_INLINE bool skip_values(reader *in, wf_scalar type, size_t count) {
    if (in->encoding != WF_ENCODING_TEXT) {
        in->cursor.at += count * size_of(type);
        return true;
    }
    for (; count > 0; count--) {
        wf_skip_blanks(&in->cursor);
        if ((uint8_t)wf_peek(&in->cursor) <= ' ')
            return wf_fail_expected(in->context, in->cursor, "another number");
        wf_skip_word(&in->cursor);
    }
    return true;
}

WF_INLINE bool read_ends(reader *in, wf_scalar type, size_t count) {
    for (int64_t index; count > 0; count--)
        if (!take_index(in, type, &index) ||
            !WF_PART_PUSH(in->context, in->part, edges, (uint32_t)index))
            return false;
    return true;
}

WF_INLINE bool read_polygon(reader *in, wf_scalar type, size_t size) {
    if (size < 3)
        return size == 2 ? read_ends(in, type, 2) : skip_values(in, type, size);
    int64_t index;
    for (size_t i = 0; i < size; i++)
        if (!take_index(in, type, &index) ||
            !WF_PART_PUSH(in->context, in->part, corners, (uint32_t)index))
            return false;
    return wf_mesh_end_face(in->context, &in->part->mesh, size);
}

WF_INLINE bool read_strips(reader *in, wf_scalar type, size_t count) {
    uint32_t corners[3] = {0};
    for (size_t length = 0; count > 0; count--) {
        int64_t index;
        if (!take_integer(in, type, "a vertex index", &index))
            return false;
        if (index == -1) {
            length = 0;
            continue;
        }
        if (!check_index(in, index))
            return false;
        /* Replacing each of the first two corners in turn keeps the winding. */
        corners[2] = (uint32_t)index;
        for (size_t i = 0; length >= 2 && i < 3; i++)
            if (!WF_PART_PUSH(in->context, in->part, corners, corners[i]))
                return false;
        if (length >= 2 && !wf_mesh_end_face(in->context, &in->part->mesh, 3))
            return false;
        corners[length++ % 2] = corners[2];
    }
    return true;
}

WF_INLINE bool read_property(reader *in, const wf_property *property, double *point) {
    if (property->role <= WF_ROLE_W)
        return take_coordinate(in, property->type, &point[property->role]);
    int64_t count = 1;
    if (property->is_list && !take_integer(in, property->count_type, "a count", &count))
        return false;
    if (count < 0)
        return fail(in, "a count is negative");
    if (property->role == WF_ROLE_POLYGON)
        return read_polygon(in, property->type, (size_t)count);
    if (property->role == WF_ROLE_NONE)
        return skip_values(in, property->type, (size_t)count);
    if (property->role == WF_ROLE_END)
        return read_ends(in, property->type, 1);
    return read_strips(in, property->type, (size_t)count);
}

WF_INLINE bool read_record(reader *in) {
    double point[4] = {0, 0, 0, 1};
    const wf_property *property = in->element->properties.items;
    for (const wf_property *end = property + in->element->properties.count; property < end;)
        if (!read_property(in, property++, point))
            return false;
    if (in->encoding == WF_ENCODING_TEXT)
        wf_skip_line(&in->cursor);
    if (!in->element->is_vertex)
        return true;
    wf_vec3 vertex = {point[0], point[1], point[2]};
    double w = point[WF_ROLE_W];
    if (__builtin_expect(w != 1, false)) {
        vertex = (wf_vec3){vertex.x / w, vertex.y / w, vertex.z / w};
        if (!wf_is_coordinate(vertex.x) || !wf_is_coordinate(vertex.y) ||
            !wf_is_coordinate(vertex.z))
            return fail(in, "a coordinate divided by w is not " WF_COORDINATE_RULE);
    }
    return WF_PART_PUSH(in->context, in->part, vertices, vertex);
}

WF_INLINE bool read_records(wf_context *context, const table *all, wf_encoding encoding,
                            wf_part *part) {
    reader in = {context, part->piece.cursor, encoding, NULL, 0, all->vertex_count, part};
    for (size_t i = 0; i < all->schema->elements.count; i++) {
        in.element = &all->schema->elements.items[i];
        in.record = wf_max_size(part->piece.first, all->starts[i]) - all->starts[i];
        for (size_t count = in.element->count; in.record < count; in.record++) {
            if (encoding == WF_ENCODING_TEXT ? !wf_find_content(&in.cursor)
                                             : in.cursor.at == in.cursor.end)
                return true;
            if (!read_record(&in))
                return false;
        }
    }
    return true;
}

/* The encoding is a constant in each call, so that each gets a loop of its own. */
static bool read_part(wf_context *context, void *shared, wf_part *part) {
    const table *all = shared;
    if (all->schema->encoding == WF_ENCODING_TEXT)
        return read_records(context, all, WF_ENCODING_TEXT, part);
    if (all->schema->encoding == WF_ENCODING_LITTLE)
        return read_records(context, all, WF_ENCODING_LITTLE, part);
    return read_records(context, all, WF_ENCODING_BIG, part);
}

/* ---- The first pass ---- */

static bool fail_cut_off(wf_context *context, const table *all, wf_cursor body, size_t records) {
    size_t i = 0;
    while (all->starts[i + 1] <= records)
        i++;
    const wf_element *element = &all->schema->elements.items[i];
    bool text = all->schema->encoding == WF_ENCODING_TEXT;
    body.at = body.end;
    return wf_fail(
        context, WF_ERROR_MESH,
        "the file is cut off at %s %zu: its header counts %zu of '%s', but there are %zu",
        text ? "line" : "byte", text ? wf_place_of(body).line : (size_t)(body.end - body.origin),
        element->count, wf_excerpt(element->name).text, records - all->starts[i]);
}

/* Passes a block and counts the lines that begin in it, unless one begins with a blank or a
 * comment. The sums fit in a byte, so the loop becomes vector code. */
static bool count_plain_lines(wf_cursor *cursor, size_t *count) {
    enum { BLOCK = 240 };
    const uint8_t *bytes = (const uint8_t *)cursor->at;
    uint8_t starts = 0, doubtful = 0;
    if (cursor->end - cursor->at <= BLOCK)
        return false;
    for (int i = 0; i < BLOCK; i++) {
        uint8_t first = (bytes[i] == '\n') | (bytes[i] == '\r'), next = bytes[i + 1];
        starts = (uint8_t)(starts + (first & (next > '#')));
        doubtful |= (uint8_t)(first & (next <= '#') & (next != '\n'));
    }
    if (doubtful)
        return false;
    *count += starts;
    cursor->at += BLOCK;
    return true;
}

/* Leaves each piece's count of records in `first`. */
static bool count_records(wf_context *context, void *shared, wf_slice slice) {
    (void)context;
    wf_piece *piece = (wf_piece *)shared + slice.index;
    wf_cursor cursor = piece->cursor;
    size_t count = wf_find_content(&cursor);
    while (count_plain_lines(&cursor, &count))
        ;
    for (wf_skip_line(&cursor); wf_find_content(&cursor); wf_skip_line(&cursor))
        count++;
    piece->first = count;
    return true;
}

static bool cut_text(wf_context *context, const table *all, wf_cursor body, wf_pieces *pieces) {
    if (!wf_cut_text(context, body, wf_cut_at_line, pieces) ||
        !wf_parallel(context, pieces->count, 1, count_records, pieces->items))
        return false;
    size_t records = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        size_t count = pieces->items[i].first;
        pieces->items[i].first = records;
        records += count;
    }
    return records >= all->starts[all->schema->elements.count] ||
           fail_cut_off(context, all, body, records);
}

/* The bytes of the record at the cursor, or 0 if it is not all there. `fixed` says whether every
 * record of the element is as long. */
WF_INLINE size_t measure_record(const wf_element *element, wf_encoding encoding, wf_cursor cursor,
                                bool *fixed) {
    size_t size = 0, left = wf_cursor_rest(cursor).size;
    *fixed = true;
    for (size_t i = 0; i < element->properties.count; i++) {
        wf_property property = element->properties.items[i];
        uint64_t count = 1;
        if (property.is_list) {
            *fixed = false;
            if (size + size_of(property.count_type) > left)
                return 0;
            count = (uint64_t)load_integer(cursor.at + size, property.count_type, encoding);
            size += size_of(property.count_type);
        }
        if (count > left || (size += count * size_of(property.type)) > left)
            return 0;
    }
    return size;
}

/* Passes about a piece's worth of at most `count` records, and returns how many. */
static size_t skip_records(const wf_element *element, wf_encoding encoding, wf_cursor *cursor,
                           size_t count) {
    wf_cursor rest = *cursor;
    size_t passed = 0;
    while (passed < count && rest.at - cursor->at < WF_PIECE_BYTES) {
        bool fixed;
        size_t size = measure_record(element, encoding, rest, &fixed), run = 1;
        if (size == 0)
            break;
        if (fixed)
            run = wf_min_size(wf_min_size(count - passed, WF_PIECE_BYTES / size + 1),
                              wf_cursor_rest(rest).size / size);
        rest.at += run * size;
        passed += run;
    }
    *cursor = rest;
    return passed;
}

static bool cut_binary(wf_context *context, const table *all, wf_cursor body, wf_pieces *pieces) {
    size_t record = 0;
    for (size_t i = 0; i < all->schema->elements.count; i++) {
        while (record < all->starts[i + 1]) {
            wf_piece piece = {body, record};
            size_t passed = skip_records(&all->schema->elements.items[i], all->schema->encoding,
                                         &body, all->starts[i + 1] - record);
            if (passed == 0)
                return fail_cut_off(context, all, body, record);
            piece.cursor.end = body.at;
            record += passed;
            if (!WF_PUSH(context, pieces, piece) || !wf_poll(context, passed))
                return false;
        }
    }
    return true;
}

wf_cursor wf_binary_body(wf_text file, wf_cursor cursor) {
    wf_cursor body = {cursor.at, file.data + file.size, file.data};
    wf_skip_line(&body);
    /* The data may start with a line feed, so after a CR that counts only if the header's other
     * lines do not end in a CR alone. */
    const char *first_return = memchr(file.data, '\r', (size_t)(body.at - file.data));
    if (first_return && !wf_is_line_end(first_return[1]))
        wf_take(&body, '\r');
    else
        wf_take_line_end(&body);
    return body;
}

bool wf_read_elements(wf_context *context, const wf_schema *schema, wf_cursor body, wf_mesh *mesh) {
    mesh->source = WF_SOURCE_FILE;
    table all = {schema, WF_NEW_ZEROED(context, size_t, schema->elements.count + 1), 0};
    if (!all.starts)
        return false;
    for (size_t i = 0; i < schema->elements.count; i++) {
        const wf_element *element = &schema->elements.items[i];
        if (__builtin_add_overflow(all.starts[i], element->count, &all.starts[i + 1]))
            all.starts[i + 1] = SIZE_MAX;
        all.vertex_count += element->is_vertex ? element->count : 0;
    }
    wf_pieces pieces = {0};
    return (schema->encoding == WF_ENCODING_TEXT ? cut_text(context, &all, body, &pieces)
                                                 : cut_binary(context, &all, body, &pieces)) &&
           wf_mesh_check_size(context, all.vertex_count, 0, 0) &&
           WF_RESERVE(context, &mesh->vertices, all.vertex_count) &&
           wf_read_parts(context, &pieces, read_part, &all, mesh);
}

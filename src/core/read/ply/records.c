#include "core/read/ply/records.h"

typedef struct {
    wf_context *context;
    wf_cursor cursor;
    wf_encoding encoding;
    const wf_element *element;
    size_t record; /* within the element */
    size_t vertex_count;
    wf_chunk *chunk;
} reader;

[[gnu::cold]] static void record_error(wf_context *context, WF_CURSOR_MEMBERS, wf_encoding encoding,
                                       const wf_element *element, size_t record,
                                       const char *cause) {
    wf_quote name = wf_excerpt(element->name);
    if (encoding == WF_ENCODING_TEXT)
        wf_record_line_error(context, at, end, origin,
                             wf_cause_of("%s %zu: %s", name.text, record, cause).text);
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
        return wf_take_coordinate(in->context, &in->cursor, value, &in->chunk->fineness);
    }
    *value = wf_load_number(in->cursor.at, type, in->encoding);
    if (!wf_is_coordinate(*value))
        return fail(in, "a coordinate is not " WF_COORDINATE_RULE);
    in->cursor.at += wf_scalar_size(type);
    return true;
}

WF_INLINE bool take_integer(reader *in, wf_scalar type, const char *wanted, int64_t *value) {
    if (in->encoding != WF_ENCODING_TEXT) {
        *value = wf_load_integer(in->cursor.at, type, in->encoding);
        in->cursor.at += wf_scalar_size(type);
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
    return fail(in, wf_cause_of("vertex %lld does not exist; there are %zu", (long long)index,
                                in->vertex_count)
                        .text);
}

WF_INLINE bool take_index(reader *in, wf_scalar type, int64_t *index) {
    return take_integer(in, type, "a vertex index", index) && check_index(in, *index);
}

WF_INLINE bool skip_values(reader *in, wf_scalar type, size_t count) {
    if (in->encoding != WF_ENCODING_TEXT) {
        in->cursor.at += count * wf_scalar_size(type);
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
            !WF_CHUNK_PUSH(in->context, in->chunk, edges, (uint32_t)index))
            return false;
    return true;
}

WF_INLINE bool read_polygon(reader *in, wf_scalar type, size_t size) {
    if (size < 3)
        return size == 2 ? read_ends(in, type, 2) : skip_values(in, type, size);
    int64_t index;
    for (size_t i = 0; i < size; i++)
        if (!take_index(in, type, &index) ||
            !WF_CHUNK_PUSH(in->context, in->chunk, corners, (uint32_t)index))
            return false;
    return wf_mesh_end_face(in->context, &in->chunk->mesh, size);
}

WF_INLINE bool read_strips(reader *in, wf_scalar type, size_t count) {
    uint32_t corners[3] = {};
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
            if (!WF_CHUNK_PUSH(in->context, in->chunk, corners, corners[i]))
                return false;
        if (length >= 2 && !wf_mesh_end_face(in->context, &in->chunk->mesh, 3))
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
        if (!wf_is_point(vertex))
            return fail(in, "a coordinate divided by w is not " WF_COORDINATE_RULE);
    }
    return WF_CHUNK_PUSH(in->context, in->chunk, vertices, vertex);
}

WF_INLINE bool read_records(wf_context *context, const wf_table *all, wf_encoding encoding,
                            wf_chunk *chunk) {
    reader in = {context, chunk->input.cursor, encoding, nullptr, 0, all->vertex_count, chunk};
    for (size_t i = 0; i < all->schema->elements.count; i++) {
        in.element = &all->schema->elements.items[i];
        in.record = wf_max_size(chunk->input.first, all->starts[i]) - all->starts[i];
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
bool wf_read_records(wf_context *context, void *shared, wf_chunk *chunk) {
    const wf_table *all = shared;
    if (all->schema->encoding == WF_ENCODING_TEXT)
        return read_records(context, all, WF_ENCODING_TEXT, chunk);
    if (all->schema->encoding == WF_ENCODING_LITTLE)
        return read_records(context, all, WF_ENCODING_LITTLE, chunk);
    return read_records(context, all, WF_ENCODING_BIG, chunk);
}

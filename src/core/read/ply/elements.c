/* A first pass cuts the body into chunks and numbers their records, which also checks the header's
 * counts against what is there. The second reads the chunks in parallel. */
#include "core/read/ply/elements.h"

#include "core/base/parallel.h"
#include "core/read/ply/records.h"

#include <stdckdint.h>

static bool fail_cut_off(wf_context *context, const wf_table *all, wf_cursor body, size_t records) {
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

/* Leaves each chunk's count of records in `first`. */
static bool count_records(wf_context *, void *shared, wf_slice slice) {
    wf_chunk_input *input = (wf_chunk_input *)shared + slice.index;
    wf_cursor cursor = input->cursor;
    size_t count = wf_find_content(&cursor);
    while (count_plain_lines(&cursor, &count))
        ;
    for (wf_skip_line(&cursor); wf_find_content(&cursor); wf_skip_line(&cursor))
        count++;
    input->first = count;
    return true;
}

static bool cut_text(wf_context *context, const wf_table *all, wf_cursor body,
                     wf_chunk_inputs *inputs) {
    if (!wf_cut_text(context, body, wf_cut_at_line, inputs) ||
        !wf_parallel(context, inputs->count, 1, count_records, inputs->items))
        return false;
    size_t records = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        size_t count = inputs->items[i].first;
        inputs->items[i].first = records;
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
            if (size + wf_scalar_size(property.count_type) > left)
                return 0;
            count = (uint64_t)wf_load_integer(cursor.at + size, property.count_type, encoding);
            size += wf_scalar_size(property.count_type);
        }
        if (count > left || (size += count * wf_scalar_size(property.type)) > left)
            return 0;
    }
    return size;
}

/* Passes about a chunk's worth of at most `count` records, and returns how many. */
static size_t skip_records(const wf_element *element, wf_encoding encoding, wf_cursor *cursor,
                           size_t count) {
    wf_cursor rest = *cursor;
    size_t passed = 0;
    while (passed < count && rest.at - cursor->at < WF_CHUNK_BYTES) {
        bool fixed;
        size_t size = measure_record(element, encoding, rest, &fixed), run = 1;
        if (size == 0)
            break;
        if (fixed)
            run = wf_min_size(wf_min_size(count - passed, WF_CHUNK_BYTES / size + 1),
                              wf_cursor_rest(rest).size / size);
        rest.at += run * size;
        passed += run;
    }
    *cursor = rest;
    return passed;
}

static bool cut_binary(wf_context *context, const wf_table *all, wf_cursor body,
                       wf_chunk_inputs *inputs) {
    size_t record = 0;
    for (size_t i = 0; i < all->schema->elements.count; i++) {
        while (record < all->starts[i + 1]) {
            wf_chunk_input input = {body, record};
            size_t passed = skip_records(&all->schema->elements.items[i], all->schema->encoding,
                                         &body, all->starts[i + 1] - record);
            if (passed == 0)
                return fail_cut_off(context, all, body, record);
            input.cursor.end = body.at;
            record += passed;
            if (!WF_PUSH(context, inputs, input) || !wf_poll(context, passed))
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
    wf_table all = {schema, WF_NEW_ZEROED(context, size_t, schema->elements.count + 1), 0};
    if (!all.starts)
        return false;
    size_t faces = 0;
    for (size_t i = 0; i < schema->elements.count; i++) {
        const wf_element *element = &schema->elements.items[i];
        if (ckd_add(&all.starts[i + 1], all.starts[i], element->count))
            all.starts[i + 1] = SIZE_MAX;
        all.vertex_count += element->is_vertex ? element->count : 0;
        faces += wf_text_is(element->name, "face") ? element->count : 0;
    }
    wf_chunk_inputs inputs = {};
    return (schema->encoding == WF_ENCODING_TEXT ? cut_text(context, &all, body, &inputs)
                                                 : cut_binary(context, &all, body, &inputs)) &&
           wf_mesh_check_size(context, all.vertex_count, faces, 0) &&
           WF_RESERVE(context, &mesh->vertices, all.vertex_count) &&
           wf_read_chunks(context, &inputs, wf_read_records, &all, mesh, nullptr);
}

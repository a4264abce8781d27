/* Wavefront OBJ: the statements v, f and l, and the names in o and g. The others do not change a
 * line drawing. */
#include "core/base/wide.h"
#include "core/read/formats.h"
#include "core/read/obj/plain.h"
#include "core/read/text/chunks.h"

/* How far a chunk's indices reach. They are checked once every vertex is counted. */
typedef struct {
    wf_highest_index highest; /* in the whole file */
    int64_t lowest;           /* from 0, in the chunk: a relative index may reach before it */
    const char *lowest_at;
    size_t vertices;
} reach;

WF_INLINE void note_highest(wf_highest_index *highest, int64_t index, const char *at) {
    highest->at = index > highest->index ? at : highest->at;
    highest->index = index > highest->index ? index : highest->index;
}

/* ---- Any statement ---- */

/* Passes blanks, and line ends that a backslash joins. False at the end of the statement. */
WF_INLINE bool next_word(wf_cursor *cursor) {
    if (__builtin_expect(cursor->end - cursor->at >= 2, true)) {
        if (cursor->at[0] == '\n')
            return false;
        if (__builtin_expect(cursor->at[0] == ' ' && (uint8_t)(cursor->at[1] - '+') <= '9' - '+',
                             true)) {
            cursor->at++;
            return true;
        }
    }
    while (wf_peek(cursor) < '+' || wf_peek(cursor) == '\\') {
        wf_skip_blanks(cursor);
        wf_cursor next = *cursor;
        if (!wf_take(&next, '\\'))
            return !wf_at_line_end(cursor);
        wf_skip_blanks(&next);
        if (!wf_take_line_end(&next))
            break;
        *cursor = next;
    }
    return true;
}

/* The end of the word at the cursor, or null if it is no kind of number. */
static const char *end_of_number(WF_CURSOR_MEMBERS) {
    wf_cursor cursor = {at, end, origin};
    wf_text word = wf_take_word(&cursor);
    double ignored;
    return wf_scan_coordinate(&at, end, &ignored, &(wf_fineness){}) ? at
           : wf_is_non_finite(word)                                 ? cursor.at
                                                                    : nullptr;
}

/* A weight or a colour may follow the position. Anything else would hide a lost line break. */
WF_INLINE bool skip_extras(wf_context *context, wf_cursor *cursor) {
    while (next_word(cursor)) {
        wf_cursor start = *cursor;
        wf_skip_range(cursor, '+', '9');
        if (!wf_at_word_end(cursor))
            cursor->at = end_of_number(WF_MEMBERS(start));
        if (!cursor->at || cursor->at == start.at || !wf_at_word_end(cursor))
            return wf_fail_expected(context, start, "a number or the end of the line");
    }
    return true;
}

WF_INLINE bool read_vertex(wf_context *context, wf_cursor *cursor, wf_chunk *chunk) {
    double xyz[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        next_word(cursor);
        if (!wf_take_coordinate(context, cursor, &xyz[axis], &chunk->fineness))
            return false;
    }
    if (!skip_extras(context, cursor))
        return false;
    return WF_CHUNK_PUSH(context, chunk, vertices, ((wf_vec3){xyz[0], xyz[1], xyz[2]}));
}

/* Takes v, v/vt, v//vn or v/vt/vn. */
WF_INLINE bool take_vertex(wf_context *context, wf_cursor *cursor, const wf_chunk *chunk,
                           reach *range, uint32_t *vertex) {
    wf_cursor start = *cursor;
    int64_t index;
    bool scanned = wf_scan_integer(&cursor->at, cursor->end, &index);
    if (wf_peek(cursor) == '/')
        wf_skip_range(cursor, '-', '9');
    if (!scanned || !wf_at_word_end(cursor))
        return wf_fail_expected(context, start, "a vertex index");
    if (index > 0) {
        note_highest(&range->highest, index, start.at);
        *vertex = (uint32_t)(index - 1);
        return true;
    }
    if (index == 0)
        return wf_fail_line(context, start, "vertex 0 does not exist; OBJ indices start at 1");
    index += (int64_t)chunk->mesh.vertices.count;
    if (index < range->lowest) {
        range->lowest = index;
        range->lowest_at = start.at;
    }
    *vertex = WF_CHUNK_START + (uint32_t)index;
    return true;
}

static size_t count_slashes(wf_text word) {
    size_t count = 0;
    for (size_t i = 0; i < word.size; i++)
        count += word.data[i] == '/';
    return count;
}

/* A face's corners all have one form, so a shorter one at the very end shows a cut. */
static bool check_last_face(wf_context *context, WF_CURSOR_MEMBERS) {
    wf_cursor face = {at, end, origin};
    next_word(&face);
    wf_text first = wf_take_word(&face), last = first;
    while (next_word(&face))
        last = wf_take_word(&face);
    bool open_ended = last.data[last.size - 1] == '/' && first.data[first.size - 1] != '/';
    return (count_slashes(last) >= count_slashes(first) && !open_ended) ||
           wf_fail_line(context, face, "the file is cut off at '%s'", wf_excerpt(last).text);
}

/* Old versions of Blender wrote a loose edge as a face of two corners. In any other file that is
 * a slip, which has cost a face. */
static bool is_loose_edge(WF_CURSOR_MEMBERS) {
    wf_text before = {origin, (size_t)(at - origin)};
    return at < end && wf_text_skip(&before, "# blender");
}

WF_INLINE bool read_line(wf_context *context, wf_cursor *cursor, wf_chunk *chunk, reach *range) {
    size_t size = 0;
    for (uint32_t previous = 0, vertex; next_word(cursor); previous = vertex, size++)
        if (!take_vertex(context, cursor, chunk, range, &vertex) ||
            (size > 0 && !(WF_CHUNK_PUSH(context, chunk, edges, previous) &&
                           WF_CHUNK_PUSH(context, chunk, edges, vertex))))
            return false;
    return size >= 2 ||
           wf_fail_line(context, *cursor, "a line needs 2 or more vertices but has %zu", size);
}

WF_INLINE bool read_face(wf_context *context, wf_cursor *cursor, wf_chunk *chunk, reach *range) {
    wf_cursor start = *cursor;
    size_t size = 0;
    for (uint32_t vertex; next_word(cursor); size++)
        if (!take_vertex(context, cursor, chunk, range, &vertex) ||
            !WF_CHUNK_PUSH(context, chunk, corners, vertex))
            return false;
    if (size == 2 && is_loose_edge(WF_MEMBERS(*cursor))) {
        chunk->mesh.corners.count -= size;
        return read_line(context, &start, chunk, range);
    }
    if (size < 3)
        return wf_fail_line(context, *cursor, "a face needs 3 or more vertices but has %zu%s", size,
                            cursor->at == cursor->end ? "; the file may be cut off" : "");
    return (cursor->at < cursor->end || check_last_face(context, WF_MEMBERS(start))) &&
           wf_mesh_end_face(context, &chunk->mesh, size);
}

WF_INLINE bool at_letter(const wf_cursor *cursor) {
    return (unsigned char)((wf_peek(cursor) | 0x20) - 'a') < 26 || wf_peek(cursor) == '_';
}

WF_INLINE bool read_statement(wf_context *context, wf_cursor *cursor, wf_chunk *chunk,
                              reach *range) {
    wf_cursor start = *cursor;
    char initial = (char)(*cursor->at++ | 0x20);
    if (!at_letter(cursor)) {
        if (initial == 'v')
            return read_vertex(context, cursor, chunk);
        if (initial == 'f')
            return read_face(context, cursor, chunk, range);
        if (initial == 'l')
            return read_line(context, cursor, chunk, range);
        if ((initial == 'o' || initial == 'g') && wf_is_space(wf_peek(cursor)) &&
            !wf_take_label(context, WF_MEMBERS(*cursor), initial == 'g', &chunk->mesh,
                           &chunk->labels))
            return false;
    }
    *cursor = start;
    if (wf_take_bom(cursor)) /* files that were joined end to end */
        return true;
    if (wf_take_letters(cursor, "fo") && wf_is_blank(wf_peek(cursor))) /* the old name of f */
        return read_face(context, cursor, chunk, range);
    if (wf_take_letters(&start, "surf") && wf_is_blank(wf_peek(&start)))
        return wf_fail_line(context, start,
                            "free-form surfaces are not read; export the model as a polygon mesh");
    /* A backslash here is more likely the end of a Windows path than a continued line. */
    wf_skip_line(cursor);
    return true;
}

/* ---- The file ---- */

/* As wf_take_plain_vertices, for numbers of any form. Out of line, it has the registers to itself.
 */
[[gnu::noinline]] static const char *take_vertices(const char *line, const char *end,
                                                   wf_chunk *chunk) {
    wf_points *vertices = &chunk->mesh.vertices;
    for (; vertices->count < vertices->capacity; vertices->count++) {
        wf_cursor cursor = {line, end, nullptr};
        double xyz[3];
        if (!wf_take(&cursor, 'v'))
            return line;
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
            if (!wf_take(&cursor, ' ') ||
                !wf_scan_coordinate(&cursor.at, end, &xyz[axis], &chunk->fineness))
                return line;
        wf_vec3 point = {xyz[0], xyz[1], xyz[2]};
        if (!wf_take_line_end(&cursor) || !wf_is_point(point))
            return line;
        vertices->items[vertices->count] = point;
        line = cursor.at;
    }
    return line;
}

static const char *take_plain_lines(wf_cursor cursor, bool faces, wf_chunk *chunk, reach *range) {
    wf_mesh *mesh = &chunk->mesh;
    if (faces)
        return WF_WIDEST(wf_take_plain_triangles)(WF_MEMBERS(cursor), &mesh->corners,
                                                  &range->highest);
    return take_vertices(
        WF_WIDEST(wf_take_plain_vertices)(WF_MEMBERS(cursor), &mesh->vertices, &chunk->fineness),
        cursor.end, chunk);
}

/* Taking plain lines pays only for a run of them. So in a file of another style, or one that lists
 * each face's vertices just before it, that is tried ever more seldom. */
static bool read_chunk(wf_context *context, void *shared, wf_chunk *chunk) {
    enum { SHORT_RUN = 200 /* bytes */ };
    wf_cursor cursor = chunk->input.cursor;
    reach range = {};
    size_t misses = 0; /* in a row */
    while (wf_find_content(&cursor)) {
        const char *line = cursor.at;
        bool is_face = *line == 'f', is_vertex = cursor.end - line > 1 && !memcmp(line, "v ", 2);
        if (is_face ? !chunk->mesh.face_ends.count : is_vertex) {
            if ((misses & (misses - 1)) == 0)
                cursor.at = take_plain_lines(cursor, is_face, chunk, &range);
            misses = cursor.at - line < SHORT_RUN ? misses + 1 : 0;
        }
        if (cursor.at == line && !read_statement(context, &cursor, chunk, &range))
            return false;
    }
    range.vertices = chunk->mesh.vertices.count;
    ((reach *)shared)[chunk->number] = range;
    return true;
}

static bool check_reach(wf_context *context, wf_cursor file, reach range, size_t before,
                        size_t total) {
    if (range.highest.index > (int64_t)total) {
        file.at = range.highest.at;
        return wf_fail_line(context, file, "vertex %lld does not exist; there are %zu",
                            (long long)range.highest.index, total);
    }
    if (range.lowest >= -(int64_t)before)
        return true;
    int64_t index = 0;
    file.at = range.lowest_at;
    wf_scan_integer(&file.at, file.end, &index);
    return wf_fail_line(context, file, "vertex %lld does not exist; there are %lld before it",
                        (long long)index, (long long)before + range.lowest - index);
}

bool wf_read_obj(wf_context *context, wf_text input, wf_mesh *mesh) {
    mesh->source = WF_SOURCE_FILE;
    mesh->y_up = true;
    wf_cursor file = wf_cursor_over(input);
    wf_chunk_inputs inputs = {};
    if (!wf_cut_text(context, file, wf_cut_at_line, &inputs))
        return false;
    reach *ranges = WF_NEW(context, reach, inputs.count);
    wf_labels labels = {};
    if (!ranges || !wf_read_chunks(context, &inputs, read_chunk, ranges, mesh, &labels))
        return false;
    for (size_t i = 0, before = 0; i < inputs.count; before += ranges[i++].vertices)
        if (!check_reach(context, file, ranges[i], before, mesh->vertices.count))
            return false;
    return wf_parts_of_labels(context, &labels, true, &mesh->parts);
}

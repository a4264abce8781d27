/* STL, as text and binary. The stored normals are often wrong, and are never read. */
#include "core/read/stl/stl.h"

#include "core/read/formats.h"
#include "core/read/text/chunks.h"
#include "core/surface/weld.h"

enum { COUNT_OFFSET = 80, HEADER_SIZE = 84, FACET_SIZE = 50, NORMAL_SIZE = 12, POINT_SIZE = 12 };

/* ---- Corners ---- */

/* STL repeats a vertex for each of its facets, about six times. Most repeats come close together,
 * and are dropped here; the weld finds the rest. */
enum { RECENT_BITS = 12, RECENT_COUNT = 1 << RECENT_BITS };

/* The chunk needs room for a vertex and a corner. `recent` starts as zeros. */
WF_INLINE void add_corner(wf_mesh *chunk, uint32_t *recent, wf_vec3 point) {
    uint32_t *slot = &recent[wf_hash_point(point) >> (64 - RECENT_BITS)];
    uint32_t count = (uint32_t)chunk->vertices.count, seen = *slot;
    wf_vec3 *vertices = chunk->vertices.items;
    vertices[count] = point;
    uint64_t own[3], other[3];
    memcpy(own, &point, sizeof own);
    memcpy(other, &vertices[seen], sizeof other);
    /* No branch: hits and misses are as good as random. */
    uint32_t hit =
        ((own[0] ^ other[0]) | (own[1] ^ other[1]) | (own[2] ^ other[2]) | (seen == count)) == 0;
    uint32_t vertex = count ^ ((count ^ seen) & -hit);
    *slot = vertex;
    chunk->vertices.count = count + 1 - hit;
    chunk->corners.items[chunk->corners.count++] = WF_CHUNK_START + vertex;
}

/* ---- Binary ---- */

static size_t declared_facets(wf_text input) {
    uint32_t count;
    memcpy(&count, input.data + COUNT_OFFSET, sizeof count);
    return count;
}

static size_t whole_facets(wf_text input) {
    return (input.size - HEADER_SIZE) / FACET_SIZE;
}

WF_INLINE wf_vec3 corner_of(const char *facet, size_t corner) {
    float xyz[3];
    memcpy(xyz, facet + NORMAL_SIZE + POINT_SIZE * corner, sizeof xyz);
    return (wf_vec3){xyz[0], xyz[1], xyz[2]};
}

static bool is_likely(double coordinate) {
    return coordinate == 0 || (fabs(coordinate) > 1e-24 && fabs(coordinate) < 1e12);
}

/* Whether the first facets hold numbers of a size that models have, and not only zeros. */
static bool starts_with_facets(wf_text input) {
    double sum = 0;
    for (size_t i = 0; i < 3 * wf_min_size(whole_facets(input), 8); i++) {
        wf_vec3 point = corner_of(input.data + HEADER_SIZE + FACET_SIZE * (i / 3), i % 3);
        if (!is_likely(point.x) || !is_likely(point.y) || !is_likely(point.z))
            return false;
        sum += wf_dot(point, point);
    }
    return sum > 0;
}

/* Four bytes of text would count 150 million facets or more. */
static bool holds_its_facets(wf_text input) {
    return input.size >= HEADER_SIZE && declared_facets(input) > 0 &&
           declared_facets(input) <= whole_facets(input);
}

bool wf_is_binary_stl(wf_text input) {
    return input.size >= HEADER_SIZE &&
           (input.size == HEADER_SIZE + FACET_SIZE * declared_facets(input) ||
            (holds_its_facets(input) && starts_with_facets(input)));
}

static bool has_nul(wf_text input) {
    return memchr(input.data, 0, wf_min_size(input.size, 512));
}

bool wf_may_be_binary_stl(wf_text input) {
    if (input.size < HEADER_SIZE || !has_nul(input))
        return false;
    if (whole_facets(input) == 0)
        return declared_facets(input) > 0 && declared_facets(input) < 1 << 24;
    return holds_its_facets(input) || starts_with_facets(input);
}

static const char *cut_at_record(const char *start, wf_cursor cursor) {
    return start + wf_min_size((size_t)(WF_CHUNK_BYTES / FACET_SIZE + 1) * FACET_SIZE,
                               (size_t)(cursor.end - start));
}

static bool read_binary_chunk(wf_context *context, void *shared, wf_chunk *chunk) {
    (void)shared;
    wf_cursor cursor = chunk->input.cursor;
    size_t corners = 3 * (wf_cursor_rest(cursor).size / FACET_SIZE);
    if (!WF_RESERVE(context, &chunk->mesh.vertices, corners) ||
        !WF_RESERVE(context, &chunk->mesh.corners, corners))
        return false;
    uint32_t recent[RECENT_COUNT] = {0};
    wf_mesh mesh = chunk->mesh; /* a copy, so that its counts stay in registers */
    for (; cursor.at < cursor.end; cursor.at += FACET_SIZE) {
        for (size_t corner = 0; corner < 3; corner++) {
            wf_vec3 point = corner_of(cursor.at, corner);
            size_t byte = (size_t)(cursor.at - cursor.origin);
            if (!wf_is_coordinate(point.x + point.y + point.z)) /* floats cannot add up so far */
                return wf_fail(context, WF_ERROR_MESH,
                               "triangle %zu, at byte %zu: a coordinate is not a finite number",
                               (byte - HEADER_SIZE) / FACET_SIZE, byte);
            add_corner(&mesh, recent, point);
        }
    }
    chunk->mesh = mesh;
    return true;
}

static bool read_binary(wf_context *context, wf_text input, wf_mesh *mesh) {
    if (input.size < HEADER_SIZE)
        return wf_fail(context, WF_ERROR_MESH,
                       "the binary STL is cut off at byte %zu, inside its header", input.size);
    size_t count = declared_facets(input);
    if (count == 0 && (input.size - HEADER_SIZE) % FACET_SIZE == 0 && starts_with_facets(input))
        count = whole_facets(input); /* written to a stream, and the count never filled in */
    if (count > whole_facets(input))
        return wf_fail(context, WF_ERROR_MESH,
                       "the binary STL is cut off at byte %zu: its header counts %zu triangles, "
                       "but there are %zu",
                       input.size, count, whole_facets(input));
    const char *facets = input.data + HEADER_SIZE;
    wf_chunk_inputs inputs = {0};
    return wf_mesh_check_size(context, 0, count, 0) &&
           wf_cut_text(context, (wf_cursor){facets, facets + FACET_SIZE * count, input.data},
                       cut_at_record, &inputs) &&
           wf_read_chunks(context, &inputs, read_binary_chunk, NULL, mesh, NULL);
}

/* ---- Text ---- */

WF_INLINE bool take_keyword(wf_cursor *cursor, const char *keyword) {
    wf_skip_space(cursor);
    return wf_take_letters(cursor, keyword);
}

/* Takes "endloop" and the like, which some programs write as two words. */
WF_INLINE bool take_end(wf_cursor *cursor, const char *keyword) {
    wf_cursor after = *cursor;
    if (!take_keyword(&after, "end") || !take_keyword(&after, keyword))
        return false;
    *cursor = after;
    return true;
}

/* A normal may be missing, or be any words, such as -1.#IND. */
WF_INLINE void skip_to_vertices(wf_cursor *cursor) {
    take_keyword(cursor, "normal");
    for (int axis = 0; axis < 3; axis++) {
        wf_skip_blanks(cursor);
        char initial = wf_lower(wf_peek(cursor));
        if (initial != 'o' && initial != 'v')
            wf_skip_word(cursor);
    }
    if (take_keyword(cursor, "outer"))
        take_keyword(cursor, "loop");
}

WF_INLINE bool read_facet(wf_context *context, wf_cursor *cursor, wf_chunk *chunk,
                          uint32_t *recent) {
    skip_to_vertices(cursor);
    size_t size = 0;
    for (; take_keyword(cursor, "vertex"); size++) {
        double xyz[3];
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            wf_skip_blanks(cursor);
            if (!wf_take_coordinate(context, cursor, &xyz[axis]))
                return false;
        }
        if (!WF_CHUNK_RESERVE(context, chunk, vertices, 1) ||
            !WF_CHUNK_RESERVE(context, chunk, corners, 1))
            return false;
        add_corner(&chunk->mesh, recent, (wf_vec3){xyz[0], xyz[1], xyz[2]});
    }
    if (size < 3)
        return wf_fail_expected(context, *cursor, "'vertex' (a facet needs 3)");
    take_end(cursor, "loop");
    wf_skip_space(cursor);
    if (!take_end(cursor, "facet"))
        return wf_fail_expected(context, *cursor, "'endfacet'");
    return wf_mesh_end_face(context, &chunk->mesh, size);
}

static bool read_text_chunk(wf_context *context, void *shared, wf_chunk *chunk) {
    const wf_cursor *file = shared;
    /* It sees past the chunk, so that an error can tell the next facet from the end of the file. */
    wf_cursor cursor = {chunk->input.cursor.at, file->end, file->origin};
    uint32_t recent[RECENT_COUNT] = {0};
    bool closed = false;
    while (wf_find_content(&cursor) && cursor.at < chunk->input.cursor.end) {
        if (wf_take_letters(&cursor, "facet")) {
            closed = false;
            if (!read_facet(context, &cursor, chunk, recent))
                return false;
        } else if (!wf_take_mark(&cursor)) {
            if (take_end(&cursor, "solid")) {
                closed = true;
            } else if (wf_take_letters(&cursor, "solid")) {
                closed = false;
                if (!wf_take_label(context, WF_MEMBERS(cursor), false, &chunk->mesh,
                                   &chunk->labels))
                    return false;
            } else if (!closed && !wf_take_letters(&cursor, "color")) {
                return wf_fail_expected(context, cursor, "'facet' or 'endsolid'");
            }
            wf_skip_line(&cursor);
        }
    }
    return closed || cursor.at < cursor.end || wf_fail_expected(context, cursor, "'endsolid'");
}

static const char *cut_at_facet(const char *start, wf_cursor cursor) {
    (void)start;
    for (wf_skip_line(&cursor); wf_find_content(&cursor); wf_skip_line(&cursor)) {
        wf_cursor word = cursor;
        if (wf_take_letters(&word, "facet"))
            break;
    }
    return cursor.at;
}

/* "solid" proves nothing, as many binary headers start with it; nor does a NUL in a name. */
static bool is_text(wf_text input) {
    if (wf_is_binary_stl(input) || holds_its_facets(input))
        return false;
    wf_cursor cursor = wf_cursor_over(input);
    wf_find_content(&cursor);
    wf_skip_line(&cursor);
    return !has_nul(input) || take_keyword(&cursor, "facet");
}

bool wf_read_stl(wf_context *context, wf_text input, wf_mesh *mesh) {
    mesh->source = WF_SOURCE_FILE;
    if (!is_text(input))
        return read_binary(context, input, mesh);
    wf_cursor file = wf_cursor_over(input);
    wf_chunk_inputs inputs = {0};
    wf_labels labels = {0};
    return wf_cut_text(context, file, cut_at_facet, &inputs) &&
           wf_read_chunks(context, &inputs, read_text_chunk, &file, mesh, &labels) &&
           wf_parts_of_labels(context, &labels, false, &mesh->parts);
}

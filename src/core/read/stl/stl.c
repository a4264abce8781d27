/* STL as text. Its stored normals are often wrong, and are never read. */
#include "core/read/formats.h"
#include "core/read/stl/binary.h"
#include "core/read/stl/corners.h"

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
            if (!wf_take_coordinate(context, cursor, &xyz[axis], &chunk->fineness))
                return false;
        }
        if (!WF_CHUNK_RESERVE(context, chunk, vertices, 1) ||
            !WF_CHUNK_RESERVE(context, chunk, corners, 1))
            return false;
        wf_stl_add_corner(&chunk->mesh, recent, (wf_vec3){xyz[0], xyz[1], xyz[2]});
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
    uint32_t recent[WF_STL_RECENT_COUNT] = {};
    bool closed = false;
    while (wf_find_content(&cursor) && cursor.at < chunk->input.cursor.end) {
        if (wf_take_letters(&cursor, "facet")) {
            closed = false;
            if (!read_facet(context, &cursor, chunk, recent))
                return false;
        } else if (!wf_take_bom(&cursor)) {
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

static const char *cut_at_facet(const char *, wf_cursor cursor) {
    for (wf_skip_line(&cursor); wf_find_content(&cursor); wf_skip_line(&cursor)) {
        wf_cursor word = cursor;
        if (wf_take_letters(&word, "facet"))
            break;
    }
    return cursor.at;
}

/* "solid" proves nothing, as many binary headers start with it; nor does a NUL in a name. */
static bool is_text(wf_text input) {
    if (wf_is_binary_stl(input) || wf_holds_counted_facets(input))
        return false;
    wf_cursor cursor = wf_cursor_over(input);
    wf_find_content(&cursor);
    wf_skip_line(&cursor);
    return !wf_has_early_nul(input) || take_keyword(&cursor, "facet");
}

bool wf_read_stl(wf_context *context, wf_text input, wf_mesh *mesh) {
    mesh->source = WF_SOURCE_FILE;
    if (!is_text(input))
        return wf_read_binary_stl(context, input, mesh);
    wf_cursor file = wf_cursor_over(input);
    wf_chunk_inputs inputs = {};
    wf_labels labels = {};
    return wf_cut_text(context, file, cut_at_facet, &inputs) &&
           wf_read_chunks(context, &inputs, read_text_chunk, &file, mesh, &labels) &&
           wf_parts_of_labels(context, &labels, false, &mesh->parts);
}

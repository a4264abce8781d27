/* One scanner for every way to write a list of vertices, edges or faces. cJSON would take ten times
 * as long over these, and more than ten times the memory. */
#include "core/read/json/lists.h"

#include "core/options/value.h"
#include "core/read/read.h"
#include "core/read/text/chunks.h"

const char *const wf_list_names[] = {"vertices", "edges", "faces", nullptr};

typedef enum {
    NESTED,  /* [[0,1],[1,2]], or objects for vertices */
    FLAT,    /* [0,1,1,2], or without the brackets for vertices and edges */
    GROUPED, /* 0,1;1,2 */
} layout;

typedef struct {
    wf_list_kind kind;
    layout layout;
    wf_cursor items; /* inside any outer brackets; `origin` may be null */
    size_t vertex_count;
} list;

/* The numbers in an item. A face may have more, unless its list is flat. */
WF_INLINE size_t width_of(wf_list_kind kind) {
    return kind == WF_LIST_EDGES ? 2 : 3;
}

static size_t count_of(char c, const char *at, const char *end) {
    size_t count = 0;
    for (; at < end; at++)
        count += *at == c;
    return count;
}

/* ---- Errors ---- */

static size_t item_number(const list *all, const char *at) {
    const char *start = all->items.at;
    if (all->layout == FLAT)
        return count_of(',', start, at) / width_of(all->kind);
    if (all->layout == GROUPED)
        return count_of(';', start, at);
    return count_of(']', start, at) + count_of('}', start, at);
}

#define item_error(context, all, at, ...)                                                          \
    record_item_error(context, all, at, wf_cause_of(__VA_ARGS__).text)
#define fail_item(context, all, at, ...) (item_error(context, all, at, __VA_ARGS__), false)
#define fail_expected(context, all, at, wanted) (record_unexpected(context, all, at, wanted), false)

[[gnu::cold]] static void record_item_error(wf_context *context, const list *all, const char *at,
                                            const char *cause) {
    const char *name = wf_list_names[all->kind];
    wf_cause place = {""};
    if (all->items.origin) {
        wf_place found = wf_place_of((wf_cursor){at, all->items.end, all->items.origin});
        place = wf_cause_of(" (line %zu, column %zu)", found.line, found.column);
    }
    wf_record_error(context, WF_ERROR_MESH, name, "%s[%zu]: %s%s", name, item_number(all, at),
                    cause, place.text);
}

static bool is_separator(char c) {
    return wf_is_space(c) || (c && strchr(",;:[]{}", c));
}

[[gnu::cold]] static void record_unexpected(wf_context *context, const list *all, const char *at,
                                            const char *wanted) {
    wf_text word = {at, at < all->items.end};
    while (at + word.size < all->items.end && !is_separator(*at) && !is_separator(at[word.size]))
        word.size++;
    if (word.size)
        item_error(context, all, at, "expected %s but found '%s'", wanted, wf_excerpt(word).text);
    else
        item_error(context, all, at, "expected %s but the list ends", wanted);
}

/* ---- Items ---- */

WF_INLINE bool take_coordinate(wf_context *context, const list *all, wf_cursor *cursor,
                               double *value) {
    wf_skip_space(cursor);
    const char *start = cursor->at;
    return (wf_scan_double(&cursor->at, cursor->end, value) && wf_is_coordinate(*value)) ||
           fail_expected(context, all, start, "a coordinate (" WF_COORDINATE_RULE ")");
}

WF_INLINE bool take_index(wf_context *context, const list *all, wf_cursor *cursor,
                          uint32_t *vertex) {
    wf_skip_space(cursor);
    const char *start = cursor->at;
    int64_t index;
    if (!wf_scan_index(&cursor->at, cursor->end, &index))
        return fail_expected(context, all, start, "a vertex index (a whole number)");
    *vertex = (uint32_t)index;
    return (uint64_t)index < all->vertex_count ||
           fail_item(context, all, start, "vertex %lld does not exist; there are %zu",
                     (long long)index, all->vertex_count);
}

WF_INLINE bool check_size(wf_context *context, const list *all, const char *item, size_t size) {
    if (all->kind == WF_LIST_FACES)
        return size >= 3 ||
               fail_item(context, all, item, "a face needs 3 or more vertices but has %zu", size);
    const char *rule =
        all->kind == WF_LIST_EDGES ? "an edge needs 2 vertices" : "a vertex needs 3 coordinates";
    return size == width_of(all->kind) ||
           fail_item(context, all, item, "%s but has %zu", rule, size);
}

/* Takes numbers and the commas between them, and the `closer` after them unless that is 0. */
WF_INLINE bool read_numbers(wf_context *context, const list *all, wf_list_kind kind,
                            wf_cursor *cursor, char closer, wf_chunk *chunk) {
    const char *item = cursor->at;
    size_t size = 0, most = all->layout == FLAT ? width_of(kind) : SIZE_MAX;
    double xyz[4] = {};
    do {
        uint32_t vertex;
        if (kind == WF_LIST_VERTICES) {
            if (!take_coordinate(context, all, cursor, &xyz[wf_min_size(size, 3)]))
                return false;
        } else if (!take_index(context, all, cursor, &vertex) ||
                   !(kind == WF_LIST_EDGES ? WF_CHUNK_PUSH(context, chunk, edges, vertex)
                                           : WF_CHUNK_PUSH(context, chunk, corners, vertex))) {
            return false;
        }
    } while (++size < most && wf_take_next(cursor, ','));
    if (closer ? !wf_take(cursor, closer)
               : size < most && cursor->at < cursor->end && *cursor->at != ';')
        return fail_expected(context, all, cursor->at, closer ? "',' or ']'" : "','");
    if (!check_size(context, all, item, size))
        return false;
    if (kind == WF_LIST_VERTICES)
        return WF_CHUNK_PUSH(context, chunk, vertices, ((wf_vec3){xyz[0], xyz[1], xyz[2]}));
    return kind == WF_LIST_EDGES || wf_mesh_end_face(context, &chunk->mesh, size);
}

/* Takes the members of {"x": 1, "y": 2, "z": 3} in any order, and the closing brace. */
WF_INLINE bool read_object(wf_context *context, const list *all, wf_cursor *cursor,
                           wf_chunk *chunk) {
    const char *item = cursor->at;
    double xyz[3] = {NAN, NAN, NAN};
    do {
        wf_skip_space(cursor);
        const char *key = cursor->at;
        bool quoted = cursor->end - key >= 3 && key[0] == '"' && key[2] == '"';
        unsigned axis = quoted ? (unsigned)(wf_lower(key[1]) - 'x') : 3;
        if (axis >= 3 || !isnan(xyz[axis]))
            return fail_expected(context, all, key, "\"x\", \"y\" and \"z\" once each");
        cursor->at += 3;
        if (!wf_take_next(cursor, ':'))
            return fail_expected(context, all, cursor->at, "':'");
        if (!take_coordinate(context, all, cursor, &xyz[axis]))
            return false;
    } while (wf_take_next(cursor, ','));
    if (!wf_take(cursor, '}'))
        return fail_expected(context, all, cursor->at, "',' or '}'");
    for (int axis = 0; axis < 3; axis++)
        if (isnan(xyz[axis]))
            return fail_item(context, all, item, "\"%c\" is missing", 'x' + axis);
    return WF_CHUNK_PUSH(context, chunk, vertices, ((wf_vec3){xyz[0], xyz[1], xyz[2]}));
}

WF_INLINE bool read_item(wf_context *context, const list *all, wf_list_kind kind, wf_cursor *cursor,
                         wf_chunk *chunk) {
    if (all->layout != NESTED)
        return read_numbers(context, all, kind, cursor, 0, chunk);
    if (wf_take_next(cursor, '['))
        return read_numbers(context, all, kind, cursor, ']', chunk);
    if (kind == WF_LIST_VERTICES && wf_take(cursor, '{'))
        return read_object(context, all, cursor, chunk);
    return fail_expected(context, all, cursor->at, "'['");
}

/* Every chunk but the last ends with a separator. */
WF_INLINE bool read_items(wf_context *context, const list *all, wf_list_kind kind,
                          wf_chunk *chunk) {
    wf_cursor cursor = chunk->input.cursor;
    bool last = cursor.end == all->items.end;
    do {
        if (!read_item(context, all, kind, &cursor, chunk))
            return false;
        if (!wf_take_next(&cursor, all->layout == GROUPED ? ';' : ','))
            return (last && cursor.at == cursor.end) ||
                   fail_expected(context, all, cursor.at, "',' or the end of the list");
        wf_skip_space(&cursor);
    } while (last || cursor.at < cursor.end);
    return true;
}

/* The kind is a constant in each call, so that each gets a loop of its own. */
static bool read_chunk(wf_context *context, void *shared, wf_chunk *chunk) {
    const list *all = shared;
    if (all->kind == WF_LIST_VERTICES)
        return read_items(context, all, WF_LIST_VERTICES, chunk);
    if (all->kind == WF_LIST_EDGES)
        return read_items(context, all, WF_LIST_EDGES, chunk);
    return read_items(context, all, WF_LIST_FACES, chunk);
}

/* ---- Lists ---- */

static const char *after(char separator, wf_cursor cursor) {
    const char *found = memchr(cursor.at, separator, wf_cursor_rest(cursor).size);
    return found ? found + 1 : cursor.end;
}

static const char *cut_nested(const char *, wf_cursor cursor) {
    while (cursor.at < cursor.end && *cursor.at != ']' && *cursor.at != '}')
        cursor.at++;
    return after(',', cursor);
}

/* After a multiple of six numbers, which is a whole number of items of any kind. */
static const char *cut_flat(const char *start, wf_cursor cursor) {
    size_t commas = count_of(',', start, cursor.at);
    do
        cursor.at = after(',', cursor);
    while (++commas % 6 != 0);
    return cursor.at;
}

static const char *cut_grouped(const char *, wf_cursor cursor) {
    return after(';', cursor);
}

static bool read_list(wf_context *context, wf_list_kind kind, wf_text text, const char *origin,
                      wf_mesh *mesh) {
    static wf_cut_rule *const rules[] = {cut_nested, cut_flat, cut_grouped};
    list all = {kind, FLAT, {text.data, text.data + text.size, origin}, mesh->vertices.count};
    wf_cursor *items = &all.items;
    wf_trim_space(items);
    if (wf_take(items, '[')) {
        bool closed = items->at < items->end && items->end[-1] == ']';
        items->end -= closed;
        wf_trim_space(items);
        all.layout = wf_peek(items) == '[' || wf_peek(items) == '{' ? NESTED : FLAT;
        if (!closed)
            return fail_expected(context, &all, items->end, "']'");
    } else if (kind == WF_LIST_FACES || memchr(text.data, ';', text.size)) {
        all.layout = GROUPED;
        items->end -= items->at < items->end && items->end[-1] == ';';
    }
    wf_chunk_inputs inputs = {};
    return items->at == items->end ||
           (wf_cut_text(context, *items, rules[all.layout], &inputs) &&
            wf_read_chunks(context, &inputs, read_chunk, &all, mesh, nullptr));
}

bool wf_read_lists(wf_context *context, const wf_text lists[WF_LIST_KINDS], const char *origin,
                   wf_mesh *mesh) {
    mesh->source = WF_SOURCE_LISTS;
    if (!lists[WF_LIST_VERTICES].data)
        return wf_fail_option(context, "vertices",
                              "vertices is missing: a mesh needs them, with edges or faces");
    for (wf_list_kind kind = 0; kind < WF_LIST_KINDS; kind++)
        if (lists[kind].data && !read_list(context, kind, lists[kind], origin, mesh))
            return false;
    return true;
}

static bool restore_plus_signs(wf_context *context, wf_text *text) {
    if (!text->data || !memchr(text->data, ' ', text->size))
        return true;
    char *copy = WF_NEW(context, char, text->size);
    if (!copy)
        return false;
    wf_copy_with_plus_signs(copy, *text);
    text->data = copy;
    return true;
}

bool wf_read_query(wf_context *context, const wf_options *options, wf_mesh *mesh) {
    wf_text lists[] = {options->vertices, options->edges, options->faces};
    for (wf_list_kind kind = 0; kind < WF_LIST_KINDS; kind++)
        if (!restore_plus_signs(context, &lists[kind]))
            return false;
    return wf_read_lists(context, lists, nullptr, mesh);
}

/* The request is cut into its members by quotes and brackets alone. The mesh's lists then go to the
 * list scanner, and the keys and other values to cJSON. */
#include "core/read/json/request.h"

#include "core/read/json/document.h"
#include "core/read/json/lists.h"
#include "core/read/json/syntax.h"

/* No option is longer, and so nothing longer reaches cJSON. */
enum { LONGEST_VALUE = 64 << 10 };

/* ---- Cutting ---- */

/* The cursor is after an opening quote. False if there is no closing one. */
static bool skip_string(wf_cursor *cursor) {
    while (cursor->at < cursor->end) {
        char c = *cursor->at++;
        if (c == '"')
            return true;
        cursor->at += c == '\\' && cursor->at < cursor->end;
    }
    return false;
}

/* Passes whole blocks that hold no string and no brace, for as long as the list stays open at the
 * end of each. It cannot close and open again unseen: the next member starts with a string. */
static void skip_numbers(wf_cursor *cursor, ptrdiff_t *depth) {
    enum { BLOCK = 112 }; /* the sums fit in a byte, so the loop becomes vector code */
    for (; cursor->end - cursor->at >= BLOCK; cursor->at += BLOCK) {
        uint8_t opened = 0, closed = 0, others = 0;
        for (int i = 0; i < BLOCK; i++) {
            uint8_t c = (uint8_t)cursor->at[i];
            opened = (uint8_t)(opened + (c == '['));
            closed = (uint8_t)(closed + (c == ']'));
            others |= (c == '"') | (c >= '{');
        }
        if (others || *depth + opened - closed <= 0)
            return;
        *depth += opened - closed;
    }
}

/* Stops at the end of the value that the cursor is at. False if the text ends first. */
static bool skip_value(wf_cursor *cursor) {
    enum { BYTES_BETWEEN_TRIES = 1024 };
    const char *next_try = cursor->at;
    for (ptrdiff_t depth = 0; cursor->at < cursor->end;) {
        if (depth > 0 && cursor->at - next_try >= BYTES_BETWEEN_TRIES) {
            skip_numbers(cursor, &depth);
            next_try = cursor->at;
            continue;
        }
        char c = *cursor->at;
        bool closer = c == ']' || c == '}';
        if (depth == 0 && (closer || c == ',' || wf_is_space(c)))
            return true;
        cursor->at++;
        if (c == '"' && !skip_string(cursor))
            return false;
        depth += (c == '[' || c == '{') - closer;
        if (depth == 0 && (closer || c == '"'))
            return true;
    }
    return false;
}

/* `span` gets the key or the value that comes next. */
static bool take_span(wf_cursor *cursor, wf_cursor *span) {
    wf_skip_space(cursor);
    *span = *cursor;
    bool whole = skip_value(cursor);
    span->end = cursor->at;
    return whole && span->at < span->end;
}

typedef enum { NO_MESH, GLTF, LISTS } json_kind;

static json_kind kind_of(wf_text input) {
    static const char *const gltf_keys[] = {"asset", "accessors", "bufferviews", "meshes", nullptr};
    wf_cursor cursor = wf_cursor_over(input), key, value;
    for (bool more = wf_take_next(&cursor, '{');
         more && take_span(&cursor, &key) && *key.at == '"';) {
        wf_text name = {key.at + 1, wf_cursor_rest(key).size - 2};
        if (wf_find_word(gltf_keys, name) >= 0)
            return GLTF;
        if (wf_find_word(wf_list_names, name) >= 0)
            return LISTS;
        more =
            wf_take_next(&cursor, ':') && take_span(&cursor, &value) && wf_take_next(&cursor, ',');
    }
    return NO_MESH;
}

bool wf_json_is_gltf(wf_text input) {
    return kind_of(input) == GLTF;
}

bool wf_json_has_mesh(wf_text input) {
    return input.size && kind_of(input) != NO_MESH;
}

/* ---- Members ---- */

typedef struct {
    wf_text lists[WF_LIST_KINDS];
    wf_options *options;
} request;

static bool note_list(wf_context *context, const char *name, wf_text value, wf_text *list) {
    if (wf_text_is(value, "null"))
        return true;
    if (value.data[0] == '"')
        value = (wf_text){value.data + 1, value.size - 2};
    else if (value.data[0] != '[')
        return wf_fail_option(context, name, "%s must be a list, not '%s'", name,
                              wf_excerpt(value).text);
    if (list->data && wf_text_compare(*list, value) != 0)
        return wf_fail_option(context, name, "%s is given twice, with different values", name);
    *list = value;
    return true;
}

static bool set_option(wf_context *context, wf_options *options, char *name, const cJSON *value) {
    cJSON member = *value;
    member.string = name;
    return wf_options_set_json(context, options, &member);
}

/* cJSON would silently end the string there. */
static bool has_nul_escape(wf_text json) {
    for (size_t i = 0; i + 6 <= json.size; i += json.data[i] == '\\' ? 2 : 1)
        if (memcmp(json.data + i, "\\u0000", 6) == 0)
            return true;
    return false;
}

static bool read_member(wf_context *context, request *found, char *name, wf_cursor value) {
    static const char *const ignored_keys[] = {
        "name", "id", "description", "comment", "metadata", "normals", "uvs", "colors", nullptr};
    wf_text key = wf_text_of(name), text = wf_cursor_rest(value);
    int kind = wf_find_word(wf_list_names, key);
    if (kind >= 0)
        return note_list(context, wf_list_names[kind], text, &found->lists[kind]);
    bool ignored = wf_find_word(ignored_keys, key) >= 0;
    if (text.size > LONGEST_VALUE) /* a misspelt name is the likelier fault, so that comes first */
        return ignored ||
               (set_option(context, found->options, name, &(cJSON){.type = cJSON_NULL}) &&
                wf_fail_option(context, wf_excerpt(key).text, "%s is longer than %d KB",
                               wf_excerpt(key).text, LONGEST_VALUE >> 10));
    if (!ignored && has_nul_escape(text))
        return wf_fail_option(context, wf_excerpt(key).text, "%s cannot hold a NUL character",
                              wf_excerpt(key).text);
    wf_json_document document;
    if (!wf_json_open_span(context, value, &document))
        return false;
    bool read = ignored || set_option(context, found->options, name, document.root);
    wf_json_close(context, &document);
    return read;
}

static bool take_member(wf_context *context, wf_cursor *cursor, request *found) {
    wf_cursor key, value;
    wf_skip_space(cursor);
    if (wf_peek(cursor) != '"' || !take_span(cursor, &key) || key.end - key.at > LONGEST_VALUE)
        return wf_fail_json(context, *cursor, "expected a name in double quotes");
    if (!wf_take_next(cursor, ':'))
        return wf_fail_json(context, *cursor, "expected ':'");
    if (!take_span(cursor, &value))
        return wf_fail_json(context, *cursor, "expected a value");
    wf_json_document name;
    if (!wf_json_open_span(context, key, &name))
        return false;
    bool read = read_member(context, found, name.root->valuestring, value);
    wf_json_close(context, &name);
    return read && wf_poll(context, 16);
}

static bool read_request(wf_context *context, wf_text input, wf_mesh *mesh, wf_options *body) {
    wf_cursor cursor = wf_cursor_over(input);
    request found = {.options = body};
    if (!wf_take_next(&cursor, '{'))
        return wf_fail_json(context, cursor, "expected an object such as {\"vertices\": [...]}");
    if (!wf_take_next(&cursor, '}')) {
        do {
            if (!take_member(context, &cursor, &found))
                return false;
        } while (wf_take_next(&cursor, ','));
        if (!wf_take_next(&cursor, '}'))
            return wf_fail_json(context, cursor, "expected ',' or '}'");
    }
    wf_skip_space(&cursor);
    if (cursor.at < cursor.end)
        return wf_fail_json(context, cursor, "more text follows the object");
    return wf_read_lists(context, found.lists, cursor.origin, mesh);
}

bool wf_read_request(wf_context *context, wf_text input, wf_mesh *mesh, wf_options *body) {
    if (read_request(context, input, mesh, body))
        return true;
    wf_explain_json(context, input);
    return false;
}

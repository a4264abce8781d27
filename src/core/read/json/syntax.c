#include "core/read/json/syntax.h"

#include "core/read/json/document.h"
#include "core/read/json/lists.h"

typedef struct {
    wf_context *context;
    wf_cursor cursor;
    const char *cause;
    const char *list; /* the name of the mesh's list that the cursor is in, or null */
    /* The first thing that JSON allows and such a list does not. If a fault follows, a bracket
     * is missing here. */
    const char *misplaced;
} checker;

static bool check_value(checker *self, unsigned depth);

static bool fault(checker *self, const char *cause) {
    self->cause = cause;
    return false;
}

static bool check_string(checker *self) {
    wf_cursor *cursor = &self->cursor;
    for (cursor->at++; !wf_take(cursor, '"'); cursor->at++) {
        if (wf_is_line_end(wf_peek(cursor)))
            return fault(self, "expected a closing quote");
        if (wf_take(cursor, '\\') && !(wf_peek(cursor) && strchr("\"\\/bfnrtu", wf_peek(cursor))))
            return fault(self, "a backslash must be written twice");
    }
    return true;
}

static bool check_member(checker *self, unsigned depth) {
    wf_cursor *cursor = &self->cursor;
    wf_skip_space(cursor);
    const char *key = cursor->at;
    if (wf_peek(cursor) != '"')
        return fault(self, "expected a name in double quotes");
    if (!check_string(self))
        return false;
    if (depth == 1) {
        int kind = wf_find_word(wf_list_names, (wf_text){key + 1, (size_t)(cursor->at - key) - 2});
        self->list = kind < 0 ? nullptr : wf_list_names[kind];
    }
    if (!(wf_take_next(cursor, ':') || fault(self, "expected ':'")) || !check_value(self, depth))
        return false;
    if (depth == 1)
        self->list = self->misplaced = nullptr;
    return true;
}

static bool check_element(checker *self, unsigned depth) {
    wf_skip_space(&self->cursor);
    char first = wf_peek(&self->cursor);
    if (self->list && !self->misplaced && (first == '"' || (depth > 2 && first == '[')))
        self->misplaced = self->cursor.at;
    return check_value(self, depth);
}

static bool check_container(checker *self, bool is_object, unsigned depth) {
    char closer = is_object ? '}' : ']';
    if (depth > CJSON_NESTING_LIMIT)
        return fault(self, "it is nested too deeply");
    self->cursor.at++;
    if (wf_take_next(&self->cursor, closer))
        return true;
    do {
        if (!(is_object ? check_member : check_element)(self, depth) || !wf_poll(self->context, 1))
            return false;
    } while (wf_take_next(&self->cursor, ','));
    return wf_take(&self->cursor, closer) ||
           fault(self, is_object ? "expected ',' or '}'" : "expected ',' or ']'");
}

static bool check_value(checker *self, unsigned depth) {
    static const char *const words[] = {"true", "false", "null"};
    wf_cursor *cursor = &self->cursor;
    wf_skip_space(cursor);
    char first = wf_peek(cursor);
    if (first == '{' || first == '[')
        return check_container(self, first == '{', depth + 1);
    if (first == '"')
        return check_string(self);
    for (size_t i = 0; i < WF_COUNT_OF(words); i++)
        if (first == words[i][0] && wf_take_letters(cursor, words[i]))
            return true;
    double ignored;
    return wf_scan_double(&cursor->at, cursor->end, &ignored) || fault(self, "expected a value");
}

void wf_explain_json(wf_context *context, wf_text text) {
    if (context->error.status != WF_ERROR_MESH && context->error.status != WF_ERROR_OPTION)
        return;
    checker self = {.context = context, .cursor = wf_cursor_over(text)};
    check_value(&self, 0);
    /* The list scanner has the place too, and also knows the item and what it must be. */
    if (!self.cause || (self.list && context->error.status == WF_ERROR_MESH &&
                        strcmp(self.list, context->error.field) == 0))
        return;
    if (self.misplaced) {
        self.cursor.at = self.misplaced;
        self.cause = "a ']' is missing before this";
    } else if (self.cursor.at == self.cursor.end) {
        self.cause = "it is cut off, or its last bracket is missing";
    }
    wf_reword_error(context, WF_ERROR_MESH, "",
                    wf_describe_json_error(self.cursor, self.cause).text);
}

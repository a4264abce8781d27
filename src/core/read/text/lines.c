#include "core/read/text/lines.h"

wf_cursor wf_cursor_over(wf_text file) {
    wf_cursor cursor = {file.data, file.data + file.size, nullptr};
    wf_take_bom(&cursor);
    cursor.origin = cursor.at;
    while (cursor.end > cursor.at && (cursor.end[-1] == '\0' || cursor.end[-1] == '\x1A'))
        cursor.end--;
    return cursor;
}

wf_text wf_take_word(wf_cursor *cursor) {
    wf_skip_blanks(cursor);
    const char *start = cursor->at;
    while (!wf_is_space(wf_peek(cursor)))
        cursor->at++;
    return (wf_text){start, (size_t)(cursor->at - start)};
}

wf_place wf_place_of(wf_cursor cursor) {
    wf_cursor before = {cursor.origin, cursor.at, cursor.origin};
    wf_place place = {1, 1};
    const char *start = before.at;
    for (wf_skip_line(&before); wf_take_line_end(&before); wf_skip_line(&before)) {
        place.line++;
        start = before.at;
    }
    for (; start < cursor.at; start++)
        place.column += (*start & 0xC0) != 0x80;
    return place;
}

void wf_record_line_error(wf_context *context, WF_CURSOR_MEMBERS, const char *cause) {
    wf_cursor cursor = {at, end, origin};
    wf_record_error(context, WF_ERROR_MESH, "", "line %zu: %s", wf_place_of(cursor).line, cause);
}

void wf_note_fineness(wf_mesh *mesh, wf_fineness fineness) {
    enum { MOST_DECIMALS = 99 };
    mesh->decimals = (int)(fineness.decimals < MOST_DECIMALS ? fineness.decimals : MOST_DECIMALS);
    for (mesh->digits = 0; fineness.digits; fineness.digits /= 10)
        mesh->digits++;
}

void wf_record_unexpected(wf_context *context, WF_CURSOR_MEMBERS, const char *wanted) {
    wf_cursor cursor = {at, end, origin};
    wf_text word = wf_take_word(&cursor);
    if (word.size)
        wf_line_error(
            context, cursor, "expected %s but found '%s'%s", wanted, wf_excerpt(word).text,
            memchr(word.data, ',', word.size) ? "; put blanks between numbers, and no commas" : "");
    else
        wf_line_error(context, cursor, "expected %s but %s", wanted,
                      cursor.at == cursor.end ? "the file is cut off" : "the line ends");
}

bool wf_is_non_finite(wf_text word) {
    wf_cursor cursor = {word.data, word.data + word.size, nullptr};
    if (!wf_take(&cursor, '-'))
        wf_take(&cursor, '+');
    return wf_take_letters(&cursor, "nan") || wf_take_letters(&cursor, "inf");
}

bool wf_take_count(wf_context *context, wf_cursor *cursor, const char *wanted, size_t *count) {
    wf_skip_blanks(cursor);
    wf_cursor start = *cursor;
    int64_t value;
    if (!wf_scan_integer(&cursor->at, cursor->end, &value) || value < 0 || !wf_at_word_end(cursor))
        return wf_fail_expected(context, start, wanted);
    *count = (size_t)value;
    return true;
}

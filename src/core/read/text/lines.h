/* A cursor over the lines and words of a text file. Lines end in LF, CRLF or CR.
 * Nothing counts lines until there is an error, so any thread can start anywhere. */
#ifndef WF_READ_TEXT_LINES_H
#define WF_READ_TEXT_LINES_H

#include "core/base/scan.h"
#include "core/base/text.h"
#include "core/model/mesh.h"
#include "core/read/cause.h"

typedef struct {
    const char *at, *end;
    const char *origin; /* where line 1 starts */
} wf_cursor;

/* A cursor that is passed whole to a function, however seldom, lives in memory and not in
 * registers, which costs a reader a third of its speed. So hot loops pass its members. */
#define WF_MEMBERS(cursor) (cursor).at, (cursor).end, (cursor).origin
#define WF_CURSOR_MEMBERS const char *at, const char *end, const char *origin

/* Over a whole file, less a byte order mark and the NULs or Ctrl-Z that some programs end with. */
wf_cursor wf_cursor_over(wf_text file);

static inline wf_text wf_cursor_rest(wf_cursor cursor) {
    return (wf_text){cursor.at, (size_t)(cursor.end - cursor.at)};
}

/* The end of the text reads as a line feed. */
WF_INLINE char wf_peek(const wf_cursor *cursor) {
    return (char)(cursor->at < cursor->end ? *cursor->at : '\n');
}

WF_INLINE bool wf_take(wf_cursor *cursor, char c) {
    if (cursor->at == cursor->end || *cursor->at != c)
        return false;
    cursor->at++;
    return true;
}

WF_INLINE bool wf_is_line_end(char c) {
    return c == '\n' || c == '\r';
}

WF_INLINE bool wf_is_blank(char c) {
    return c == ' ' || c == '\t';
}

/* Whether the line has nothing left but perhaps a comment. */
WF_INLINE bool wf_at_line_end(const wf_cursor *cursor) {
    return wf_is_line_end(wf_peek(cursor)) || wf_peek(cursor) == '#';
}

WF_INLINE bool wf_at_word_end(const wf_cursor *cursor) {
    char c = wf_peek(cursor);
    return wf_is_space(c) || c == '#' || c == '\\';
}

/* Passes the bytes from `low` to `high`, sixteen at a time. */
WF_INLINE void wf_skip_range(wf_cursor *cursor, uint8_t low, uint8_t high) {
    typedef uint8_t bytes __attribute__((vector_size(16)));
    typedef uint64_t halves __attribute__((vector_size(16)));
    const uint8_t span = (uint8_t)(high - low);
    for (; cursor->end - cursor->at >= 16; cursor->at += 16) {
        bytes block;
        memcpy(&block, cursor->at, sizeof block);
        halves outside = (halves)(block - low > span);
        if (outside[0] | outside[1]) {
            cursor->at += outside[0] ? __builtin_ctzll(outside[0]) >> 3
                                     : 8 + (__builtin_ctzll(outside[1]) >> 3);
            return;
        }
    }
    while (cursor->at < cursor->end && (uint8_t)(*cursor->at - low) <= span)
        cursor->at++;
}

WF_INLINE void wf_skip_blanks(wf_cursor *cursor) {
    while (cursor->at < cursor->end && wf_is_blank(*cursor->at))
        cursor->at++;
}

/* Blanks and line ends. */
WF_INLINE void wf_skip_space(wf_cursor *cursor) {
    while (cursor->at < cursor->end && wf_is_space(*cursor->at))
        cursor->at++;
}

/* Passes any space, and then `c` if that comes next. */
WF_INLINE bool wf_take_next(wf_cursor *cursor, char c) {
    if (wf_take(cursor, c))
        return true;
    wf_skip_space(cursor);
    return wf_take(cursor, c);
}

/* At both ends. */
static inline void wf_trim_space(wf_cursor *cursor) {
    wf_skip_space(cursor);
    while (cursor->end > cursor->at && wf_is_space(cursor->end[-1]))
        cursor->end--;
}

WF_INLINE void wf_skip_word(wf_cursor *cursor) {
    wf_skip_range(cursor, '!', 0xFF);
}

/* Stops at the line's end, not after it. */
WF_INLINE void wf_skip_line(wf_cursor *cursor) {
    for (; !wf_is_line_end(wf_peek(cursor)); cursor->at++) {
        wf_skip_range(cursor, '\r' + 1, 0xFF);
        if (wf_is_line_end(wf_peek(cursor)))
            break;
    }
}

/* Passes one line end, if there is one. */
WF_INLINE bool wf_take_line_end(wf_cursor *cursor) {
    bool carriage_return = wf_take(cursor, '\r');
    return wf_take(cursor, '\n') || carriage_return;
}

/* Passes space and comments. False if nothing else is left. */
WF_INLINE bool wf_find_content(wf_cursor *cursor) {
    for (wf_skip_space(cursor); wf_peek(cursor) == '#'; wf_skip_space(cursor))
        wf_skip_line(cursor);
    return cursor->at < cursor->end;
}

/* Passes `letters`, which are in lower case, if they come next in any letter case. */
WF_INLINE bool wf_take_letters(wf_cursor *cursor, const char *letters) {
    size_t size = strlen(letters);
    if ((size_t)(cursor->end - cursor->at) < size)
        return false;
#pragma GCC unroll 10
    for (size_t i = 0; i < size; i++)
        if ((cursor->at[i] | 0x20) != letters[i])
            return false;
    cursor->at += size;
    return true;
}

/* Passes blanks and returns the word after them, which is empty at the end of a line. */
wf_text wf_take_word(wf_cursor *cursor);

/* Passes a byte order mark. */
static inline bool wf_take_bom(wf_cursor *cursor) {
    bool found = cursor->end - cursor->at >= 3 && memcmp(cursor->at, "\xEF\xBB\xBF", 3) == 0;
    cursor->at += found ? 3 : 0;
    return found;
}

/* Both count from 1; the column is in characters. */
typedef struct {
    size_t line, column;
} wf_place;

wf_place wf_place_of(wf_cursor cursor);

/* Fails with WF_ERROR_MESH and a message that starts with the cursor's line. */
#define wf_fail_line(context, cursor, ...) (wf_line_error(context, cursor, __VA_ARGS__), false)
#define wf_line_error(context, cursor, ...)                                                        \
    wf_record_line_error(context, WF_MEMBERS(cursor), wf_cause_of(__VA_ARGS__).text)
/* The same, saying what was `wanted` and what is at the cursor instead. */
#define wf_fail_expected(context, cursor, wanted)                                                  \
    (wf_record_unexpected(context, WF_MEMBERS(cursor), wanted), false)

[[gnu::cold]] void wf_record_line_error(wf_context *context, WF_CURSOR_MEMBERS, const char *cause);
[[gnu::cold]] void wf_record_unexpected(wf_context *context, WF_CURSOR_MEMBERS, const char *wanted);

/* Whether the word is how some program prints an infinity or a NaN. */
bool wf_is_non_finite(wf_text word);

#define WF_COORDINATE_RULE "a finite number of at most 1e60"

/* Takes a word that is a coordinate. */
WF_INLINE bool wf_take_coordinate(wf_context *context, wf_cursor *cursor, double *value,
                                  wf_fineness *fineness) {
    wf_cursor start = *cursor;
    return (wf_scan_coordinate(&cursor->at, cursor->end, value, fineness) &&
            wf_at_word_end(cursor) && wf_is_coordinate(*value)) ||
           wf_fail_expected(context, start, "a coordinate (" WF_COORDINATE_RULE ")");
}

/* Sets the mesh's `decimals` and `digits`. */
void wf_note_fineness(wf_mesh *mesh, wf_fineness fineness);

/* Takes the next word, which is a count in a header. */
bool wf_take_count(wf_context *context, wf_cursor *cursor, const char *wanted, size_t *count);

#endif

/* Pointer-and-length strings. They may hold any bytes, and need not end in a NUL. */
#ifndef WF_BASE_TEXT_H
#define WF_BASE_TEXT_H

#include "wireframe.h"

#include <string.h>

typedef wf_bytes wf_text;

static inline wf_text wf_text_of(const char *string) {
    return (wf_text){string, strlen(string)};
}

static inline char wf_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

static inline bool wf_is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* Whether the text is `word`, which is in lower case, in any letter case. */
static inline bool wf_text_is(wf_text text, const char *word) {
    size_t i = 0;
    while (i < text.size && word[i] && wf_lower(text.data[i]) == word[i])
        i++;
    return i == text.size && !word[i];
}

/* If the text starts with `word`, in the same sense, moves past it. */
static inline bool wf_text_skip(wf_text *text, const char *word) {
    size_t size = strlen(word);
    if (text->size < size || !wf_text_is((wf_text){text->data, size}, word))
        return false;
    *text = (wf_text){text->data + size, text->size - size};
    return true;
}

/* Orders by bytes, as strcmp does. */
int wf_text_compare(wf_text a, wf_text b);

wf_text wf_trim(wf_text text);

/* Takes what comes before the first `separator` off `rest`, trimmed. After the last item,
 * rest->data is null. */
wf_text wf_next_item(wf_text *rest, char separator);

/* The index of the word in a list that ends with null, or -1. */
int wf_find_word(const char *const *words, wf_text word);

/* The length of the well-formed UTF-8 character that the text starts with, or 0. */
size_t wf_utf8_length(wf_text text);

/* The same, and 0 for what XML 1.0 has no way to write: most controls, U+FFFE and U+FFFF. */
size_t wf_xml_character_length(wf_text text);

/* Users' text made fit for a message: short, valid UTF-8, with other bytes as \xNN.
 * Use it in place: wf_fail(..., "'%s' is not a number", wf_excerpt(token).text). */
typedef struct {
    char text[64];
} wf_quote;

wf_quote wf_excerpt(wf_text text);

#endif

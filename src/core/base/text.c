#include "core/base/text.h"

#include <stdio.h>

int wf_text_compare(wf_text a, wf_text b) {
    size_t common = a.size < b.size ? a.size : b.size;
    int order = common ? memcmp(a.data, b.data, common) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

wf_text wf_trim(wf_text text) {
    while (text.size > 0 && wf_is_space(text.data[0]))
        text = (wf_text){text.data + 1, text.size - 1};
    while (text.size > 0 && wf_is_space(text.data[text.size - 1]))
        text.size--;
    return text;
}

wf_text wf_next_item(wf_text *rest, char separator) {
    const char *found = rest->size ? memchr(rest->data, separator, rest->size) : nullptr;
    wf_text item = {rest->data, found ? (size_t)(found - rest->data) : rest->size};
    *rest = found ? (wf_text){found + 1, rest->size - item.size - 1} : (wf_text){};
    return wf_trim(item);
}

static bool is_dash(char c) {
    return c == '-' || c == '_';
}

int wf_find_word(const char *const *words, wf_text word) {
    for (int index = 0; words[index]; index++) {
        const char *known = words[index];
        size_t i = 0;
        while (i < word.size && known[i] &&
               (wf_lower(word.data[i]) == known[i] || (is_dash(word.data[i]) && is_dash(known[i]))))
            i++;
        if (i == word.size && !known[i])
            return index;
    }
    return -1;
}

size_t wf_utf8_length(wf_text text) {
    const unsigned char *bytes = (const unsigned char *)text.data;
    if (text.size == 0)
        return 0;
    if (bytes[0] < 0x80)
        return 1;
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || length > text.size)
        return 0;
    unsigned code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    static const unsigned smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < smallest[length] || code > 0x10FFFF || surrogate ? 0 : length;
}

size_t wf_xml_character_length(wf_text text) {
    size_t length = wf_utf8_length(text);
    const unsigned char *bytes = (const unsigned char *)text.data;
    bool control =
        length == 1 && bytes[0] < ' ' && bytes[0] != '\t' && bytes[0] != '\n' && bytes[0] != '\r';
    return control || (length == 3 && memcmp(bytes, "\xEF\xBF\xBE", 3) >= 0) ? 0 : length;
}

wf_quote wf_excerpt(wf_text text) {
    wf_quote quote = {};
    const size_t room = sizeof quote.text - sizeof "\\xNN...";
    size_t used = 0;
    while (text.size > 0 && used <= room) {
        size_t length = wf_utf8_length(text);
        unsigned char first = (unsigned char)text.data[0];
        if (length == 0 || first < ' ' || first == 0x7F) {
            used += (size_t)snprintf(quote.text + used, sizeof "\\xNN", "\\x%02X", first);
            length = 1;
        } else {
            memcpy(quote.text + used, text.data, length);
            used += length;
        }
        text = (wf_text){text.data + length, text.size - length};
    }
    if (text.size > 0)
        memcpy(quote.text + used, "...", sizeof "...");
    return quote;
}

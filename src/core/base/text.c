#include "core/base/text.h"

#include <stdio.h>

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

wf_quote wf_excerpt(wf_text text) {
    wf_quote quote = {{0}};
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

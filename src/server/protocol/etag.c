#include "server/protocol/etag.h"

#include "server/protocol/field.h"

#include <stdlib.h>

enum { HASH_DIGITS = 16 };

static char *print_hex(char *out, uint64_t number, int digits) {
    while (digits-- > 0)
        *out++ = "0123456789abcdef"[number >> 4 * digits & 15];
    return out;
}

entity_tag etag_make(uint64_t hash, size_t size) {
    entity_tag tag = {"\""};
    char *out = print_hex(tag.text + 1, hash, HASH_DIGITS);
    *out++ = '-';
    *print_hex(out, size, (67 - __builtin_clzll(size | 1)) / 4) = '"';
    return tag;
}

/* A proxy that compresses marks the tag as weak, which If-None-Match disregards. */
static wf_text next_tag(wf_text *list) {
    wf_text tag = field_next(list, ',');
    wf_text_skip(&tag, "w/");
    return tag;
}

bool etag_is_listed(wf_text list, const entity_tag *tag) {
    while (list.size > 0) {
        wf_text listed = next_tag(&list);
        if (wf_text_is(listed, tag->text) || wf_text_is(listed, "*"))
            return true;
    }
    return false;
}

bool etag_find(wf_text list, uint64_t hash, size_t *size) {
    while (list.size > 0) {
        wf_text listed = next_tag(&list);
        if (listed.size <= HASH_DIGITS + 2)
            continue;
        /* A header's value ends in a NUL, so the number cannot run past it. */
        *size = strtoull(listed.data + HASH_DIGITS + 2, nullptr, 16);
        if (*size < PTRDIFF_MAX && wf_text_is(listed, etag_make(hash, *size).text))
            return true;
    }
    return false;
}

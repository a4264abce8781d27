#include "core/read/gltf/data_uri.h"

#include "core/base/parallel.h"
#include "core/base/scan.h"

#include <stdatomic.h>
#include <stdio.h>

enum { SHORTEST_CUT = 256, GROUPS_PER_SLICE = 1 << 17, NOT_A_DIGIT = 1 << 24 };

static const char OPENING[] = "\"data:", REFERENCE[] = "data:#";

bool wf_cut_data_uris(wf_context *context, wf_text *json, wf_data_uris *cut) {
    const char *copied = json->data, *end = json->data + json->size;
    wf_buffer rest = {};
    for (const char *at = copied;
         (at = memmem(at, (size_t)(end - at), OPENING, strlen(OPENING)));) {
        /* In valid JSON, a quote that is not escaped and has a letter after it opens a string. */
        bool opens = at == json->data || at[-1] != '\\';
        const char *start = at + 1;
        if (!(at = memchr(start, '"', (size_t)(end - start))))
            break;
        wf_text uri = {start, (size_t)(at - start)};
        if (!opens || uri.size < SHORTEST_CUT || memchr(uri.data, '\\', uri.size))
            continue;
        char reference[32];
        int length = snprintf(reference, sizeof reference, "%s%zu", REFERENCE, cut->count);
        if (!WF_APPEND(context, &rest, copied, (size_t)(start - copied)) ||
            !WF_APPEND(context, &rest, reference, (size_t)length) || !WF_PUSH(context, cut, uri))
            return false;
        copied = at;
    }
    if (!cut->count)
        return true;
    if (!WF_APPEND(context, &rest, copied, (size_t)(end - copied)))
        return false;
    *json = (wf_text){rest.items, rest.count};
    return true;
}

wf_text wf_data_uri_base64(const wf_data_uris *cut, wf_text uri) {
    int64_t index;
    if (wf_text_skip(&uri, REFERENCE)) {
        if (!wf_scan_integer(&uri.data, uri.data + uri.size, &index) ||
            (uint64_t)index >= cut->count)
            return (wf_text){};
        uri = cut->items[index];
    }
    const char *mark =
        wf_text_skip(&uri, "data:") ? memmem(uri.data, uri.size, ";base64,", 8) : nullptr;
    return mark ? (wf_text){mark + 8, uri.size - (size_t)(mark + 8 - uri.data)} : (wf_text){};
}

typedef struct {
    const uint8_t *text;
    uint8_t *bytes;
    uint32_t digits[256];
    atomic_bool broken;
} decoding;

/* Each group of four digits makes three bytes. */
static void decode_groups(decoding *work, const uint8_t *text, size_t groups, uint8_t *bytes) {
    const uint32_t *digits = work->digits;
    uint64_t seen = 0;
    for (size_t i = 0; i < groups; i++, text += 4, bytes += 3) {
        uint64_t group = (uint64_t)digits[text[0]] << 18 | (uint64_t)digits[text[1]] << 12 |
                         (uint64_t)digits[text[2]] << 6 | digits[text[3]];
        seen |= group;
        bytes[0] = (uint8_t)(group >> 16);
        bytes[1] = (uint8_t)(group >> 8);
        bytes[2] = (uint8_t)group;
    }
    if (seen >= NOT_A_DIGIT)
        work->broken = true;
}

static bool decode_slice(wf_context *context, void *shared, wf_slice slice) {
    decoding *work = shared;
    decode_groups(work, work->text + 4 * slice.begin, slice.end - slice.begin,
                  work->bytes + 3 * slice.begin);
    return wf_poll(context, (slice.end - slice.begin) / 16);
}

bool wf_decode_base64(wf_context *context, wf_text base64, wf_bytes *bytes) {
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    while (base64.size && base64.data[base64.size - 1] == '=')
        base64.size--;
    size_t groups = base64.size / 4;
    decoding work = {.text = (const uint8_t *)base64.data,
                     .bytes = wf_allocate(context, groups + 1, 3)};
    for (size_t i = 0; i < 256; i++)
        work.digits[i] = NOT_A_DIGIT;
    for (uint32_t i = 0; i < 64; i++)
        work.digits[(uint8_t)alphabet[i]] = i;
    if (!work.bytes || !wf_parallel(context, groups, GROUPS_PER_SLICE, decode_slice, &work))
        return false;
    uint8_t last[4] = {'A', 'A', 'A', 'A'};
    memcpy(last, work.text + 4 * groups, base64.size % 4);
    decode_groups(&work, last, 1, work.bytes + 3 * groups);
    *bytes = (wf_bytes){work.broken ? nullptr : (const char *)work.bytes, base64.size * 3 / 4};
    return true;
}

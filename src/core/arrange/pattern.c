#include "core/arrange/pattern.h"

#include "core/base/vector.h"

#include <stdio.h>

/* Takes a character off the text, with the capitals of Latin-1, Greek and Cyrillic in lower case. A
 * longer character comes a byte at a time, as codes that no shorter one has. */
static uint32_t take_folded(wf_text *text) {
    const uint8_t *bytes = (const uint8_t *)text->data;
    size_t length = bytes[0] >= 0xC0 && wf_utf8_length(*text) == 2 ? 2 : 1;
    *text = (wf_text){text->data + length, text->size - length};
    if (length == 1)
        return bytes[0] < 0x80 ? (uint32_t)wf_lower((char)bytes[0]) : 0x800U + bytes[0];
    uint32_t code = (bytes[0] & 0x1FU) << 6 | (bytes[1] & 0x3FU);
    bool capital = (code >= 0xC0 && code <= 0xDE && code != 0xD7) ||
                   (code >= 0x391 && code <= 0x3AB) || (code >= 0x410 && code <= 0x42F);
    return code + (capital ? 0x20 : code >= 0x400 && code <= 0x40F ? 0x50 : 0);
}

/* On a mismatch only the latest star takes more, so the time is at most the lengths' product. */
static bool matches(wf_text glob, wf_text name, size_t *work) {
    wf_text after_star = {}, untaken = {};
    for (;; ++*work) {
        if (glob.size && glob.data[0] == '*') {
            glob = after_star = (wf_text){glob.data + 1, glob.size - 1};
            untaken = name;
        } else if (!name.size) {
            return !glob.size;
        } else if (!glob.size || take_folded(&glob) != take_folded(&name)) {
            if (!after_star.data)
                return false;
            take_folded(&untaken);
            glob = after_star;
            name = untaken;
        }
    }
}

/* Lists some of the names, each once. */
static void refuse_glob(wf_context *context, const char *option, wf_text glob,
                        const wf_parts *parts) {
    enum { MOST_NAMES = 8, ROOM = 100, MOST_LOOKED_AT = 1000 };
    char names[ROOM + sizeof(wf_quote) + 2] = "";
    wf_text listed[MOST_NAMES];
    size_t size = 0, count = 0, next = 0;
    for (; next < wf_min_size(parts->list.count, MOST_LOOKED_AT); next++) {
        wf_text name = parts->list.items[next].name;
        size_t same = 0;
        while (same < count && wf_text_compare(listed[same], name) != 0)
            same++;
        if (same < count)
            continue;
        if (count == MOST_NAMES || (count && size + name.size > ROOM))
            break;
        size += (size_t)snprintf(names + size, sizeof names - size, "%s%s", count ? ", " : "",
                                 wf_excerpt(name).text);
        listed[count++] = name;
    }
    wf_record_error(context, WF_ERROR_OPTION, option,
                    "%s: no part matches '%s'; the model has %s%s", option, wf_excerpt(glob).text,
                    names, next < parts->list.count ? " and more: see fields=parts" : "");
}

static bool match_subassemblies(wf_context *context, wf_text glob, const wf_parts *parts,
                                bool *matched) {
    bool any = false;
    for (size_t i = 0; i < parts->subassemblies.count; i++) {
        wf_subassembly whole = parts->subassemblies.items[i];
        size_t work = 0;
        if (matches(glob, whole.name, &work)) {
            const wf_run *last = wf_run_of_face(parts, whole.end_face - 1);
            for (const wf_run *run = wf_run_of_face(parts, whole.first_face); run <= last; run++) {
                any = matched[run->part] = true;
                work++;
            }
        }
        if (!wf_poll(context, 1 + work / 16))
            return false;
    }
    return any;
}

/* Sub-assemblies count only if no part matches, or a star would often take the whole model. */
static bool match_glob(wf_context *context, wf_text glob, const wf_parts *parts, bool *matched) {
    bool any = false;
    for (size_t i = 0; i < parts->list.count; i++) {
        size_t work = 0;
        if (matches(glob, parts->list.items[i].name, &work))
            any = matched[i] = true;
        if (!wf_poll(context, 1 + work / 16))
            return false;
    }
    return any || match_subassemblies(context, glob, parts, matched);
}

bool *wf_match_parts(wf_context *context, const char *option, wf_text pattern,
                     const wf_parts *parts) {
    bool *matched = WF_NEW_ZEROED(context, bool, parts->list.count);
    if (!matched)
        return nullptr;
    /* A part's own name may have a comma in it. */
    if (match_glob(context, wf_trim(pattern), parts, matched))
        return matched;
    bool any = false;
    for (wf_text rest = pattern; rest.data;) {
        wf_text glob = wf_next_item(&rest, ',');
        if (!glob.size && (any || rest.data))
            continue;
        any = match_glob(context, glob, parts, matched);
        if (!any) {
            refuse_glob(context, option, glob, parts);
            return nullptr;
        }
    }
    return matched;
}

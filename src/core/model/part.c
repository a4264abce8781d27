#include "core/model/mesh.h"

#include <stdio.h>

/* ---- Names ---- */

/* Controls, and the bytes of other encodings, would break an SVG or a line of a log. */
static size_t printable_length(wf_text text) {
    size_t length = wf_xml_character_length(text);
    const uint8_t *bytes = (const uint8_t *)text.data;
    bool control = length == 1 ? bytes[0] < ' ' || bytes[0] == 0x7F
                               : length == 2 && bytes[0] == 0xC2 && bytes[1] < 0xA0;
    return control ? 0 : length;
}

bool wf_part_name(wf_context *context, wf_text given, wf_text *name) {
    char clean[WF_LONGEST_PART_NAME];
    size_t size = 0;
    for (given = wf_trim(given); given.size;) {
        size_t length = printable_length(given), step = wf_max_size(length, 1);
        if (size + step > sizeof clean)
            break;
        memcpy(clean + size, length ? given.data : wf_is_space(given.data[0]) ? " " : "_", step);
        size += step;
        given = (wf_text){given.data + step, given.size - step};
    }
    char *copy = size ? WF_NEW(context, char, size) : nullptr;
    *name = copy ? wf_trim((wf_text){memcpy(copy, clean, size), size}) : (wf_text){};
    return copy || !size;
}

bool wf_numbered_name(wf_context *context, wf_text stem, size_t number, wf_text *name) {
    char text[WF_LONGEST_PART_NAME + 24];
    int size = snprintf(text, sizeof text, "%.*s.%zu", (int)stem.size, stem.data, number);
    char *copy = WF_NEW(context, char, (size_t)size);
    if (copy)
        *name = (wf_text){memcpy(copy, text, (size_t)size), (size_t)size};
    return copy;
}

/* Instances of one thing get one name. */
static bool name_the_nameless(wf_context *context, wf_parts *parts, wf_text stem) {
    size_t nameless = 0, number = 0;
    wf_part *list = parts->list.items;
    for (size_t i = 0; i < parts->list.count; i++)
        nameless += !list[i].name.size && list[i].original == i;
    for (size_t i = 0; i < parts->list.count; i++) {
        if (list[i].name.size)
            continue;
        list[i].name = list[i].original == i ? stem : list[list[i].original].name;
        if (list[i].original == i && nameless > 1 &&
            !wf_numbered_name(context, stem, ++number, &list[i].name))
            return false;
        if (!wf_poll(context, 1))
            return false;
    }
    return true;
}

/* ---- Runs ---- */

bool wf_parts_add(wf_context *context, wf_parts *parts, wf_text name, uint32_t original) {
    wf_part part = {name, original == WF_NONE ? (uint32_t)parts->list.count : original};
    return WF_PUSH(context, &parts->list, part);
}

static bool start_together(const wf_run *a, const wf_run *b) {
    return a->first_face == b->first_face && a->first_edge == b->first_edge;
}

bool wf_parts_add_run(wf_context *context, wf_parts *parts, wf_run run) {
    if (parts->runs.count && start_together(&parts->runs.items[parts->runs.count - 1], &run))
        parts->runs.count--;
    const wf_run *last = parts->runs.count ? &parts->runs.items[parts->runs.count - 1] : nullptr;
    bool continues = last && last->part == run.part &&
                     memcmp(&last->colour, &run.colour, sizeof run.colour) == 0;
    return continues || WF_PUSH(context, &parts->runs, run);
}

bool wf_parts_add_subassembly(wf_context *context, wf_parts *parts, wf_text name, size_t first_face,
                              size_t end_face) {
    return !name.size || first_face == end_face ||
           WF_PUSH(context, &parts->subassemblies,
                   (wf_subassembly){name, (uint32_t)first_face, (uint32_t)end_face});
}

static bool drop_empty_parts(wf_context *context, wf_parts *parts) {
    size_t count = parts->list.count;
    /* For each old part: its new index, and then the first instance of it that is kept. */
    uint32_t *renumbered = wf_allocate_filled(context, 2 * count, sizeof(uint32_t), 0xFF);
    if (!renumbered)
        return false;
    uint32_t *originals = renumbered + count, kept = 0;
    for (size_t i = 0; i < parts->runs.count; i++)
        renumbered[parts->runs.items[i].part] = 0;
    for (size_t i = 0; i < count; i++) {
        wf_part part = parts->list.items[i];
        if (renumbered[i] == WF_NONE)
            continue;
        if (originals[part.original] == WF_NONE)
            originals[part.original] = kept;
        parts->list.items[kept] = (wf_part){part.name, originals[part.original]};
        renumbered[i] = kept++;
    }
    parts->list.count = kept;
    for (size_t i = 0; i < parts->runs.count; i++)
        parts->runs.items[i].part = renumbered[parts->runs.items[i].part];
    wf_free(context, renumbered);
    return true;
}

bool wf_mesh_finish_parts(wf_context *context, wf_mesh *mesh, wf_text stem) {
    wf_parts *parts = &mesh->parts;
    if (!parts->runs.count && !(wf_parts_add(context, parts, (wf_text){}, WF_NONE) &&
                                wf_parts_add_run(context, parts, (wf_run){})))
        return false;
    wf_run end = wf_mesh_next_run(mesh, (wf_rgba){});
    parts->runs.count -= start_together(&parts->runs.items[parts->runs.count - 1], &end);
    return drop_empty_parts(context, parts) &&
           name_the_nameless(context, parts, stem.size ? stem : wf_text_of("part"));
}

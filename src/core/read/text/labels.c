#include "core/read/text/labels.h"

#include <stdlib.h>

bool wf_take_label(wf_context *context, WF_CURSOR_MEMBERS, bool is_group, const wf_mesh *mesh,
                   wf_labels *labels) {
    wf_cursor line = {at, end, origin};
    wf_skip_line(&line);
    wf_run here = wf_mesh_next_run(mesh, (wf_rgba){});
    /* Labels that name nothing go, so that the list grows no faster than the mesh. */
    for (; labels->count; labels->count--) {
        const wf_label *last = &labels->items[labels->count - 1];
        if (last->first_face != here.first_face || last->first_edge != here.first_edge ||
            last->is_group < is_group)
            break;
    }
    wf_text name = wf_trim((wf_text){at, (size_t)(line.at - at)});
    return WF_PUSH(context, labels, (wf_label){name, here.first_face, here.first_edge, is_group});
}

static void drop_groups_of_objects(wf_labels *labels) {
    const wf_label *first = nullptr;
    bool several = false;
    for (size_t i = 0; i < labels->count && !several; i++)
        if (!labels->items[i].is_group) {
            first = first ? first : &labels->items[i];
            several = wf_text_compare(first->name, labels->items[i].name) != 0;
        }
    if (!several)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < labels->count; i++)
        if (!labels->items[i].is_group || &labels->items[i] < first)
            labels->items[kept++] = labels->items[i];
    labels->count = kept;
}

static int compare_labels(const void *left, const void *right, void *labels) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    int order = wf_text_compare(((wf_label *)labels)[a].name, ((wf_label *)labels)[b].name);
    return order ? order : (a > b) - (a < b);
}

/* For each label, the first that is the same part. Null on failure. */
static uint32_t *find_firsts(wf_context *context, const wf_labels *labels, bool by_name) {
    uint32_t *firsts = WF_NEW(context, uint32_t, 2 * labels->count);
    if (!firsts)
        return nullptr;
    uint32_t *order = firsts + labels->count;
    for (uint32_t i = 0; i < labels->count; i++)
        firsts[i] = order[i] = i;
    if (!by_name)
        return firsts;
    qsort_r(order, labels->count, sizeof *order, compare_labels, labels->items);
    for (size_t i = 1; i < labels->count; i++)
        if (wf_text_compare(labels->items[order[i]].name, labels->items[order[i - 1]].name) == 0)
            firsts[order[i]] = firsts[order[i - 1]];
    return firsts;
}

bool wf_parts_of_labels(wf_context *context, wf_labels *labels, bool by_name, wf_parts *parts) {
    drop_groups_of_objects(labels);
    uint32_t *part_of = find_firsts(context, labels, by_name);
    /* Part 0 is whatever comes before the first label. */
    if (!part_of || !wf_parts_add(context, parts, (wf_text){}, WF_NONE) ||
        !wf_parts_add_run(context, parts, (wf_run){}))
        return false;
    for (size_t i = 0; i < labels->count; i++) {
        const wf_label *label = &labels->items[i];
        bool is_new = part_of[i] == i;
        part_of[i] = is_new ? (uint32_t)parts->list.count : part_of[part_of[i]];
        wf_text name;
        if (is_new && !(wf_part_name(context, label->name, &name) &&
                        wf_parts_add(context, parts, name, WF_NONE)))
            return false;
        wf_run run = {label->first_face, label->first_edge, part_of[i], {}};
        if (!wf_parts_add_run(context, parts, run) || !wf_poll(context, 4))
            return false;
    }
    wf_free(context, part_of);
    WF_LIST_FREE(context, labels);
    return true;
}

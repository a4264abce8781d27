#include "core/arrange/facts.h"

#include <stdlib.h>

static wf_box with_vertices(wf_box box, const wf_mesh *mesh, wf_indices list, size_t first,
                            size_t end) {
    for (size_t i = first; i < end; i++)
        if (!mesh->used || mesh->used[list.items[i]])
            box = wf_box_with(box, mesh->vertices.items[list.items[i]]);
    return box;
}

typedef struct {
    uint64_t key; /* the part, then the colour */
    size_t triangles;
    wf_rgba colour;
} tally;

static int by_key(const void *first, const void *second) {
    const tally *a = first, *b = second;
    return (a->key > b->key) - (a->key < b->key);
}

static void choose_colours(tally *tallies, size_t count, wf_part_facts *parts) {
    qsort(tallies, count, sizeof *tallies, by_key);
    size_t sum = 0, most = 0;
    for (size_t i = 0; i < count; i++) {
        sum = tallies[i].triangles + (i > 0 && tallies[i].key == tallies[i - 1].key ? sum : 0);
        if (i == 0 || tallies[i].key >> 32 != tallies[i - 1].key >> 32 || sum > most) {
            most = sum;
            parts[tallies[i].key >> 32].colour = tallies[i].colour;
        }
    }
}

static bool measure_runs(wf_context *context, const wf_mesh *mesh, wf_part_facts *parts) {
    tally *tallies = WF_NEW(context, tally, mesh->parts.runs.count);
    if (!tallies)
        return false;
    for (size_t i = 0; i < mesh->parts.runs.count; i++) {
        wf_run run = mesh->parts.runs.items[i], end = wf_mesh_run_end(mesh, i);
        size_t first = wf_mesh_face_start(mesh, run.first_face),
               last = wf_mesh_face_start(mesh, end.first_face);
        uint32_t channels;
        memcpy(&channels, &run.colour, sizeof channels);
        tallies[i] =
            (tally){(uint64_t)run.part << 32 | channels,
                    last - first - 2 * (size_t)(end.first_face - run.first_face), run.colour};
        wf_part_facts *part = &parts[run.part];
        part->triangles += tallies[i].triangles;
        part->bounds = with_vertices(part->bounds, mesh, mesh->corners, first, last);
        part->bounds = with_vertices(part->bounds, mesh, mesh->edges, 2 * (size_t)run.first_edge,
                                     2 * (size_t)end.first_edge);
    }
    choose_colours(tallies, mesh->parts.runs.count, parts);
    wf_free(context, tallies);
    return wf_poll(context, mesh->corners.count / 8);
}

bool wf_list_parts(wf_context *context, const wf_mesh *mesh, wf_arrangement *arrangement) {
    size_t count = mesh->parts.list.count;
    if (!WF_RESERVE(context, &arrangement->parts, count))
        return false;
    arrangement->parts.count = count;
    wf_part_facts *parts = arrangement->parts.items;
    for (size_t i = 0; i < count; i++) {
        wf_part part = mesh->parts.list.items[i];
        uint32_t number =
            part.original == i ? (uint32_t)++arrangement->kind_count : parts[part.original].number;
        parts[i] =
            (wf_part_facts){part.name, .bounds = wf_box_empty(), .number = number, .drawn = true};
    }
    if (!measure_runs(context, mesh, parts))
        return false;
    /* A part whose faces all lack area has no place of its own. */
    wf_vec3 middle = wf_box_middle(mesh->bounds);
    for (size_t i = 0; i < count; i++)
        if (parts[i].bounds.low.x > parts[i].bounds.high.x)
            parts[i].bounds = (wf_box){middle, middle};
    return true;
}

bool wf_list_kinds(wf_context *context, const wf_arrangement *arrangement, wf_kind_rows *rows) {
    wf_kind_row *all = WF_NEW_ZEROED(context, wf_kind_row, arrangement->kind_count + 1);
    if (!all)
        return false;
    for (size_t i = arrangement->parts.count; i-- > 0;) {
        const wf_part_facts *part = &arrangement->parts.items[i];
        if (part->drawn)
            all[part->number] =
                (wf_kind_row){part->number, all[part->number].count + 1, part->name};
    }
    for (size_t number = 1; number <= arrangement->kind_count; number++)
        if (all[number].count && !WF_PUSH(context, rows, all[number]))
            return false;
    wf_free(context, all);
    return true;
}

/* Chunks are read a batch at a time into the same few slots. That keeps the extra memory small and
 * in the cache, and a limit is met at the same place whatever the number of threads. */
#include "core/read/text/chunks.h"

#include "core/base/parallel.h"

enum { BATCH = 24 };

const char *wf_cut_at_line(const char *start, wf_cursor cursor) {
    for (bool joined = true; joined && cursor.at < cursor.end;) {
        wf_skip_line(&cursor);
        const char *last = cursor.at - 1;
        while (last > start && wf_is_space(*last))
            last--;
        joined = *last == '\\';
        wf_skip_space(&cursor);
    }
    return cursor.at;
}

bool wf_cut_text(wf_context *context, wf_cursor text, wf_cut_rule *rule, wf_chunk_inputs *inputs) {
    size_t size = wf_slice_size(wf_cursor_rest(text).size, WF_CHUNK_BYTES);
    if (!WF_RESERVE(context, inputs, wf_cursor_rest(text).size / size + 1))
        return false;
    do {
        wf_cursor input = text;
        if (wf_cursor_rest(text).size > size) {
            text.at += size;
            input.end = rule(input.at, text);
        }
        inputs->items[inputs->count++] = (wf_chunk_input){.cursor = input};
        text.at = input.end;
    } while (text.at < text.end);
    return true;
}

/* One line can be as long as the input, so a chunk also polls and meets the limits here. */
bool wf_chunk_grow(wf_context *context, const wf_chunk *chunk, void *list, size_t extra,
                   size_t item_size) {
    const wf_mesh *mesh = &chunk->mesh;
    size_t bytes = wf_min_size(wf_cursor_rest(chunk->input.cursor).size, WF_CHUNK_BYTES);
    return wf_poll(context, mesh->vertices.count + mesh->corners.count + mesh->edges.count) &&
           wf_mesh_check_size(context, mesh->vertices.count, mesh->corners.count / 3,
                              mesh->edges.count / 2) &&
           wf_list_grow(context, list, wf_max_size(extra, bytes / item_size), item_size);
}

typedef struct {
    size_t vertices, corners, faces, edges;
} counts;

typedef struct {
    wf_chunk chunk;
    counts before; /* in the whole mesh */
} slot;

typedef struct {
    const wf_chunk_inputs *inputs;
    wf_chunk_task *task;
    void *shared;
    wf_mesh *mesh;
    slot *slots;
    size_t first, count; /* the chunks of this batch */
} batch;

static bool read_chunk(wf_context *context, void *shared, wf_slice slice) {
    const batch *work = shared;
    /* A copy, so that threads share no cache line. */
    wf_chunk chunk = work->slots[slice.index].chunk;
    wf_mesh *own = &chunk.mesh;
    own->vertices.count = own->corners.count = own->face_ends.count = own->edges.count = 0;
    chunk.labels.count = 0;
    chunk.number = work->first + slice.index;
    chunk.input = work->inputs->items[chunk.number];
    bool read = work->task(context, work->shared, &chunk);
    work->slots[slice.index].chunk = chunk;
    return read;
}

static void join_indices(uint32_t *joined, size_t offset, wf_indices chunk, size_t first_vertex) {
    uint32_t shift = (uint32_t)first_vertex - WF_CHUNK_START;
    for (size_t i = 0; i < chunk.count; i++)
        joined[offset + i] = chunk.items[i] + (chunk.items[i] > INT32_MAX ? shift : 0);
}

static bool join_chunk(wf_context *, void *shared, wf_slice slice) {
    const batch *work = shared;
    const wf_mesh mesh = *work->mesh, chunk = work->slots[slice.index].chunk.mesh;
    const counts before = work->slots[slice.index].before;
    if (chunk.vertices.count)
        memcpy(mesh.vertices.items + before.vertices, chunk.vertices.items,
               chunk.vertices.count * sizeof(wf_vec3));
    join_indices(mesh.corners.items, before.corners, chunk.corners, before.vertices);
    join_indices(mesh.edges.items, before.edges, chunk.edges, before.vertices);
    size_t faces = mesh.face_ends.count ? wf_mesh_face_count(&chunk) : 0;
    for (size_t i = 0; i < faces; i++)
        mesh.face_ends.items[before.faces + i] =
            (uint32_t)(before.corners + wf_mesh_face_start(&chunk, i + 1));
    return true;
}

static counts add_counts(counts sum, const wf_mesh *mesh) {
    return (counts){sum.vertices + mesh->vertices.count, sum.corners + mesh->corners.count,
                    sum.faces + wf_mesh_face_count(mesh), sum.edges + mesh->edges.count};
}

/* Sets a list's length. One that must grow takes room for the chunks to come as well, as if they
 * were like this batch's, so that it is seldom copied. */
static bool extend(wf_context *context, const batch *work, void *list, size_t length,
                   size_t item_size) {
    wf_buffer *any = list;
    size_t added = length - any->count, left = work->inputs->count - work->first - work->count;
    size_t expected = added * left / BATCH;
    expected = wf_min_size(expected + expected / 16, 3 * context->settings.max_triangles);
    if (length > any->capacity && !wf_list_grow(context, list, added + expected, item_size))
        return false;
    any->count = length;
    return true;
}

static bool make_room(wf_context *context, const batch *work) {
    wf_mesh *mesh = work->mesh;
    counts total = add_counts((counts){}, mesh);
    for (size_t i = 0; i < work->count; i++) {
        work->slots[i].before = total;
        total = add_counts(total, &work->slots[i].chunk.mesh);
    }
    if (!wf_mesh_check_size(context, total.vertices, total.corners - 2 * total.faces,
                            total.edges / 2))
        return false;
    if (total.corners != 3 * total.faces) {
        bool triangles_unlisted = mesh->corners.count && !mesh->face_ends.count;
        if ((triangles_unlisted && !wf_mesh_end_polygon(context, mesh, 3)) ||
            !extend(context, work, &mesh->face_ends, total.faces, sizeof(uint32_t)))
            return false;
    }
    return extend(context, work, &mesh->vertices, total.vertices, sizeof(wf_vec3)) &&
           extend(context, work, &mesh->corners, total.corners, sizeof(uint32_t)) &&
           extend(context, work, &mesh->edges, total.edges, sizeof(uint32_t));
}

static bool join_labels(wf_context *context, const batch *work, wf_labels *labels) {
    for (const slot *from = work->slots; from < work->slots + work->count; from++)
        for (size_t i = 0; i < from->chunk.labels.count; i++) {
            wf_label label = from->chunk.labels.items[i];
            label.first_face += (uint32_t)from->before.faces;
            label.first_edge += (uint32_t)from->before.edges / 2;
            if (!WF_PUSH(context, labels, label))
                return false;
        }
    return true;
}

static void trim(wf_context *context, void *list, size_t item_size) {
    wf_buffer *any = list;
    wf_shrink(context, any->items, any->count * item_size);
    any->capacity = any->count;
}

bool wf_read_chunks(wf_context *context, const wf_chunk_inputs *inputs, wf_chunk_task *task,
                    void *shared, wf_mesh *mesh, wf_labels *labels) {
    size_t slot_count = wf_min_size(inputs->count, BATCH);
    batch work = {inputs, task, shared, mesh, WF_NEW_ZEROED(context, slot, slot_count), 0, 0};
    if (!work.slots)
        return false;
    for (; work.first < inputs->count; work.first += work.count) {
        work.count = wf_min_size(inputs->count - work.first, BATCH);
        if (!wf_parallel(context, work.count, 1, read_chunk, &work) || !make_room(context, &work) ||
            !wf_parallel(context, work.count, 1, join_chunk, &work) ||
            !join_labels(context, &work, labels))
            return false;
    }
    wf_fineness fineness = {};
    for (size_t i = 0; i < slot_count; i++) {
        wf_refine(&fineness, work.slots[i].chunk.fineness);
        const wf_mesh *chunk = &work.slots[i].chunk.mesh;
        wf_free(context, chunk->vertices.items);
        wf_free(context, chunk->corners.items);
        wf_free(context, chunk->face_ends.items);
        wf_free(context, chunk->edges.items);
        wf_free(context, work.slots[i].chunk.labels.items);
    }
    wf_free(context, work.slots);
    wf_note_fineness(mesh, fineness);
    trim(context, &mesh->vertices, sizeof(wf_vec3));
    trim(context, &mesh->corners, sizeof(uint32_t));
    trim(context, &mesh->face_ends, sizeof(uint32_t));
    trim(context, &mesh->edges, sizeof(uint32_t));
    return true;
}

/* Reads a converter's answer (see protocol.h). A hostile file may have taken the converter over,
 * so these trust nothing in it. An answer is aligned as wf_allocate aligns it. */
#ifndef WF_READ_CONVERT_ANSWER_H
#define WF_READ_CONVERT_ANSWER_H

#include "core/read/convert/convert.h"
#include "core/read/convert/protocol.h"

/* The mesh does not point into the answer; the primitives do. */
bool wf_read_cad_answer(wf_context *context, wf_bytes answer, wf_mesh *mesh);
bool wf_read_draco_answer(wf_context *context, wf_bytes answer, wf_draco_primitive *primitives,
                          size_t count);

static inline size_t wf_padding_after(size_t size) {
    return -size % WF_PROTOCOL_ALIGNMENT;
}

/* Takes an array off the front of `rest`. Null if it is not all there. */
static inline const void *wf_answer_take(wf_bytes *rest, size_t count, size_t item_size) {
    if (count > rest->size / item_size)
        return nullptr;
    size_t size = count * item_size + wf_padding_after(count * item_size);
    if (size > rest->size)
        return nullptr;
    const char *items = rest->data;
    *rest = (wf_bytes){items + size, rest->size - size};
    return items;
}

/* The same for vertex numbers, and null too if one is out of range. */
static inline const uint32_t *wf_answer_take_indices(wf_bytes *rest, size_t count,
                                                     uint32_t vertex_count) {
    const uint32_t *indices = wf_answer_take(rest, count, sizeof *indices);
    bool in_range = indices;
    for (size_t i = 0; indices && i < count; i++)
        in_range &= indices[i] < vertex_count;
    return in_range ? indices : nullptr;
}

#endif

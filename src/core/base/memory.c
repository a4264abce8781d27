#include "core/base/memory.h"

#include <stdckdint.h>
#include <string.h>

static bool succeeded(wf_context *context, wf_status status) {
    if (status == WF_ERROR_LIMIT)
        return wf_fail(context, status, "the job needs more than %zu MB of memory (max-memory)",
                       context->shared->heap.limit >> 20);
    return status == WF_OK || wf_fail(context, status, "there is not enough free memory just now");
}

void *wf_allocate(wf_context *context, size_t count, size_t item_size) {
    size_t size;
    if (ckd_mul(&size, count, item_size))
        size = SIZE_MAX;
    void *memory = nullptr;
    succeeded(context, wf_heap_allocate(&context->shared->heap, context->seat, size, &memory));
    return memory;
}

void *wf_allocate_filled(wf_context *context, size_t count, size_t item_size, int byte) {
    void *memory = wf_allocate(context, count, item_size);
    return memory ? memset(memory, byte, count * item_size) : nullptr;
}

void wf_free(wf_context *context, const void *memory) {
    wf_heap_free(&context->shared->heap, memory);
}

void wf_shrink(wf_context *context, void *memory, size_t size) {
    wf_heap_shrink(&context->shared->heap, memory, size);
}

bool wf_charge(wf_context *context, size_t size) {
    return succeeded(context, wf_heap_charge(&context->shared->heap, size));
}

void wf_refund(wf_context *context, size_t size) {
    wf_heap_refund(&context->shared->heap, size);
}

size_t wf_memory_mark(const wf_context *context) {
    wf_heap *heap = &context->shared->heap;
    wf_heap_lock(heap);
    size_t serial = heap->serial;
    wf_heap_unlock(heap);
    return serial;
}

void wf_free_since(wf_context *context, size_t mark, const void *kept) {
    wf_heap_free_since(&context->shared->heap, context->seat, mark, kept);
}

/* Every list has a buffer's layout. */
bool wf_list_grow(wf_context *context, void *list, size_t extra, size_t item_size) {
    enum { SMALLEST_CAPACITY = 8 };
    wf_buffer *any = list;
    size_t capacity = any->capacity ? any->capacity * 2 : SMALLEST_CAPACITY;
    if (extra > capacity - any->count && ckd_add(&capacity, any->count, extra))
        capacity = SIZE_MAX;
    char *items = wf_allocate(context, capacity, item_size);
    if (!items)
        return false;
    if (any->items) {
        memcpy(items, any->items, any->count * item_size);
        wf_free(context, any->items);
    }
    any->items = items;
    any->capacity = capacity;
    return true;
}

bool wf_list_append(wf_context *context, void *list, const void *source, size_t extra,
                    size_t item_size) {
    wf_buffer *any = list;
    if (extra > any->capacity - any->count && !wf_list_grow(context, any, extra, item_size))
        return false;
    if (extra)
        memcpy(any->items + any->count * item_size, source, extra * item_size);
    any->count += extra;
    return true;
}

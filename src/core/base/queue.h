/* A priority queue, as a binary heap. Zeroed, it is empty. The least key is first in `items`. */
#ifndef WF_BASE_QUEUE_H
#define WF_BASE_QUEUE_H

#include "core/base/memory.h"

typedef struct {
    double key;
    uint32_t item;
} wf_queued;

typedef WF_LIST(wf_queued) wf_queue;

static inline bool wf_queue_push(wf_context *context, wf_queue *queue, wf_queued entry) {
    if (!WF_RESERVE(context, queue, 1))
        return false;
    size_t at = queue->count++;
    for (; at > 0 && entry.key < queue->items[(at - 1) / 2].key; at = (at - 1) / 2)
        queue->items[at] = queue->items[(at - 1) / 2];
    queue->items[at] = entry;
    return true;
}

/* It must not be empty. */
static inline wf_queued wf_queue_pop(wf_queue *queue) {
    wf_queued *items = queue->items, least = items[0], last = items[--queue->count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < queue->count; at = child) {
        child += child + 1 < queue->count && items[child + 1].key < items[child].key;
        if (last.key <= items[child].key)
            break;
        items[at] = items[child];
    }
    items[at] = last;
    return least;
}

#endif

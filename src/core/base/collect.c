/* Each slice makes a list of its own, and the lists are then joined in order. */
#include "core/base/parallel.h"

#include "core/base/memory.h"

#include <string.h>

typedef struct {
    char *items;
    size_t size, place; /* in bytes; the place is in the joined list */
} share;

typedef struct {
    wf_collect_task *task;
    void *shared;
    size_t item_size, slices;
    share *shares; /* one a slice */
    char *joined;
} collection;

static bool collect_slice(wf_context *context, void *shared, wf_slice slice) {
    collection *all = shared;
    wf_buffer found = {}; /* on the stack, so that threads share no cache line */
    if (!all->task(context, all->shared, slice, &found))
        return false;
    if (found.count == 0)
        WF_LIST_FREE(context, &found);
    share own = {found.items, .size = found.count * all->item_size};
    wf_shrink(context, own.items, own.size);
    all->shares[slice.index] = own;
    return true;
}

static bool join_slices(wf_context *context, void *shared, wf_slice slice) {
    const collection *all = shared;
    for (const share *own = all->shares + slice.begin; own < all->shares + slice.end; own++) {
        if (own->size)
            memcpy(all->joined + own->place, own->items, own->size);
        wf_free(context, own->items);
    }
    return true;
}

static bool join_shares(wf_context *context, collection *all, wf_buffer *result) {
    size_t end = result->count * all->item_size;
    for (size_t i = 0; i < all->slices; i++) {
        all->shares[i].place = end;
        end += all->shares[i].size;
    }
    size_t count = end / all->item_size;
    if (count > result->capacity &&
        !wf_list_grow(context, result, count - result->count, all->item_size))
        return false;
    all->joined = result->items;
    result->count = count;
    return wf_parallel(context, all->slices, 8, join_slices, all);
}

bool wf_collect(wf_context *context, size_t count, size_t slice_size, wf_collect_task *task,
                void *shared, void *list, size_t item_size) {
    if (count <= slice_size && !((wf_buffer *)list)->items)
        return count == 0 || task(context, shared, (wf_slice){0, 0, count}, list);
    size_t slices = wf_slice_count(count, slice_size);
    collection all = {task, shared, item_size, slices, WF_NEW(context, share, slices), nullptr};
    if (!all.shares || !wf_parallel(context, count, slice_size, collect_slice, &all) ||
        !join_shares(context, &all, list))
        return false;
    wf_free(context, all.shares);
    return true;
}

/* Each slice makes a list of its own, and the lists are then joined in order. */
#include "core/base/parallel.h"

#include "core/base/memory.h"

#include <string.h>

/* Hundreds of small lists would make malloc take fresh pages for each job. So they wait together
 * on shelves, which are large enough to come from the pool. */
enum { LARGEST_SHELVED = 128 << 10, SHELF_SIZE = (256 << 10) - 64, FEWEST_SLICES_TO_SHELVE = 16 };

typedef struct {
    char *items;
    size_t size, place; /* in bytes; the place is in the joined list */
    bool shelved;
} part;

typedef struct {
    wf_collect_task *task;
    void *shared;
    size_t item_size, slices;
    part *parts; /* one a slice */
    pthread_mutex_t lock;
    WF_LIST(wf_buffer) shelves; /* guarded by the lock */
    char *joined;
} collection;

static char *room_on_shelf(wf_context *context, collection *all, size_t size) {
    char *room = NULL;
    pthread_mutex_lock(&all->lock);
    bool fits = all->shelves.count > 0 &&
                all->shelves.items[all->shelves.count - 1].count + size <= SHELF_SIZE;
    wf_buffer added = {0};
    if (fits ||
        (WF_RESERVE(context, &added, SHELF_SIZE) && WF_PUSH(context, &all->shelves, added))) {
        wf_buffer *shelf = &all->shelves.items[all->shelves.count - 1];
        room = shelf->items + shelf->count;
        shelf->count += size;
    }
    pthread_mutex_unlock(&all->lock);
    return room;
}

static bool collect_slice(wf_context *context, void *shared, wf_slice slice) {
    collection *all = shared;
    wf_buffer found = {0}; /* on the stack, so that threads share no cache line */
    if (!all->task(context, all->shared, slice, &found))
        return false;
    part own = {found.items, .size = found.count * all->item_size};
    own.shelved =
        own.size > 0 && own.size <= LARGEST_SHELVED && all->slices >= FEWEST_SLICES_TO_SHELVE;
    if (own.shelved) {
        if (!(own.items = room_on_shelf(context, all, own.size)))
            return false;
        memcpy(own.items, found.items, own.size);
        wf_free(context, found.items);
    } else if (own.size == 0) {
        WF_LIST_FREE(context, &found);
        own.items = NULL;
    } else {
        wf_shrink(context, found.items, own.size);
    }
    all->parts[slice.index] = own;
    return true;
}

static bool join_slices(wf_context *context, void *shared, wf_slice slice) {
    const collection *all = shared;
    for (const part *own = all->parts + slice.begin; own < all->parts + slice.end; own++) {
        if (own->size)
            memcpy(all->joined + own->place, own->items, own->size);
        if (!own->shelved)
            wf_free(context, own->items);
    }
    return true;
}

static bool join_parts(wf_context *context, collection *all, wf_buffer *result) {
    size_t end = result->count * all->item_size;
    for (size_t i = 0; i < all->slices; i++) {
        all->parts[i].place = end;
        end += all->parts[i].size;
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
    collection all = {task,
                      shared,
                      item_size,
                      slices,
                      WF_NEW(context, part, slices),
                      .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!all.parts || !wf_parallel(context, count, slice_size, collect_slice, &all) ||
        !join_parts(context, &all, list))
        return false;
    for (size_t i = 0; i < all.shelves.count; i++)
        wf_free(context, all.shelves.items[i].items);
    WF_LIST_FREE(context, &all.shelves);
    wf_free(context, all.parts);
    return true;
}

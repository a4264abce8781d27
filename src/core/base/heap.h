/* The blocks that one job holds. Code allocates through memory.h, not through this. */
#ifndef WF_BASE_HEAP_H
#define WF_BASE_HEAP_H

#include "core/base/pool.h"

#include <stdint.h>

typedef struct wf_block {
    struct wf_block *older, *newer;
    size_t size;        /* counted against the budget, this header included */
    size_t serial : 56; /* which allocation of the job this was, from 1 */
    size_t seat : 8;    /* see wf_context */
} wf_block;

enum { WF_HEAP_ARENA_SIZE = 12 << 10, WF_SEAT_ASIDE = 255 };

typedef struct {
    pthread_mutex_t lock;
    bool threaded; /* while the job has helper threads; a small job never pays for the lock */
    bool aside;    /* while an errand may be running beside the job's own thread */
    wf_pool *pool;
    wf_pool own_pool; /* for a job that was given none */
    wf_block blocks;  /* the head of a circular list */
    size_t limit, held;
    bool outgrown;         /* an allocation was refused for passing `limit` */
    size_t charged;        /* the part of `held` that other libraries allocated */
    size_t serial;         /* allocations so far */
    size_t failing_serial; /* tests set this to make that allocation fail */
    size_t arena_used;
    alignas(16) char arena[WF_HEAP_ARENA_SIZE]; /* a small job needs nothing else */
} wf_heap;

static inline void wf_heap_lock(wf_heap *heap) {
    if (heap->threaded)
        pthread_mutex_lock(&heap->lock);
}

static inline void wf_heap_unlock(wf_heap *heap) {
    if (heap->threaded)
        pthread_mutex_unlock(&heap->lock);
}

void wf_heap_init(wf_heap *heap, wf_pool *pool, size_t limit);
void wf_heap_finish(wf_heap *heap);

/* These fail with WF_ERROR_LIMIT past the job's own limit, else with WF_ERROR_BUSY. */
wf_status wf_heap_allocate(wf_heap *heap, uint8_t seat, size_t size, void **memory);
wf_status wf_heap_charge(wf_heap *heap, size_t size);

void wf_heap_refund(wf_heap *heap, size_t size);
void wf_heap_free(wf_heap *heap, const void *memory);
void wf_heap_shrink(wf_heap *heap, void *memory, size_t size);
/* Any seat but 0 frees only its own blocks. Seat 0 spares those of an errand that runs aside. */
void wf_heap_free_since(wf_heap *heap, uint8_t seat, size_t serial, const void *kept);

#endif

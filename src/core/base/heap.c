#include "core/base/heap.h"

#include <stdint.h>
#include <stdlib.h>

/* Under a sanitizer every allocation is a malloc of its own, so that overruns are seen. */
#ifdef WF_PLAIN_MALLOC
static const size_t ARENA_ALLOCATION_MAX = 0;
static const size_t POOLED_MIN = SIZE_MAX;
#else
static const size_t ARENA_ALLOCATION_MAX = 4 << 10;
static const size_t POOLED_MIN = (size_t)2 * WF_POOL_GRANULE;
#endif

void wf_heap_init(wf_heap *heap, wf_pool *pool, size_t limit) {
    wf_lock_init(&heap->lock);
    if (!pool) {
        pool = &heap->own_pool;
        wf_pool_init(pool, SIZE_MAX);
    }
    heap->threaded = heap->aside = heap->outgrown = false;
    heap->pool = pool;
    heap->blocks = (wf_block){.older = &heap->blocks, .newer = &heap->blocks};
    heap->limit = limit < pool->limit ? limit : pool->limit;
    heap->held = heap->charged = 0;
    heap->serial = heap->failing_serial = heap->arena_used = 0;
}

void wf_heap_finish(wf_heap *heap) {
    wf_heap_free_since(heap, 0, 0, nullptr);
    if (heap->charged)
        wf_heap_refund(heap, heap->charged);
    if (heap->pool == &heap->own_pool)
        wf_pool_finish(heap->pool);
    pthread_mutex_destroy(&heap->lock);
}

static size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

static size_t block_size(size_t payload) {
    size_t size = payload + sizeof(wf_block);
    return size >= POOLED_MIN ? round_up(size, WF_POOL_GRANULE) : size;
}

static wf_block *obtain_block(wf_pool *pool, size_t size) {
    if (size >= POOLED_MIN)
        return wf_pool_take(pool, size);
    if (!wf_pool_reserve(pool, size))
        return nullptr;
    wf_block *block = malloc(size);
    if (!block)
        wf_pool_release(pool, size);
    return block;
}

static wf_status allocate_locked(wf_heap *heap, uint8_t seat, size_t size, void **memory) {
    if (++heap->serial == heap->failing_serial)
        return WF_ERROR_BUSY;
    if (size < ARENA_ALLOCATION_MAX && size < WF_HEAP_ARENA_SIZE - heap->arena_used) {
        *memory = heap->arena + heap->arena_used;
        heap->arena_used += round_up(size, 16);
        return WF_OK;
    }
    if (size > SIZE_MAX / 2 || block_size(size) > heap->limit - heap->held) {
        heap->outgrown = true;
        return WF_ERROR_LIMIT;
    }
    wf_block *block = obtain_block(heap->pool, block_size(size));
    if (!block)
        return WF_ERROR_BUSY;
    *block = (wf_block){heap->blocks.older, &heap->blocks, block_size(size),
                        heap->serial & SIZE_MAX >> 8, seat};
    block->older->newer = block;
    heap->blocks.older = block;
    heap->held += block->size;
    *memory = block + 1;
    return WF_OK;
}

wf_status wf_heap_allocate(wf_heap *heap, uint8_t seat, size_t size, void **memory) {
    wf_heap_lock(heap);
    wf_status status = allocate_locked(heap, seat, size, memory);
    wf_heap_unlock(heap);
    return status;
}

wf_status wf_heap_charge(wf_heap *heap, size_t size) {
    wf_status status = WF_OK;
    wf_heap_lock(heap);
    if (size > heap->limit - heap->held) {
        heap->outgrown = true;
        status = WF_ERROR_LIMIT;
    } else if (++heap->serial == heap->failing_serial || !wf_pool_reserve(heap->pool, size)) {
        status = WF_ERROR_BUSY;
    } else {
        heap->charged += size;
        heap->held += size;
    }
    wf_heap_unlock(heap);
    return status;
}

void wf_heap_refund(wf_heap *heap, size_t size) {
    wf_heap_lock(heap);
    heap->charged -= size;
    heap->held -= size;
    wf_heap_unlock(heap);
    wf_pool_release(heap->pool, size);
}

/* Null for memory in the arena, which lasts as long as the heap. */
static wf_block *block_of(const wf_heap *heap, const void *memory) {
    bool in_arena = (uintptr_t)memory - (uintptr_t)heap->arena < WF_HEAP_ARENA_SIZE;
    return !memory || in_arena ? nullptr : (wf_block *)memory - 1;
}

/* Under the lock. */
static void unlink_block(wf_heap *heap, const wf_block *block) {
    block->older->newer = block->newer;
    block->newer->older = block->older;
    heap->held -= block->size;
}

static void release_block(wf_pool *pool, wf_block *block) {
    size_t size = block->size;
    if (size >= POOLED_MIN) {
        wf_pool_give(pool, block, size);
    } else {
        free(block);
        wf_pool_release(pool, size);
    }
}

void wf_heap_free(wf_heap *heap, const void *memory) {
    wf_block *block = block_of(heap, memory);
    if (!block)
        return;
    wf_heap_lock(heap);
    unlink_block(heap, block);
    wf_heap_unlock(heap);
    release_block(heap->pool, block);
}

void wf_heap_shrink(wf_heap *heap, void *memory, size_t size) {
    wf_block *block = block_of(heap, memory);
    size_t kept = block_size(size) < POOLED_MIN ? POOLED_MIN : block_size(size);
    if (!block || kept >= block->size)
        return;
    wf_pool_give(heap->pool, (char *)block + kept, block->size - kept);
    wf_heap_lock(heap);
    heap->held -= block->size - kept;
    block->size = kept;
    wf_heap_unlock(heap);
}

void wf_heap_free_since(wf_heap *heap, uint8_t seat, size_t serial, const void *kept) {
    wf_heap_lock(heap);
    for (wf_block *block = heap->blocks.older, *older; block->serial > serial; block = older) {
        older = block->older;
        bool is_own = seat ? block->seat == seat : !(heap->aside && block->seat == WF_SEAT_ASIDE);
        if (block + 1 != kept && is_own) {
            unlink_block(heap, block);
            release_block(heap->pool, block);
        }
    }
    wf_heap_unlock(heap);
}

#include "core/base/pool.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

void wf_pool_init(wf_pool *pool, size_t limit) {
    wf_lock_init(&pool->lock);
    pool->limit = limit;
    pool->used = pool->peak = pool->spare_bytes = pool->spare_count = 0;
}

void wf_pool_finish(wf_pool *pool) {
    wf_pool_trim(pool);
    pthread_mutex_destroy(&pool->lock);
}

wf_pool *wf_pool_create(size_t max_bytes) {
    wf_pool *pool = malloc(sizeof *pool);
    if (pool)
        wf_pool_init(pool, max_bytes);
    return pool;
}

void wf_pool_destroy(wf_pool *pool) {
    if (pool)
        wf_pool_finish(pool);
    free(pool);
}

static wf_extent remove_spare(wf_pool *pool, size_t index) {
    wf_extent spare = pool->spares[index];
    pool->spares[index] = pool->spares[--pool->spare_count];
    pool->spare_bytes -= spare.size;
    return spare;
}

static void add_spare(wf_pool *pool, wf_extent spare) {
    pool->spares[pool->spare_count++] = spare;
    pool->spare_bytes += spare.size;
}

/* The smallest spare of at least `size`, or spare_count if there is none. */
static size_t best_fit(const wf_pool *pool, size_t size) {
    size_t best = pool->spare_count;
    for (size_t i = 0; i < pool->spare_count; i++) {
        size_t found = pool->spares[i].size;
        if (found >= size && (best == pool->spare_count || found < pool->spares[best].size))
            best = i;
    }
    return best;
}

/* Unmapping is slow, so the lock is let go meanwhile. The pages count as used until they are. */
static void unmap_smallest_spare(wf_pool *pool) {
    wf_extent spare = remove_spare(pool, best_fit(pool, 0));
    pool->used += spare.size;
    pthread_mutex_unlock(&pool->lock);
    munmap(spare.start, spare.size);
    pthread_mutex_lock(&pool->lock);
    pool->used -= spare.size;
}

void wf_pool_trim(wf_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    while (pool->spare_count > 0)
        unmap_smallest_spare(pool);
    pool->peak = pool->used;
    pthread_mutex_unlock(&pool->lock);
}

bool wf_pool_reserve(wf_pool *pool, size_t size) {
    pthread_mutex_lock(&pool->lock);
    while (size <= pool->limit - pool->used && size > pool->limit - pool->used - pool->spare_bytes)
        unmap_smallest_spare(pool);
    bool fits = size <= pool->limit - pool->used;
    if (fits)
        pool->used += size;
    pthread_mutex_unlock(&pool->lock);
    return fits;
}

void wf_pool_release(wf_pool *pool, size_t size) {
    pthread_mutex_lock(&pool->lock);
    pool->used -= size;
    pthread_mutex_unlock(&pool->lock);
}

size_t wf_pool_used(wf_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    size_t used = pool->used;
    pthread_mutex_unlock(&pool->lock);
    return used;
}

static void *take_spare(wf_pool *pool, size_t size) {
    void *start = nullptr;
    pthread_mutex_lock(&pool->lock);
    size_t best = best_fit(pool, size);
    if (best < pool->spare_count) {
        wf_extent spare = remove_spare(pool, best);
        if (spare.size > size)
            add_spare(pool, (wf_extent){spare.start + size, spare.size - size});
        pool->used += size;
        start = spare.start;
    }
    size_t needed = start ? pool->used : pool->used + size;
    pool->peak = needed > pool->peak ? needed : pool->peak;
    /* Spares that keep being too small must not pile up. */
    while (!start && pool->spare_count > 0 &&
           needed + pool->spare_bytes > pool->peak + pool->peak / 4 + HUGE_PAGE)
        unmap_smallest_spare(pool);
    pthread_mutex_unlock(&pool->lock);
    return start;
}

/* Maps pages that have been reserved, as huge ones where the kernel allows. */
static char *map_pages(wf_pool *pool, size_t size) {
    size_t room = size + HUGE_PAGE;
    char *start = mmap(nullptr, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        wf_pool_release(pool, size);
        return nullptr;
    }
    /* The last place that starts on a huge page, so that mappings still tend to adjoin. */
    size_t before = HUGE_PAGE - (uintptr_t)start % HUGE_PAGE;
    munmap(start, before);
    if (before < HUGE_PAGE)
        munmap(start + before + size, HUGE_PAGE - before);
    madvise(start + before, size, MADV_HUGEPAGE);
    return start + before;
}

/* A small block is cut from a huge page, whose one fault costs far less than those of its parts. */
void *wf_pool_take(wf_pool *pool, size_t size) {
    char *start = take_spare(pool, size);
    if (start)
        return start;
    if (size >= HUGE_PAGE || !wf_pool_reserve(pool, HUGE_PAGE))
        return wf_pool_reserve(pool, size) ? map_pages(pool, size) : nullptr;
    if ((start = map_pages(pool, HUGE_PAGE)))
        wf_pool_give(pool, start + size, HUGE_PAGE - size);
    return start;
}

void wf_pool_give(wf_pool *pool, void *start, size_t size) {
    wf_extent given = {start, size};
    pthread_mutex_lock(&pool->lock);
    while (pool->spare_count == WF_POOL_MAX_SPARES)
        unmap_smallest_spare(pool);
    for (size_t i = pool->spare_count; i-- > 0;) {
        wf_extent spare = pool->spares[i];
        bool before = spare.start + spare.size == given.start;
        if (before || given.start + given.size == spare.start) {
            given = (wf_extent){before ? spare.start : given.start, given.size + spare.size};
            remove_spare(pool, i);
        }
    }
    add_spare(pool, given);
    pool->used -= size;
    pthread_mutex_unlock(&pool->lock);
}

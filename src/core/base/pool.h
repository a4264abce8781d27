/* A memory budget that jobs share, and a store of large blocks whose pages are already mapped:
 * faulting in fresh memory can cost more than parsing the file that fills it. */
#ifndef WF_BASE_POOL_H
#define WF_BASE_POOL_H

#include "wireframe.h"

#include <pthread.h>

/* For a lock that is held only briefly. It spins a little first, since a thread that went to sleep
 * would lose as long as a whole loop over a small part takes. */
static inline void wf_lock_init(pthread_mutex_t *lock) {
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_ADAPTIVE_NP);
    pthread_mutex_init(lock, &attributes);
    pthread_mutexattr_destroy(&attributes);
}

/* A granule must be whole pages, and those of arm64 may be of 64 KiB. */
#ifdef __x86_64__
enum { WF_POOL_GRANULE = 16 << 10 };
#else
enum { WF_POOL_GRANULE = 64 << 10 };
#endif
enum { WF_POOL_MAX_SPARES = 256 };

typedef struct {
    char *start;
    size_t size;
} wf_extent;

/* used + spare_bytes never passes the limit. */
struct wf_pool {
    pthread_mutex_t lock;
    size_t limit, used, spare_bytes;
    size_t peak; /* the most that was in use, since the last trim */
    size_t spare_count;
    wf_extent spares[WF_POOL_MAX_SPARES];
};

void wf_pool_init(wf_pool *pool, size_t limit);
void wf_pool_finish(wf_pool *pool);

/* Counts memory that is allocated elsewhere against the budget. False if it does not fit. */
bool wf_pool_reserve(wf_pool *pool, size_t size);
void wf_pool_release(wf_pool *pool, size_t size);
size_t wf_pool_used(wf_pool *pool);

/* Sizes are multiples of WF_POOL_GRANULE. Any such part of a block may be given back. */
void *wf_pool_take(wf_pool *pool, size_t size);
void wf_pool_give(wf_pool *pool, void *start, size_t size);

#endif

/* Deals items into shards by key: a parallel counting sort. Matching items within one shard at a
 * time keeps the hash table in the cache, and lets threads share the work. */
#ifndef WF_BASE_SHARD_H
#define WF_BASE_SHARD_H

#include "core/base/parallel.h"

#include <stdint.h>

typedef struct {
    /* Given by the caller. */
    size_t item_count, items_per_shard;
    unsigned key_bits; /* keys are below 2 to this power; their top bits choose the shard */
    uint32_t *keys;
    wf_task *make_keys; /* fills a slice of `keys`; a slice starts at a multiple of three */
    void *shared;       /* for make_keys */

    /* Set by wf_shard. */
    size_t count;
    uint32_t *starts; /* count + 1 places in `items` */
    uint32_t *items;  /* in rising order within each shard */
} wf_shards;

/* For matching: a shard whose table fits the cache, and a good slice of a parallel loop. */
enum { WF_ITEMS_PER_SHARD = 3000, WF_SHARDS_PER_SLICE = 4 };

bool wf_shard(wf_context *context, wf_shards *shards);

/* The fewest bits that can number `count` things. */
static inline unsigned wf_bits_for(size_t count) {
    return count > 1 ? 64 - (unsigned)__builtin_clzll(count - 1) : 0;
}

#endif

#include "core/base/shard.h"

#include "core/base/memory.h"
#include "core/base/vector.h"

#include <string.h>

enum { MAX_SHARD_BITS = 12, MIN_SLICE = 1 << 14, MAX_SLICES = 128 };

typedef struct {
    wf_shards shards;
    unsigned shift;
    uint32_t *cursors; /* for each slice and shard: first a count, then a place in `items` */
} dealer;

static bool count_slice(wf_context *context, void *shared, wf_slice slice) {
    const dealer deal = *(dealer *)shared;
    if (!deal.shards.make_keys(context, deal.shards.shared, slice))
        return false;
    uint32_t *counts = deal.cursors + slice.index * deal.shards.count;
    for (size_t i = slice.begin; i < slice.end; i++)
        counts[(uint64_t)deal.shards.keys[i] >> deal.shift]++;
    return true;
}

static bool deal_slice(wf_context *, void *shared, wf_slice slice) {
    const dealer deal = *(dealer *)shared;
    uint32_t *cursors = deal.cursors + slice.index * deal.shards.count;
    for (size_t shard = 0; shard < deal.shards.count; shard++)
        cursors[shard] += deal.shards.starts[shard];
    for (size_t i = slice.begin; i < slice.end; i++)
        deal.shards.items[cursors[(uint64_t)deal.shards.keys[i] >> deal.shift]++] = (uint32_t)i;
    return true;
}

/* Goes along the rows of `cursors`: down its columns, each step would miss the cache. */
static void lay_out(const dealer *deal, size_t slices) {
    const size_t shards = deal->shards.count;
    uint32_t *starts = memset(deal->shards.starts, 0, (shards + 1) * sizeof *starts);
    for (uint32_t *row = deal->cursors; row < deal->cursors + slices * shards; row += shards) {
        for (size_t shard = 0; shard < shards; shard++) {
            uint32_t count = row[shard];
            row[shard] = starts[shard + 1];
            starts[shard + 1] += count;
        }
    }
    for (size_t shard = 0; shard < shards; shard++)
        starts[shard + 1] += starts[shard];
}

bool wf_shard(wf_context *context, wf_shards *shards) {
    size_t items = shards->item_count;
    size_t slice = wf_max_size(MIN_SLICE, items / MAX_SLICES) / 3 * 3;
    size_t slices = wf_slice_count(items, slice);
    unsigned bits = (unsigned)wf_min_size(wf_bits_for(items / shards->items_per_shard),
                                          wf_min_size(MAX_SHARD_BITS, shards->key_bits));
    shards->count = (size_t)1 << bits;
    shards->starts = WF_NEW(context, uint32_t, shards->count + 1);
    shards->items = WF_NEW(context, uint32_t, items);
    uint32_t *cursors = WF_NEW_ZEROED(context, uint32_t, slices * shards->count);
    dealer deal = {*shards, shards->key_bits - bits, cursors};
    if (wf_failed(context) || !wf_parallel(context, items, slice, count_slice, &deal))
        return false;
    lay_out(&deal, slices);
    bool dealt = wf_parallel(context, items, slice, deal_slice, &deal);
    wf_free(context, cursors);
    return dealt;
}

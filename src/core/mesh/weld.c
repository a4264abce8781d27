#include "core/mesh/weld.h"

#include "core/base/parallel.h"
#include "core/base/vector.h"

enum { SLICE = 1 << 15, MAX_SHARD_BITS = 12, POINTS_PER_SHARD = 1 << 13 };

static unsigned bits_for(size_t count) {
    unsigned bits = 0;
    while (((size_t)1 << bits) < count)
        bits++;
    return bits;
}

/* Points are dealt into shards by their hash, so that each shard's table stays in the cache and
 * shards are welded in parallel. */
typedef struct {
    uint32_t hash, point;
} entry;

typedef struct {
    const wf_vec3 *points;
    uint32_t *map; /* holds each point's hash until it is dealt */
    entry *entries;
    uint32_t *cursors; /* for each slice and shard */
    uint32_t *shard_starts, *shard_distinct;
    unsigned shard_bits;
} exact_weld;

static size_t shard_of(uint32_t hash, unsigned shard_bits) {
    return (size_t)((uint64_t)hash << shard_bits >> 32);
}

static bool hash_slice(wf_context *context, void *shared, wf_slice slice) {
    (void)context;
    const exact_weld weld = *(exact_weld *)shared;
    uint32_t *counts = weld.cursors + (slice.index << weld.shard_bits);
    for (size_t i = slice.begin; i < slice.end; i++) {
        uint32_t hash = (uint32_t)(wf_hash_point(weld.points[i]) >> 32);
        weld.map[i] = hash;
        counts[shard_of(hash, weld.shard_bits)]++;
    }
    return true;
}

static bool deal_slice(wf_context *context, void *shared, wf_slice slice) {
    (void)context;
    const exact_weld weld = *(exact_weld *)shared;
    uint32_t *cursors = weld.cursors + (slice.index << weld.shard_bits);
    for (uint32_t i = (uint32_t)slice.begin; i < slice.end; i++) {
        weld.entries[cursors[shard_of(weld.map[i], weld.shard_bits)]++] = (entry){weld.map[i], i};
        weld.map[i] = i;
    }
    return true;
}

static bool weld_shard(wf_context *context, void *shared, wf_slice slice) {
    const exact_weld weld = *(exact_weld *)shared;
    const entry *entries = weld.entries + weld.shard_starts[slice.begin];
    size_t count = weld.shard_starts[slice.end] - weld.shard_starts[slice.begin];
    size_t mask = ((size_t)1 << bits_for(4 * count)) - 1;
    uint32_t *table = wf_allocate_filled(context, mask + 1, sizeof *table, 0xFF), distinct = 0;
    if (!table)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        entry own = entries[i];
        size_t slot = own.hash & mask;
        while (table[slot] != WF_NONE &&
               !(entries[table[slot]].hash == own.hash &&
                 wf_same_point(weld.points[entries[table[slot]].point], weld.points[own.point]))) {
            slot = (slot + 1) & mask;
            if (!wf_poll(context, 1))
                return false;
        }
        if (table[slot] == WF_NONE) {
            table[slot] = i;
            distinct++;
        } else {
            weld.map[own.point] = entries[table[slot]].point;
        }
    }
    weld.shard_distinct[slice.index] = distinct;
    wf_free(context, table);
    return true;
}

/* Turns the counts into each slice's place in each shard. */
static void lay_out_shards(exact_weld *weld, size_t slices, size_t shards) {
    uint32_t place = 0;
    for (size_t shard = 0; shard < shards; shard++) {
        weld->shard_starts[shard] = place;
        for (size_t slice = 0; slice < slices; slice++) {
            uint32_t *cursor = &weld->cursors[slice * shards + shard], count = *cursor;
            *cursor = place;
            place += count;
        }
    }
    weld->shard_starts[shards] = place;
}

uint32_t *wf_weld_exact(wf_context *context, const wf_vec3 *points, size_t count,
                        size_t *distinct) {
    size_t mark = wf_memory_mark(context), slices = wf_slice_count(count, SLICE);
    exact_weld weld = {.points = points, .map = WF_NEW(context, uint32_t, count)};
    weld.shard_bits = (unsigned)wf_min_size(bits_for(count / POINTS_PER_SHARD), MAX_SHARD_BITS);
    size_t shards = (size_t)1 << weld.shard_bits;
    weld.entries = WF_NEW(context, entry, count);
    weld.cursors = WF_NEW_ZEROED(context, uint32_t, slices * shards);
    weld.shard_starts = WF_NEW(context, uint32_t, shards + 1);
    weld.shard_distinct = WF_NEW(context, uint32_t, shards);
    if (wf_failed(context) || !wf_parallel(context, count, SLICE, hash_slice, &weld))
        return NULL;
    lay_out_shards(&weld, slices, shards);
    if (!wf_parallel(context, count, SLICE, deal_slice, &weld) ||
        !wf_parallel(context, shards, 1, weld_shard, &weld))
        return NULL;
    *distinct = 0;
    for (size_t shard = 0; shard < shards; shard++)
        *distinct += weld.shard_distinct[shard];
    wf_free_since(context, mark, weld.map);
    return weld.map;
}

void wf_weld_compact(wf_context *context, wf_points *points, uint32_t *map) {
    uint32_t kept = 0;
    for (size_t i = 0; i < points->count; i++) {
        bool first = map[i] == i;
        points->items[kept] = points->items[i];
        map[i] = first ? kept : map[map[i]];
        kept += first;
    }
    points->count = points->capacity = kept;
    wf_shrink(context, points->items, kept * sizeof *points->items);
}

typedef struct {
    uint32_t *indices;
    const uint32_t *map;
} renumbering;

static bool renumber_slice(wf_context *context, void *shared, wf_slice slice) {
    (void)context;
    const renumbering job = *(renumbering *)shared;
    for (size_t i = slice.begin; i < slice.end; i++)
        job.indices[i] = job.map[job.indices[i]];
    return true;
}

bool wf_renumber(wf_context *context, wf_indices *indices, const uint32_t *map) {
    renumbering job = {indices->items, map};
    return wf_parallel(context, indices->count, (size_t)4 * SLICE, renumber_slice, &job);
}

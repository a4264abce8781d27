/* Vertex welding. Equal points are matched in hash tables, a shard at a time. Near points are
 * matched by spatial hashing: each looks for an earlier one in the grid cells within its reach. */
#include "core/surface/weld.h"

#include "core/base/shard.h"
#include "core/base/vector.h"

#include <stdatomic.h>
#include <string.h>

enum { SLICE = 1 << 17 };

typedef struct {
    const wf_vec3 *points;
    wf_shards shards; /* keyed by hash */
    uint32_t *map;
    atomic_size_t distinct;
} exact_weld;

static bool hash_slice(wf_context *, void *shared, wf_slice slice) {
    const exact_weld *weld = shared;
    for (size_t i = slice.begin; i < slice.end; i++) {
        weld->shards.keys[i] = (uint32_t)(wf_hash_point(weld->points[i]) >> 32);
        weld->map[i] = (uint32_t)i;
    }
    return true;
}

typedef struct {
    uint32_t hash, point;
} entry;

static bool weld_shard(wf_context *context, exact_weld *weld, size_t shard) {
    const uint32_t *items = weld->shards.items + weld->shards.starts[shard];
    size_t count = weld->shards.starts[shard + 1] - weld->shards.starts[shard], distinct = 0;
    size_t mask = ((size_t)1 << wf_bits_for(4 * count)) - 1;
    entry *slots = wf_allocate_filled(context, mask + 1, sizeof *slots, 0xFF);
    if (!slots)
        return false;
    for (size_t i = 0; i < count; i++) {
        uint32_t later = items[wf_min_size(i + WF_LOOK_AHEAD, count - 1)];
        __builtin_prefetch(&weld->shards.keys[later]);
        if (distinct < i - i / 8) { /* only worth it where points often match */
            __builtin_prefetch(&weld->points[later]);
            __builtin_prefetch(&weld->map[later], 1);
        }
        entry own = {weld->shards.keys[items[i]], items[i]};
        size_t slot = own.hash & mask;
        while (slots[slot].point != WF_NONE &&
               !(slots[slot].hash == own.hash &&
                 wf_same_point(weld->points[slots[slot].point], weld->points[own.point]))) {
            slot = (slot + 1) & mask;
            if (!wf_poll(context, 1))
                return false;
        }
        if (slots[slot].point == WF_NONE) {
            slots[slot] = own;
            distinct++;
        } else {
            weld->map[own.point] = slots[slot].point;
        }
    }
    weld->distinct += distinct;
    wf_free(context, slots);
    return true;
}

static bool weld_shards(wf_context *context, void *shared, wf_slice slice) {
    for (size_t shard = slice.begin; shard < slice.end; shard++)
        if (!weld_shard(context, shared, shard))
            return false;
    return true;
}

uint32_t *wf_weld_exact(wf_context *context, const wf_vec3 *points, size_t count,
                        size_t *distinct) {
    size_t mark = wf_memory_mark(context);
    exact_weld weld = {.points = points, .map = WF_NEW(context, uint32_t, count)};
    weld.shards = (wf_shards){.item_count = count,
                              .items_per_shard = WF_ITEMS_PER_SHARD,
                              .key_bits = 32,
                              .keys = WF_NEW(context, uint32_t, count),
                              .make_keys = hash_slice,
                              .shared = &weld};
    if (wf_failed(context) || !wf_shard(context, &weld.shards) ||
        !wf_parallel(context, weld.shards.count, WF_SHARDS_PER_SLICE, weld_shards, &weld))
        return nullptr;
    *distinct = weld.distinct;
    wf_free_since(context, mark, weld.map);
    return weld.map;
}

/* The points kept so far, by the cell of a grid that they lie in. Cells are much wider than the
 * reach, so most points need to look in one alone. Where those get crowded, narrow ones are used.
 */
typedef struct {
    const wf_vec3 *points;
    double reach, cells_per_unit;
    uint32_t *heads, *next;
    unsigned shift;
    size_t comparisons;
} near_weld;

enum { WIDE_CELL = 32, NARROW_CELL = 3, CROWDED = 4, PLACING_SLICE = 1 << 12 };

typedef struct {
    uint64_t x, y, z;
} cell;

/* The odd offset keeps round coordinates away from the cells' walls. */
static inline uint64_t cell_along(const near_weld *weld, double offset) {
    return (uint64_t)(int64_t)(wf_clamp(offset * weld->cells_per_unit, -1e12, 1e12) +
                               (2e12 + 0.4142));
}

static inline cell cell_at(const near_weld *weld, wf_vec3 p, double shift) {
    return (cell){cell_along(weld, p.x + shift), cell_along(weld, p.y + shift),
                  cell_along(weld, p.z + shift)};
}

static inline uint32_t *head_of(const near_weld *weld, cell at) {
    return &weld->heads[wf_hash_words(at.x, at.y, at.z) >> weld->shift];
}

static uint32_t first_within_reach(near_weld *weld, uint32_t kept, wf_vec3 point, uint32_t best) {
    for (; kept != WF_NONE; kept = weld->next[kept], weld->comparisons++) {
        wf_vec3 gap = wf_sub(weld->points[kept], point);
        if (wf_max(fabs(gap.x), wf_max(fabs(gap.y), fabs(gap.z))) <= weld->reach && kept < best)
            best = kept;
    }
    return best;
}

/* Looks in several cells, for a point whose reach passes its own cell's wall. */
static uint32_t match_among(near_weld *weld, cell low, cell high, uint32_t index) {
    uint32_t match = index;
    for (uint64_t x = low.x; x <= high.x; x++)
        for (uint64_t y = low.y; y <= high.y; y++)
            for (uint64_t z = low.z; z <= high.z; z++)
                match = first_within_reach(weld, *head_of(weld, (cell){x, y, z}),
                                           weld->points[index], match);
    return match;
}

static const uint32_t NEAR_WALL = 1U << 31;

/* Hashes the points in parallel. Each one's bucket is parked in `next` until it is matched. */
static bool place_slice(wf_context *, void *shared, wf_slice slice) {
    const near_weld weld = *(near_weld *)shared;
    for (size_t i = slice.begin; i < slice.end; i++) {
        wf_vec3 p = wf_sub(weld.points[i], weld.points[0]);
        cell low = cell_at(&weld, p, -weld.reach), high = cell_at(&weld, p, weld.reach);
        bool alone = (low.x == high.x) & (low.y == high.y) & (low.z == high.z);
        weld.next[i] = (uint32_t)(head_of(&weld, alone ? low : cell_at(&weld, p, 0)) - weld.heads) |
                       (alone ? 0 : NEAR_WALL);
    }
    return true;
}

static inline uint32_t match_or_keep(near_weld *weld, uint32_t index) {
    uint32_t *head = &weld->heads[weld->next[index] & ~NEAR_WALL];
    wf_vec3 point = weld->points[index], p = wf_sub(point, weld->points[0]);
    uint32_t match = weld->next[index] & NEAR_WALL
                         ? match_among(weld, cell_at(weld, p, -weld->reach),
                                       cell_at(weld, p, weld->reach), index)
                         : first_within_reach(weld, *head, point, index);
    weld->next[index] = *head;
    *head = match == index ? index : *head;
    return match;
}

/* Stops early once it has made more comparisons than `most`. */
static bool match_all(wf_context *context, near_weld *weld, size_t count, size_t most,
                      uint32_t *map, size_t *distinct) {
    memset(weld->heads, 0xFF, sizeof *weld->heads << (64 - weld->shift));
    if (!wf_parallel(context, count, PLACING_SLICE, place_slice, weld))
        return false;
    *distinct = 0;
    for (uint32_t i = 0; i < count && weld->comparisons <= most; i++) {
        __builtin_prefetch(
            &weld->heads[weld->next[wf_min_size(i + WF_LOOK_AHEAD, count - 1)] & ~NEAR_WALL]);
        map[i] = match_or_keep(weld, i);
        *distinct += map[i] == i;
        if (!wf_poll(context, 2))
            return false;
    }
    return true;
}

uint32_t *wf_weld_near(wf_context *context, const wf_vec3 *points, size_t count, double reach,
                       size_t *distinct) {
    size_t mark = wf_memory_mark(context), most = CROWDED * count;
    unsigned bits = (unsigned)wf_min_size(wf_bits_for(count) + 2, 31);
    uint32_t *map = WF_NEW(context, uint32_t, count);
    near_weld weld = {points,
                      reach,
                      1 / (WIDE_CELL * reach),
                      WF_NEW(context, uint32_t, (size_t)1 << bits),
                      WF_NEW(context, uint32_t, count),
                      .shift = 64 - bits};
    if (wf_failed(context) || !match_all(context, &weld, count, most, map, distinct))
        return nullptr;
    weld.cells_per_unit = 1 / (NARROW_CELL * reach);
    if (weld.comparisons > most && !match_all(context, &weld, count, SIZE_MAX, map, distinct))
        return nullptr;
    wf_free_since(context, mark, map);
    return map;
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

static bool renumber_slice(wf_context *, void *shared, wf_slice slice) {
    const renumbering job = *(renumbering *)shared;
    for (size_t i = slice.begin; i < slice.end; i++)
        job.indices[i] = job.map[job.indices[i]];
    return true;
}

bool wf_renumber(wf_context *context, wf_indices *indices, const uint32_t *map) {
    renumbering job = {indices->items, map};
    return wf_parallel(context, indices->count, SLICE, renumber_slice, &job);
}

#include "core/mesh/weld.h"

#include "core/base/shard.h"
#include "core/base/vector.h"

#include <stdatomic.h>

enum { SLICE = 1 << 17 };

typedef struct {
    const wf_vec3 *points;
    wf_shards shards; /* keyed by hash */
    uint32_t *map;
    atomic_size_t distinct;
} exact_weld;

static bool hash_slice(wf_context *context, void *shared, wf_slice slice) {
    (void)context;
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
        if (distinct < i - i / 8) { /* only matches need these */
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
        return NULL;
    *distinct = weld.distinct;
    wf_free_since(context, mark, weld.map);
    return weld.map;
}

/* The points kept so far, by the cube of a grid that they lie in. Cubes are much wider than the
 * reach, so most points need to look in one alone. */
typedef struct {
    const wf_vec3 *points;
    double reach, cubes_per_unit;
    uint32_t *heads, *next;
    unsigned shift;
} near_weld;

enum { REACHES_PER_CUBE = 32 };

/* The odd offset keeps round coordinates away from the cubes' walls. */
static int64_t cube_along(const near_weld *weld, double offset) {
    return (int64_t)(wf_clamp(offset * weld->cubes_per_unit, -1e12, 1e12) + (2e12 + 0.4142));
}

static uint32_t *head_of(const near_weld *weld, int64_t x, int64_t y, int64_t z) {
    wf_vec3 cube = {(double)x, (double)y, (double)z};
    return &weld->heads[wf_hash_point(cube) >> weld->shift];
}

static uint32_t first_within_reach(const near_weld *weld, uint32_t kept, wf_vec3 point,
                                   uint32_t best) {
    for (; kept != WF_NONE; kept = weld->next[kept]) {
        wf_vec3 gap = wf_sub(weld->points[kept], point);
        if (wf_max(fabs(gap.x), wf_max(fabs(gap.y), fabs(gap.z))) <= weld->reach && kept < best)
            best = kept;
    }
    return best;
}

static uint32_t match_or_keep(const near_weld *weld, uint32_t index) {
    wf_vec3 point = weld->points[index], p = wf_sub(point, weld->points[0]);
    double reach = weld->reach;
    uint32_t match = index;
    for (int64_t x = cube_along(weld, p.x - reach); x <= cube_along(weld, p.x + reach); x++)
        for (int64_t y = cube_along(weld, p.y - reach); y <= cube_along(weld, p.y + reach); y++)
            for (int64_t z = cube_along(weld, p.z - reach); z <= cube_along(weld, p.z + reach); z++)
                match = first_within_reach(weld, *head_of(weld, x, y, z), point, match);
    if (match == index) {
        uint32_t *head =
            head_of(weld, cube_along(weld, p.x), cube_along(weld, p.y), cube_along(weld, p.z));
        weld->next[index] = *head;
        *head = index;
    }
    return match;
}

uint32_t *wf_weld_near(wf_context *context, const wf_vec3 *points, size_t count, double reach,
                       size_t *distinct) {
    size_t mark = wf_memory_mark(context);
    unsigned bits = wf_bits_for(count) + 1;
    uint32_t *map = WF_NEW(context, uint32_t, count);
    near_weld weld = {points,
                      reach,
                      1 / (REACHES_PER_CUBE * reach),
                      wf_allocate_filled(context, (size_t)1 << bits, sizeof(uint32_t), 0xFF),
                      WF_NEW(context, uint32_t, count),
                      64 - bits};
    if (wf_failed(context))
        return NULL;
    *distinct = 0;
    for (uint32_t i = 0; i < count; i++) {
        map[i] = match_or_keep(&weld, i);
        *distinct += map[i] == i;
        if (!wf_poll(context, 2))
            return NULL;
    }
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

static bool renumber_slice(wf_context *context, void *shared, wf_slice slice) {
    (void)context;
    const renumbering job = *(renumbering *)shared;
    for (size_t i = slice.begin; i < slice.end; i++)
        job.indices[i] = job.map[job.indices[i]];
    return true;
}

bool wf_renumber(wf_context *context, wf_indices *indices, const uint32_t *map) {
    renumbering job = {indices->items, map};
    return wf_parallel(context, indices->count, SLICE, renumber_slice, &job);
}

/* Half-edges are matched by a partitioned hash join: they are dealt into shards by their lower
 * vertex, and each shard is matched in a hash table of its own that fits the cache. */
#include "core/surface/half_edge.h"

#include "core/base/shard.h"
#include "core/base/vector.h"

enum { SLICE = 3 << 14 };

typedef struct {
    const uint32_t *indices;
    wf_layout layout;
    wf_shards shards; /* keyed by a half-edge's lower vertex */
    uint32_t *radial;
} linker;

typedef struct {
    uint32_t from, to;
} half_edge_ends;

static inline half_edge_ends ends_of(const uint32_t *indices, wf_layout layout,
                                     uint32_t half_edge) {
    if (layout == WF_PAIRS)
        return (half_edge_ends){indices[2 * (size_t)half_edge], indices[2 * (size_t)half_edge + 1]};
    /* Not wf_next_half_edge: half-edges come in no pattern here, and this form has no branch. */
    return (half_edge_ends){indices[half_edge], indices[half_edge + 1 - 3 * (half_edge % 3 >> 1)]};
}

static inline uint32_t lower_end(half_edge_ends ends) {
    return ends.from < ends.to ? ends.from : ends.to;
}

static bool key_slice(wf_context *, void *shared, wf_slice slice) {
    const linker link = *(linker *)shared;
    uint32_t half_edge = (uint32_t)slice.begin;
    /* Taking a triangle at a time saves dividing by three. */
    for (; link.layout == WF_TRIANGLES && half_edge < slice.end; half_edge += 3)
        for (uint32_t i = 0; i < 3; i++)
            link.shards.keys[half_edge + i] =
                lower_end(ends_of(link.indices + half_edge, WF_TRIANGLES, i));
    for (; half_edge < slice.end; half_edge++)
        link.shards.keys[half_edge] = lower_end(ends_of(link.indices, WF_PAIRS, half_edge));
    return true;
}

static inline uint64_t key_of(half_edge_ends ends) {
    return (uint64_t)(ends.from ^ ends.to) << 32 | lower_end(ends);
}

/* Puts a half-edge into the cycle of `leader`, which may be itself. */
static inline void join_cycle(uint32_t *radial, uint32_t half_edge, uint32_t leader) {
    radial[half_edge] = half_edge;
    radial[half_edge] = radial[leader];
    radial[leader] = half_edge;
}

/* Links half-edges by their keys. With null for `half_edges`, the ith key is half-edge i's.
 * The table holds indices rather than keys, so that it fits the cache. */
static inline bool link_keys(wf_context *context, const uint64_t *keys, const uint32_t *half_edges,
                             size_t count, uint32_t *radial) {
    unsigned bits = wf_bits_for(count) + (count < (size_t)4 * WF_ITEMS_PER_SHARD ? 2 : 1);
    size_t mask = ((size_t)1 << bits) - 1;
    uint32_t *slots = wf_allocate_filled(context, mask + 1, sizeof *slots, 0xFF);
    if (!slots)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        size_t at = (size_t)(keys[i] * 0x9E3779B97F4A7C15U >> (64 - bits));
        /* Half of all half-edges start a cycle and half join one, so a branch on that would be
         * mispredicted. An empty slot compares above any index, which makes `first` this one. */
        uint32_t first;
        while (keys[first = slots[at] < i ? slots[at] : i] != keys[i]) {
            at = (at + 1) & mask;
            if (!wf_poll(context, 1))
                return false;
        }
        slots[at] = first;
        join_cycle(radial, half_edges ? half_edges[i] : i, half_edges ? half_edges[first] : first);
    }
    wf_free(context, slots);
    return true;
}

static bool link_shard(wf_context *context, const linker link, size_t shard) {
    const uint32_t *half_edges = link.shards.items + link.shards.starts[shard];
    size_t count = link.shards.starts[shard + 1] - link.shards.starts[shard];
    uint64_t *keys = WF_NEW(context, uint64_t, count);
    if (!keys)
        return false;
    for (size_t i = 0; i < count; i++) {
        uint32_t later = half_edges[wf_min_size(i + WF_LOOK_AHEAD, count - 1)];
        __builtin_prefetch(&link.indices[(size_t)later << (link.layout == WF_PAIRS)]);
        keys[i] = key_of(ends_of(link.indices, link.layout, half_edges[i]));
        __builtin_prefetch(&link.radial[half_edges[i]], 1);
    }
    bool linked = link_keys(context, keys, half_edges, count, link.radial);
    wf_free(context, keys);
    return linked;
}

static bool link_shards(wf_context *context, void *shared, wf_slice slice) {
    for (size_t shard = slice.begin; shard < slice.end; shard++)
        if (!link_shard(context, *(linker *)shared, shard))
            return false;
    return true;
}

/* While all fits the cache, dealing into shards costs more than it saves, unless threads share it.
 */
static bool is_worth_sharding(const wf_context *context, size_t count) {
    enum { FITS_THE_CACHE = 3 << 17, FEWEST_SHARED = 3 << 15 };
    return count > (context->settings.threads > 1 ? FEWEST_SHARED : FITS_THE_CACHE);
}

static bool link_all(wf_context *context, const linker link, size_t count) {
    uint64_t *keys = WF_NEW(context, uint64_t, count);
    if (!keys)
        return false;
    uint32_t half_edge = 0;
    for (; link.layout == WF_TRIANGLES && half_edge < count; half_edge += 3)
        for (uint32_t i = 0; i < 3; i++)
            keys[half_edge + i] = key_of(ends_of(link.indices + half_edge, WF_TRIANGLES, i));
    for (; half_edge < count; half_edge++)
        keys[half_edge] = key_of(ends_of(link.indices, WF_PAIRS, half_edge));
    bool linked = link_keys(context, keys, nullptr, count, link.radial);
    wf_free(context, keys);
    return linked;
}

static size_t half_edge_count(wf_indices indices, wf_layout layout) {
    return layout == WF_PAIRS ? indices.count / 2 : indices.count;
}

uint32_t *wf_link_half_edges(wf_context *context, wf_indices indices, wf_layout layout,
                             size_t vertex_count) {
    size_t mark = wf_memory_mark(context), count = half_edge_count(indices, layout);
    linker link = {indices.items, layout, .radial = WF_NEW(context, uint32_t, count)};
    if (!link.radial)
        return nullptr;
    if (!is_worth_sharding(context, count))
        return link_all(context, link, count) ? link.radial : nullptr;
    link.shards =
        (wf_shards){.item_count = count,
                    .items_per_shard = WF_ITEMS_PER_SHARD,
                    .key_bits = wf_bits_for(vertex_count),
                    .keys = link.radial, /* the keys are dead before the cycles are written */
                    .make_keys = key_slice,
                    .shared = &link};
    if (!wf_shard(context, &link.shards) ||
        !wf_parallel(context, link.shards.count, WF_SHARDS_PER_SLICE, link_shards, &link))
        return nullptr;
    wf_free_since(context, mark, link.radial);
    return link.radial;
}

typedef struct {
    const uint32_t *corners;
    const bool *touched;
} change;

static bool list_touched_half_edges(wf_context *context, void *shared, wf_slice slice,
                                    void *half_edges) {
    const change job = *(change *)shared;
    for (uint32_t first = (uint32_t)slice.begin; first < slice.end; first += 3) {
        const uint32_t *own = job.corners + first;
        if (!(job.touched[own[0]] | job.touched[own[1]] | job.touched[own[2]]))
            continue;
        for (uint32_t i = 0; i < 3; i++)
            if ((job.touched[own[i]] || job.touched[own[wf_next_half_edge(i)]]) &&
                !WF_PUSH(context, (wf_indices *)half_edges, first + i))
                return false;
    }
    return true;
}

bool wf_relink_half_edges(wf_context *context, wf_indices corners, const bool *touched,
                          size_t vertex_count, uint32_t *radial) {
    size_t mark = wf_memory_mark(context);
    wf_indices half_edges = {};
    if (!WF_COLLECT(context, corners.count, SLICE, list_touched_half_edges,
                    (&(change){corners.items, touched}), &half_edges))
        return false;
    wf_indices pairs = {WF_NEW(context, uint32_t, 2 * half_edges.count), 0, 2 * half_edges.count};
    if (!pairs.items)
        return false;
    for (size_t i = 0; i < half_edges.count; i++) {
        half_edge_ends ends = ends_of(corners.items, WF_TRIANGLES, half_edges.items[i]);
        pairs.items[pairs.count++] = ends.from;
        pairs.items[pairs.count++] = ends.to;
    }
    const uint32_t *links = wf_link_half_edges(context, pairs, WF_PAIRS, vertex_count);
    if (!links)
        return false;
    for (size_t i = 0; i < half_edges.count; i++)
        radial[half_edges.items[i]] = half_edges.items[links[i]];
    wf_free_since(context, mark, nullptr);
    return true;
}

static inline uint32_t *put_leader(uint32_t *out, half_edge_ends ends, bool leads) {
    out[0] = ends.from;
    out[1] = ends.to;
    return out + 2 * (size_t)(leads & (ends.from != ends.to));
}

static bool list_leaders(wf_context *context, void *shared, wf_slice slice, void *found) {
    const linker link = *(linker *)shared;
    wf_indices *edges = found;
    if (!WF_RESERVE(context, edges, 2 * (slice.end - slice.begin)))
        return false;
    uint32_t *out = edges->items;
    uint32_t half_edge = (uint32_t)slice.begin;
    for (; link.layout == WF_TRIANGLES && half_edge < slice.end; half_edge += 3)
        for (uint32_t i = 0; i < 3; i++)
            out = put_leader(out, ends_of(link.indices + half_edge, WF_TRIANGLES, i),
                             link.radial[half_edge + i] >= half_edge + i);
    for (; half_edge < slice.end; half_edge++)
        out = put_leader(out, ends_of(link.indices, WF_PAIRS, half_edge),
                         link.radial[half_edge] >= half_edge);
    edges->count = (size_t)(out - edges->items);
    return true;
}

bool wf_unique_edges(wf_context *context, wf_indices indices, wf_layout layout, size_t vertex_count,
                     wf_indices *edges) {
    linker link = {indices.items, layout,
                   .radial = wf_link_half_edges(context, indices, layout, vertex_count)};
    if (!link.radial ||
        !WF_COLLECT(context, half_edge_count(indices, layout), SLICE, list_leaders, &link, edges))
        return false;
    wf_free(context, link.radial);
    return true;
}

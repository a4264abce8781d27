/* Half-edges are matched by a partitioned hash join: they are dealt into shards by their lower
 * vertex, and each shard is matched in a hash table of its own that fits the cache. */
#include "core/surface/half_edge.h"

#include "core/base/shard.h"
#include "core/base/vector.h"

#include <string.h>

enum { SLICE = 3 << 14, FITS_THE_CACHE = 3 << 15 };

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

static bool key_slice(wf_context *context, void *shared, wf_slice slice) {
    (void)context;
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

/* The table holds indices into the shard rather than keys, so that it fits the L1 cache. */
static bool link_shard(wf_context *context, const linker link, size_t shard) {
    const uint32_t *half_edges = link.shards.items + link.shards.starts[shard];
    size_t count = link.shards.starts[shard + 1] - link.shards.starts[shard];
    unsigned bits = wf_bits_for(count) + (count < (size_t)4 * WF_ITEMS_PER_SHARD ? 2 : 1);
    size_t mask = ((size_t)1 << bits) - 1;
    uint64_t *edges = WF_NEW(context, uint64_t, count + mask / 2 + 1);
    if (!edges)
        return false;
    uint32_t *slots = memset(edges + count, 0xFF, (mask + 1) * sizeof *slots);
    for (size_t i = 0; i < count; i++) {
        uint32_t later = half_edges[wf_min_size(i + WF_LOOK_AHEAD, count - 1)];
        __builtin_prefetch(&link.indices[(size_t)later << (link.layout == WF_PAIRS)]);
        half_edge_ends ends = ends_of(link.indices, link.layout, half_edges[i]);
        edges[i] = (uint64_t)(ends.from ^ ends.to) << 32 | lower_end(ends);
        __builtin_prefetch(&link.radial[half_edges[i]], 1);
    }
    for (uint32_t i = 0; i < count; i++) {
        size_t at = (size_t)(edges[i] * 0x9E3779B97F4A7C15U >> (64 - bits));
        /* Half of all half-edges start a cycle and half join one, so a branch on that would be
         * mispredicted. An empty slot compares above any index, which makes `first` this one. */
        uint32_t first;
        while (edges[first = slots[at] < i ? slots[at] : i] != edges[i]) {
            at = (at + 1) & mask;
            if (!wf_poll(context, 1))
                return false;
        }
        slots[at] = first;
        uint32_t half_edge = half_edges[i], leader = half_edges[first];
        link.radial[half_edge] = half_edge;
        link.radial[half_edge] = link.radial[leader];
        link.radial[leader] = half_edge;
    }
    wf_free(context, edges);
    return true;
}

static bool link_shards(wf_context *context, void *shared, wf_slice slice) {
    for (size_t shard = slice.begin; shard < slice.end; shard++)
        if (!link_shard(context, *(linker *)shared, shard))
            return false;
    return true;
}

/* While all fits the cache, it is quicker to keep a list of leaders at each vertex. Gives up, with
 * `*linked` unset, if the hub of a fan makes the lists long. */
static bool link_by_vertex(wf_context *context, const linker *link, size_t count,
                           size_t vertex_count, bool *linked) {
    enum { MOST_STEPS_EACH = 8 };
    typedef struct {
        uint32_t far_end, next;
    } leader;
    uint32_t *restrict heads = wf_allocate_filled(context, vertex_count, sizeof *heads, 0xFF);
    leader *restrict leaders = WF_NEW(context, leader, count);
    if (wf_failed(context))
        return false;
    uint32_t *restrict radial = link->radial;
    const uint32_t *corners = link->indices;
    size_t steps = 0;
    for (uint32_t first = 0; first < count && steps <= MOST_STEPS_EACH * count; first += 3) {
        for (uint32_t i = 0; i < 3; i++) {
            half_edge_ends ends = ends_of(corners + first, WF_TRIANGLES, i);
            uint32_t own = first + i, low = lower_end(ends), high = ends.from ^ ends.to ^ low;
            uint32_t other = heads[low];
            for (; other != WF_NONE && leaders[other].far_end != high; steps++)
                other = leaders[other].next;
            if (other == WF_NONE) {
                leaders[own] = (leader){high, heads[low]};
                radial[own] = heads[low] = own;
            } else {
                radial[own] = radial[other];
                radial[other] = own;
            }
        }
    }
    *linked = steps <= MOST_STEPS_EACH * count;
    wf_free(context, heads);
    wf_free(context, leaders);
    return true;
}

static size_t half_edge_count(wf_indices indices, wf_layout layout) {
    return layout == WF_PAIRS ? indices.count / 2 : indices.count;
}

uint32_t *wf_link_half_edges(wf_context *context, wf_indices indices, wf_layout layout,
                             size_t vertex_count) {
    size_t mark = wf_memory_mark(context), count = half_edge_count(indices, layout);
    linker link = {indices.items, layout, .radial = WF_NEW(context, uint32_t, count)};
    bool linked = false;
    if (!link.radial || (layout == WF_TRIANGLES && count <= FITS_THE_CACHE &&
                         !link_by_vertex(context, &link, count, vertex_count, &linked)))
        return NULL;
    if (linked)
        return link.radial;
    link.shards =
        (wf_shards){.item_count = count,
                    .items_per_shard = WF_ITEMS_PER_SHARD,
                    .key_bits = wf_bits_for(vertex_count),
                    .keys = link.radial, /* the keys are dead before the cycles are written */
                    .make_keys = key_slice,
                    .shared = &link};
    if (!wf_shard(context, &link.shards) ||
        !wf_parallel(context, link.shards.count, WF_SHARDS_PER_SLICE, link_shards, &link))
        return NULL;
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
    wf_indices half_edges = {0};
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
    wf_free_since(context, mark, NULL);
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

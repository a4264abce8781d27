#include "core/mesh/ring.h"

#include "core/base/shard.h"
#include "core/base/vector.h"

#include <string.h>

enum { SLICE = 3 << 14 };

typedef struct {
    const uint32_t *indices;
    wf_layout layout;
    wf_shards shards; /* keyed by a side's lower vertex, so a shard is a patch of the mesh */
    uint32_t *ring;
} linker;

typedef struct {
    uint32_t from, to;
} side_ends;

static inline side_ends ends_of(const uint32_t *indices, wf_layout layout, uint32_t side) {
    if (layout == WF_PAIRS)
        return (side_ends){indices[2 * (size_t)side], indices[2 * (size_t)side + 1]};
    /* Not wf_next_side: sides come in no pattern here, and this form has no branch. */
    return (side_ends){indices[side], indices[side + 1 - 3 * (side % 3 >> 1)]};
}

static inline uint32_t lower_end(side_ends ends) {
    return ends.from < ends.to ? ends.from : ends.to;
}

static bool key_slice(wf_context *context, void *shared, wf_slice slice) {
    (void)context;
    const linker link = *(linker *)shared;
    uint32_t side = (uint32_t)slice.begin;
    for (; link.layout == WF_TRIANGLES && side < slice.end; side += 3) /* with no divisions */
        for (uint32_t i = 0; i < 3; i++)
            link.shards.keys[side + i] = lower_end(ends_of(link.indices + side, WF_TRIANGLES, i));
    for (; side < slice.end; side++)
        link.shards.keys[side] = lower_end(ends_of(link.indices, WF_PAIRS, side));
    return true;
}

/* The table holds only places in the shard, so that it fits the first cache. */
static bool link_shard(wf_context *context, const linker link, size_t shard) {
    const uint32_t *sides = link.shards.items + link.shards.starts[shard];
    size_t count = link.shards.starts[shard + 1] - link.shards.starts[shard];
    unsigned bits = wf_bits_for(count) + (count < (size_t)4 * WF_ITEMS_PER_SHARD ? 2 : 1);
    size_t mask = ((size_t)1 << bits) - 1;
    uint64_t *edges = WF_NEW(context, uint64_t, count + mask / 2 + 1);
    if (!edges)
        return false;
    uint32_t *slots = memset(edges + count, 0xFF, (mask + 1) * sizeof *slots);
    for (size_t i = 0; i < count; i++) {
        uint32_t later = sides[wf_min_size(i + WF_LOOK_AHEAD, count - 1)];
        __builtin_prefetch(&link.indices[(size_t)later << (link.layout == WF_PAIRS)]);
        side_ends ends = ends_of(link.indices, link.layout, sides[i]);
        edges[i] = (uint64_t)(ends.from ^ ends.to) << 32 | lower_end(ends);
        __builtin_prefetch(&link.ring[sides[i]], 1);
    }
    for (uint32_t i = 0; i < count; i++) {
        size_t at = (size_t)(edges[i] * 0x9E3779B97F4A7C15U >> (64 - bits));
        /* Half of all sides open a ring and half join one, so that must not be a branch. An empty
         * slot is above any place, so there a side is its own leader. */
        uint32_t first;
        while (edges[first = slots[at] < i ? slots[at] : i] != edges[i]) {
            at = (at + 1) & mask;
            if (!wf_poll(context, 1))
                return false;
        }
        slots[at] = first;
        uint32_t side = sides[i], leader = sides[first];
        link.ring[side] = side;
        link.ring[side] = link.ring[leader];
        link.ring[leader] = side;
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

static size_t side_count(wf_indices indices, wf_layout layout) {
    return layout == WF_PAIRS ? indices.count / 2 : indices.count;
}

uint32_t *wf_link_sides(wf_context *context, wf_indices indices, wf_layout layout,
                        size_t vertex_count) {
    size_t mark = wf_memory_mark(context), count = side_count(indices, layout);
    linker link = {indices.items, layout, .ring = WF_NEW(context, uint32_t, count)};
    link.shards = (wf_shards){.item_count = count,
                              .items_per_shard = WF_ITEMS_PER_SHARD,
                              .key_bits = wf_bits_for(vertex_count),
                              .keys = link.ring, /* done with before the rings are written */
                              .make_keys = key_slice,
                              .shared = &link};
    if (!link.ring || !wf_shard(context, &link.shards) ||
        !wf_parallel(context, link.shards.count, WF_SHARDS_PER_SLICE, link_shards, &link))
        return NULL;
    wf_free_since(context, mark, link.ring);
    return link.ring;
}

typedef struct {
    const uint32_t *corners;
    const bool *touched;
} change;

static bool list_touched_sides(wf_context *context, void *shared, wf_slice slice, void *sides) {
    const change job = *(change *)shared;
    for (uint32_t first = (uint32_t)slice.begin; first < slice.end; first += 3) {
        const uint32_t *own = job.corners + first;
        if (!(job.touched[own[0]] | job.touched[own[1]] | job.touched[own[2]]))
            continue;
        for (uint32_t i = 0; i < 3; i++)
            if ((job.touched[own[i]] || job.touched[own[wf_next_side(i)]]) &&
                !WF_PUSH(context, (wf_indices *)sides, first + i))
                return false;
    }
    return true;
}

bool wf_relink_sides(wf_context *context, wf_indices corners, const bool *touched,
                     size_t vertex_count, uint32_t *ring) {
    size_t mark = wf_memory_mark(context);
    wf_indices sides = {0};
    if (!WF_COLLECT(context, corners.count, SLICE, list_touched_sides,
                    (&(change){corners.items, touched}), &sides))
        return false;
    wf_indices pairs = {WF_NEW(context, uint32_t, 2 * sides.count), 0, 2 * sides.count};
    if (!pairs.items)
        return false;
    for (size_t i = 0; i < sides.count; i++) {
        side_ends ends = ends_of(corners.items, WF_TRIANGLES, sides.items[i]);
        pairs.items[pairs.count++] = ends.from;
        pairs.items[pairs.count++] = ends.to;
    }
    const uint32_t *links = wf_link_sides(context, pairs, WF_PAIRS, vertex_count);
    if (!links)
        return false;
    for (size_t i = 0; i < sides.count; i++)
        ring[sides.items[i]] = sides.items[links[i]];
    wf_free_since(context, mark, NULL);
    return true;
}

static inline uint32_t *put_leader(uint32_t *out, side_ends ends, bool leads) {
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
    uint32_t side = (uint32_t)slice.begin;
    for (; link.layout == WF_TRIANGLES && side < slice.end; side += 3)
        for (uint32_t i = 0; i < 3; i++)
            out = put_leader(out, ends_of(link.indices + side, WF_TRIANGLES, i),
                             link.ring[side + i] >= side + i);
    for (; side < slice.end; side++)
        out = put_leader(out, ends_of(link.indices, WF_PAIRS, side), link.ring[side] >= side);
    edges->count = (size_t)(out - edges->items);
    return true;
}

bool wf_unique_edges(wf_context *context, wf_indices indices, wf_layout layout, size_t vertex_count,
                     wf_indices *edges) {
    linker link = {indices.items, layout,
                   .ring = wf_link_sides(context, indices, layout, vertex_count)};
    if (!link.ring ||
        !WF_COLLECT(context, side_count(indices, layout), SLICE, list_leaders, &link, edges))
        return false;
    wf_free(context, link.ring);
    return true;
}

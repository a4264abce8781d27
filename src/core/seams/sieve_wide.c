/* Boxes are tested with one in each vector lane, and the pairs whose boxes meet with a pair in
 * each. Two triangles cannot cut each other if one lies in the other's plane, or if a plane
 * separates them but for the corners that they share.
 *
 * How many pairs pass a test cannot be guessed. So each test is a loop of its own over all of a
 * block's pairs, with no branch in it. */
#include "core/seams/sieve.h"

#include "core/base/inline.h"
#include "core/base/wide.h"

enum { WAYS = WF_SIEVE_WAYS, WORK_FOR_BLOCKS = 4, WORK_FOR_PLANES = 1, WORK_FOR_EDGES = 2 };

/* ---- Boxes ---- */

typedef struct {
    float low[3], high[3];
} box;

static inline box box_at(const wf_sieve_boxes *boxes, size_t place) {
    return (box){{boxes->low[0][place], boxes->low[1][place], boxes->low[2][place]},
                 {boxes->high[0][place], boxes->high[1][place], boxes->high[2][place]}};
}

WF_INLINE wf_float_mask lanes_met(const wf_sieve_boxes *boxes, unsigned first, box own) {
    wf_float_mask meet = ~(wf_ints){};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++)
        meet &= (wf_floats_at(boxes->low[axis] + first) <= own.high[axis]) &
                (wf_floats_at(boxes->high[axis] + first) >= own.low[axis]);
    return meet;
}

WF_INLINE unsigned boxes_met(const wf_sieve_boxes *boxes, box own) {
    unsigned met = 0;
    for (unsigned first = 0; first < WAYS; first += WF_FLOATS)
        met |= wf_float_mask_bits(lanes_met(boxes, first, own)) << first;
    return met;
}

/* A bit for each pair of triangles from two groups whose boxes meet: a byte for each of `own`. */
WF_INLINE uint64_t pairs_met(const wf_sieve *sieve, size_t own, size_t other) {
    const uint64_t later_ones = 0x0080C0E0F0F8FCFEU;
    const wf_sieve_boxes *boxes = sieve->levels[0];
    const wf_sieve_block *blocks = sieve->blocks;
    uint64_t met = 0;
    for (unsigned first = 0; first < WAYS; first += WF_FLOATS) {
#pragma GCC unroll 8
        for (unsigned i = 0; i < WAYS; i++) {
            wf_float_mask meet =
                lanes_met(&boxes[other], first, box_at(&boxes[own], i)) &
                (wf_ints_at(blocks[other].groups + first) != blocks[own].groups[i]);
            met |= (uint64_t)wf_float_mask_bits(meet) << (WAYS * i + first);
        }
    }
    return own == other ? met & later_ones : met;
}

/* A breadth-first search. The blocks from `block` on whose boxes meet its own end up in `queue`,
 * from `*first` on. */
static bool find_blocks(wf_context *context, const wf_sieve *sieve, size_t block, wf_indices *queue,
                        size_t *first) {
    static_assert(WAYS == 1 << 3, "a level takes three bits of a block's number");
    const box bounds = box_at(&sieve->levels[1][block / WAYS], block % WAYS);
    *first = queue->count = 0;
    if (!WF_PUSH(context, queue, 0))
        return false;
    for (int level = sieve->root; level > 0; level--) {
        size_t end = queue->count, count = end;
        if (!WF_RESERVE(context, queue, WAYS * (end - *first)))
            return false;
        uint32_t *nodes = queue->items;
        unsigned wanted = ~0U << (block >> 3 * (level - 1)) % WAYS; /* its own node comes first */
        for (size_t i = *first; i < end; i++, wanted = ~0U) {
            uint32_t node = nodes[i];
            unsigned met = wanted & boxes_met(&sieve->levels[level][node], bounds);
#pragma GCC unroll 8
            for (uint32_t way = 0; way < WAYS; way++) {
                nodes[count] = node * WAYS + way;
                count += met >> way & 1;
            }
        }
        *first = end;
        queue->count = count;
    }
    return true;
}

/* A pair is known by the other block's number, and its bit in what pairs_met gives. */
enum { PAIRS = WAYS * WAYS };

static inline size_t own_of(size_t block, uint32_t pair) {
    return block * WAYS + pair / WAYS % WAYS;
}

static inline size_t other_of(uint32_t pair) {
    return pair / PAIRS * WAYS + pair % WAYS;
}

/* Adds to the queue the pairs that `block` makes with the blocks that are in it from `first` on. */
static bool find_pairs(wf_context *context, const wf_sieve *sieve, size_t block, wf_indices *queue,
                       size_t first) {
    const wf_sieve_block *own = &sieve->blocks[block];
    for (size_t i = first, end = queue->count; i < end; i++) {
        uint32_t other = queue->items[i];
        if (own->is_one_group && sieve->blocks[other].is_one_group &&
            own->groups[0] == sieve->blocks[other].groups[0])
            continue;
        if (!WF_RESERVE(context, queue, PAIRS))
            return false;
        uint64_t met = pairs_met(sieve, block, other);
        uint32_t *out = queue->items + queue->count;
        queue->count += (size_t)__builtin_popcountll(met);
        do { /* most have few, so some are written that do not count */
#pragma GCC unroll 8
            for (int j = 0; j < WAYS; j++, met &= met - 1)
                *out++ = other * PAIRS + (uint32_t)__builtin_ctzll(met | 1ULL << 63);
        } while (met);
    }
    return true;
}

/* ---- Planes ---- */

/* A wf_sieve_triangle in each lane. */
typedef struct {
    wf_floats corners[3][4], plane[4];
} triangles;

WF_INLINE triangles gather(const float *const rows[WF_FLOATS]) {
    triangles all;
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++)
        wf_floats_transposed(rows, 4 * i, all.corners[i]);
    wf_floats_transposed(rows, offsetof(wf_sieve_triangle, normal) / sizeof(float), all.plane);
    return all;
}

WF_INLINE wf_floats height_above(const triangles *own, const wf_floats point[3]) {
    return own->plane[3] + point[0] * own->plane[0] + point[1] * own->plane[1] +
           point[2] * own->plane[2];
}

WF_INLINE wf_float_mask is_same(const wf_floats corner[4], const wf_floats other[4]) {
    return (wf_ints)corner[3] == (wf_ints)other[3];
}

WF_INLINE wf_float_mask misses_plane(const wf_sieve *sieve, const triangles *own,
                                     const triangles *other) {
    wf_float_mask above = ~(wf_ints){}, below = above, within = above;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const wf_floats *corner = other->corners[i], height = height_above(own, corner);
        wf_float_mask is_shared = is_same(corner, own->corners[0]) |
                                  is_same(corner, own->corners[1]) |
                                  is_same(corner, own->corners[2]);
        above &= (height > sieve->surely_off) | is_shared;
        below &= (height < -sieve->surely_off) | is_shared;
        within &= wf_floats_abs(height) < sieve->surely_in;
    }
    return above | below | within;
}

/* Whether the other triangle is beyond a plane through one of this one's edges. The plane leans
 * over this one by 45 degrees or more, so that a wall which stands on the same floor is beyond it.
 */
WF_INLINE wf_float_mask misses_edge(const wf_sieve *sieve, const triangles *own,
                                    const triangles *other) {
    wf_floats rises[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        rises[i] = height_above(own, other->corners[i]);
    wf_float_mask is_below = rises[0] + rises[1] + rises[2] < 0, missed = (wf_ints){};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        rises[i] = wf_choose_floats(is_below, -rises[i], rises[i]) - 3 * sieve->surely_off;
#pragma GCC unroll 3
    for (int edge = 0; edge < 3; edge++) {
        const wf_floats *from = own->corners[edge], *to = own->corners[(edge + 1) % 3];
        const wf_floats *normal = own->plane;
        wf_floats x = to[0] - from[0], y = to[1] - from[1], z = to[2] - from[2];
        wf_floats length = wf_floats_abs(x) + wf_floats_abs(y) + wf_floats_abs(z);
        wf_floats out[] = {y * normal[2] - z * normal[1], z * normal[0] - x * normal[2],
                           x * normal[1] - y * normal[0]};
        wf_float_mask all_beyond = ~(wf_ints){};
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            const wf_floats *corner = other->corners[i];
            wf_floats beyond = length * rises[i];
#pragma GCC unroll 3
            for (int axis = 0; axis < 3; axis++) {
                wf_floats offset = corner[axis] - from[axis];
                beyond += offset * out[axis] - WF_SIEVE_ERROR * wf_floats_abs(offset);
            }
            all_beyond &= (beyond > 0) | is_same(corner, from) | is_same(corner, to);
        }
        missed |= all_beyond;
    }
    return missed;
}

typedef wf_float_mask separator(const wf_sieve *sieve, const triangles *own,
                                const triangles *other);

/* Drops the pairs that the test separates either way round, and returns how many are left. There
 * must be room for another vector of them. */
WF_INLINE size_t keep_close(const wf_sieve *sieve, size_t block, separator *misses, uint32_t *pairs,
                            size_t count) {
    size_t kept = 0;
    memset(pairs + count, 0, WF_FLOATS * sizeof *pairs);
    for (size_t first = 0; first < count; first += WF_FLOATS) {
        const float *own[WF_FLOATS], *other[WF_FLOATS];
#pragma GCC unroll 8
        for (size_t lane = 0; lane < WF_FLOATS; lane++) {
            own[lane] = (const float *)&sieve->triangles[own_of(block, pairs[first + lane])];
            other[lane] = (const float *)&sieve->triangles[other_of(pairs[first + lane])];
        }
        triangles a = gather(own), b = gather(other);
        unsigned close = ~wf_float_mask_bits(misses(sieve, &a, &b) | misses(sieve, &b, &a)) &
                         ((1U << wf_min_size(count - first, WF_FLOATS)) - 1);
#pragma GCC unroll 8
        for (size_t lane = 0; lane < WF_FLOATS; lane++) {
            pairs[kept] = pairs[first + lane];
            kept += close >> lane & 1;
        }
    }
    return kept;
}

static inline uint32_t triangle_at(const wf_sieve *sieve, size_t place) {
    return sieve->blocks[place / WAYS].triangles[place % WAYS];
}

bool WF_WIDE_NAME(wf_sift_block)(wf_context *context, const wf_sieve *sieve, size_t block,
                                 wf_siftings *left) {
    wf_indices *queue = &left->queue;
    size_t first_block;
    if (!find_blocks(context, sieve, block, queue, &first_block))
        return false;
    size_t first_pair = queue->count;
    if (!find_pairs(context, sieve, block, queue, first_block) ||
        !WF_RESERVE(context, queue, WF_FLOATS))
        return false;
    uint32_t *pairs = queue->items + first_pair;
    size_t met = queue->count - first_pair;
    size_t crossing = keep_close(sieve, block, misses_plane, pairs, met);
    size_t close = keep_close(sieve, block, misses_edge, pairs, crossing);
    left->work += first_block + WORK_FOR_BLOCKS * (first_pair - first_block) +
                  WORK_FOR_PLANES * met + WORK_FOR_EDGES * crossing;
    left->pairs.count = 0;
    if (!WF_RESERVE(context, &left->pairs, 2 * close))
        return false;
    for (size_t i = 0; i < close; i++) {
        left->pairs.items[left->pairs.count++] = triangle_at(sieve, own_of(block, pairs[i]));
        left->pairs.items[left->pairs.count++] = triangle_at(sieve, other_of(pairs[i]));
    }
    return true;
}

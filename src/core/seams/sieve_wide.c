/* With a box or a triangle in each vector lane. Two triangles cannot cut each other if their boxes
 * are apart, or if one lies in the other's plane, or to one side of it but for the corners that
 * they share. */
#include "core/seams/sieve.h"

#include "core/base/wide.h"

enum { WAYS = WF_SIEVE_WAYS, WORK_FOR_PLANES = 4 };

typedef struct {
    float low[3], high[3];
} box;

static inline box box_at(const wf_sieve_boxes *boxes, size_t place) {
    return (box){{boxes->low[0][place], boxes->low[1][place], boxes->low[2][place]},
                 {boxes->high[0][place], boxes->high[1][place], boxes->high[2][place]}};
}

/* A bit for each. */
WF_INLINE unsigned boxes_met(const wf_sieve_boxes *boxes, box own) {
    unsigned met = 0;
    for (unsigned first = 0; first < WAYS; first += WF_FLOATS) {
        wf_ints meet = ~(wf_ints){0};
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++)
            meet &= (wf_floats_at(boxes->low[axis] + first) <= own.high[axis]) &
                    (wf_floats_at(boxes->high[axis] + first) >= own.low[axis]);
        met |= wf_float_mask_bits(meet) << first;
    }
    return met;
}

/* Either one triangle in all lanes, or those from `place` on. */
typedef struct {
    const wf_sieve_block *block;
    unsigned place;
    bool is_single;
} side;

WF_INLINE wf_floats floats_of(side own, const float *values) {
    return own.is_single ? wf_floats_of(values[own.place]) : wf_floats_at(values + own.place);
}

WF_INLINE wf_ints ints_of(side own, const int32_t *values) {
    return own.is_single ? (wf_ints){0} + values[own.place] : wf_ints_at(values + own.place);
}

WF_INLINE wf_float_mask misses_plane(const wf_sieve *sieve, side own, side plane) {
    wf_ints above = ~(wf_ints){0}, below = above, within = above;
#pragma GCC unroll 3
    for (int corner = 0; corner < 3; corner++) {
        wf_floats height = floats_of(plane, plane.block->offset);
        wf_ints vertex = ints_of(own, own.block->vertices[corner]), is_shared = {0};
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            height += floats_of(own, own.block->corners[corner][i]) *
                      floats_of(plane, plane.block->normal[i]);
            is_shared |= vertex == ints_of(plane, plane.block->vertices[i]);
        }
        above &= (height > sieve->surely_off) | is_shared;
        below &= (height < -sieve->surely_off) | is_shared;
        within &= wf_floats_max(height, -height) < sieve->surely_in;
    }
    return above | below | within;
}

/* A bit for each of a block's triangles that is of another group. */
WF_INLINE unsigned of_other_groups(side single, const wf_sieve_block *block) {
    unsigned others = 0;
    for (unsigned first = 0; first < WAYS; first += WF_FLOATS)
        others |= wf_float_mask_bits(wf_ints_at(block->groups + first) !=
                                     ints_of(single, single.block->groups))
                  << first;
    return others;
}

/* A bit for each that either plane rules out. */
WF_INLINE unsigned planes_missed(const wf_sieve *sieve, side single, const wf_sieve_block *block) {
    unsigned missed = 0;
    for (unsigned first = 0; first < WAYS; first += WF_FLOATS) {
        side others = {block, first, false};
        missed |= wf_float_mask_bits(misses_plane(sieve, others, single) |
                                     misses_plane(sieve, single, others))
                  << first;
    }
    return missed;
}

typedef struct {
    wf_context *context;
    const wf_sieve *sieve;
    size_t block;
    box bounds; /* of that block */
    wf_siftings *left;
} search;

static bool sift_against(const search *job, size_t other) {
    const wf_sieve *sieve = job->sieve;
    const wf_sieve_block *own = &sieve->blocks[job->block], *block = &sieve->blocks[other];
    const wf_sieve_boxes *own_boxes = &sieve->levels[0][job->block];
    wf_indices *pairs = &job->left->pairs;
    if (own->is_one_group && block->is_one_group && own->groups[0] == block->groups[0])
        return true;
    if (!WF_RESERVE(job->context, pairs, (size_t)2 * WAYS * WAYS))
        return false;
    unsigned near = boxes_met(own_boxes, box_at(&sieve->levels[1][other / WAYS], other % WAYS));
    for (; near; near &= near - 1, job->left->work++) {
        side single = {own, (unsigned)__builtin_ctz(near), true};
        unsigned lanes = boxes_met(&sieve->levels[0][other], box_at(own_boxes, single.place)) &
                         of_other_groups(single, block) &
                         (other == job->block ? ~1U << single.place : ~0U);
        if (!lanes)
            continue;
        job->left->work += WORK_FOR_PLANES;
        for (lanes &= ~planes_missed(sieve, single, block); lanes; lanes &= lanes - 1) {
            pairs->items[pairs->count++] = own->triangles[single.place];
            pairs->items[pairs->count++] = block->triangles[__builtin_ctz(lanes)];
        }
    }
    return true;
}

static bool search_node(const search *job, int level, size_t node) {
    size_t first = node * WAYS, own = job->block >> 3 * (level - 1);
    _Static_assert(WAYS == 1 << 3, "a level takes three bits of a block's number");
    unsigned met = boxes_met(&job->sieve->levels[level][node], job->bounds);
    job->left->work++;
    for (met &= own > first ? ~0U << (own - first) : ~0U; met; met &= met - 1) {
        size_t child = first + (unsigned)__builtin_ctz(met);
        if (!(level == 1 ? sift_against(job, child) : search_node(job, level - 1, child)))
            return false;
    }
    return true;
}

bool WF_WIDE_NAME(wf_sift_block)(wf_context *context, const wf_sieve *sieve, size_t block,
                                 wf_siftings *left) {
    search job = {context, sieve, block, box_at(&sieve->levels[1][block / WAYS], block % WAYS),
                  left};
    return search_node(&job, sieve->root, 0);
}

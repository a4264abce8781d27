/* With another triangle in each vector lane. Two cannot cut each other if their boxes are apart, or
 * if one lies in the other's plane, or to one side of it but for the corners that they share. */
#include "core/seams/sieve.h"

#include "core/base/wide.h"

/* Either one triangle in all lanes, or the lanes from `place` on. */
typedef struct {
    const wf_sieve_block *block;
    size_t place;
    bool is_single;
} side;

WF_INLINE wf_floats floats_of(side own, const float *values) {
    return own.is_single ? wf_floats_of(values[own.place]) : wf_floats_at(values + own.place);
}

WF_INLINE wf_ints ints_of(side own, const int32_t *values) {
    return own.is_single ? (wf_ints){0} + values[own.place] : wf_ints_at(values + own.place);
}

WF_INLINE wf_float_mask boxes_meet(side a, side b) {
    wf_float_mask meet = ints_of(b, b.block->groups) > ints_of(a, a.block->groups);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++)
        meet &= wf_floats_max(floats_of(a, a.block->low[axis]), floats_of(b, b.block->low[axis])) <=
                wf_floats_min(floats_of(a, a.block->high[axis]), floats_of(b, b.block->high[axis]));
    return meet;
}

WF_INLINE wf_float_mask misses_plane(const wf_sieve *sieve, side own, side plane) {
    wf_ints above = ~(wf_ints){0}, below = above, within = above;
#pragma GCC unroll 3
    for (int corner = 0; corner < 3; corner++) {
        wf_floats height = floats_of(plane, plane.block->offset);
        wf_ints vertex = ints_of(own, own.block->vertices[corner]);
        wf_ints is_shared = {0};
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

size_t WF_WIDE_NAME(wf_sift_triangles)(const wf_sieve *restrict sieve,
                                       const wf_sieve_block *restrict own,
                                       uint32_t *restrict triangles) {
    const side single = {own, 0, true};
    size_t count = 0;
    for (size_t first = 0; first < sieve->block_count * WF_SIEVE_BLOCK; first += WF_FLOATS) {
        const side others = {&sieve->blocks[first / WF_SIEVE_BLOCK], first % WF_SIEVE_BLOCK, false};
        unsigned lanes = wf_float_mask_bits(boxes_meet(single, others));
        if (lanes)
            lanes &= ~wf_float_mask_bits(misses_plane(sieve, others, single));
        if (lanes)
            lanes &= ~wf_float_mask_bits(misses_plane(sieve, single, others));
        for (; lanes; lanes &= lanes - 1)
            triangles[count++] =
                others.block->triangles[others.place + (unsigned)__builtin_ctz(lanes)];
    }
    return count;
}

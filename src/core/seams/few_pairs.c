#include "core/seams/few_pairs.h"

#include "core/base/parallel.h"
#include "core/seams/sieve.h"

#include <float.h>
#include <stdatomic.h>

enum { MOST_PAIRS = 1 << 20, SLICE = 64, MOST_LEFT_PER_TRIANGLE = 12 };

/* The most that floats put a corner off a plane, in the sieve's units. */
#define FLOAT_ERROR (3 * FLT_EPSILON)

typedef struct {
    const wf_near_pairs *pairs;
    wf_vec3 origin;
    double scale;
    wf_sieve sieve;
    size_t most_left;
    atomic_size_t left; /* pairs that the sieve has let through */
} search;

static void put_triangle(const search *job, uint32_t triangle, wf_sieve_block *block,
                         size_t place) {
    const wf_surface *surface = job->pairs->scene->surface;
    wf_vec3 p[3], normal = wf_unit(wf_surface_area(surface, triangle));
    for (size_t i = 0; i < 3; i++) {
        block->vertices[i][place] = (int32_t)surface->corners.items[3 * (size_t)triangle + i];
        p[i] = wf_scale(wf_sub(wf_surface_corner(surface, 3 * (size_t)triangle + i), job->origin),
                        job->scale);
    }
    wf_box box = wf_box_around(p[0], p[1], p[2]);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        block->low[axis][place] = (float)wf_coordinate(box.low, axis) - job->sieve.surely_off;
        block->high[axis][place] = (float)wf_coordinate(box.high, axis) + job->sieve.surely_off;
        block->normal[axis][place] = (float)wf_coordinate(normal, axis);
        for (size_t i = 0; i < 3; i++)
            block->corners[i][axis][place] = (float)wf_coordinate(p[i], axis);
    }
    block->offset[place] = (float)-wf_dot(normal, p[0]);
    block->groups[place] = (int32_t)job->pairs->groups.of[triangle];
    block->triangles[place] = triangle;
}

/* Groups mostly rise with the triangles, so half of the blocks have none that is higher. */
static wf_sieve sieve_above(const search *job, uint32_t group) {
    const uint32_t *sought = job->pairs->contacts.with_lower.items, *groups = job->pairs->groups.of;
    size_t first = 0, count = job->pairs->contacts.with_lower.count;
    while (first < count && groups[sought[first]] <= group)
        first++;
    wf_sieve rest = job->sieve;
    rest.blocks += first / WF_SIEVE_BLOCK;
    rest.block_count -= first / WF_SIEVE_BLOCK;
    return rest;
}

static bool intersect_slice(wf_context *context, void *shared, wf_slice slice, void *seams) {
    search *job = shared;
    const wf_near_pairs *pairs = job->pairs;
    const wf_seam_test tester = {pairs->scene->surface, pairs->groups.shells, .both_wings = false};
    const uint32_t *searching = pairs->contacts.with_higher.items;
    uint32_t *others = WF_NEW(context, uint32_t, pairs->contacts.with_lower.count),
             lowest = WF_NONE;
    for (size_t i = slice.begin; i < slice.end; i++)
        lowest = (uint32_t)wf_min_size(pairs->groups.of[searching[i]], lowest);
    const wf_sieve sieve = sieve_above(job, lowest);
    size_t before = job->left, left = 0;
    for (size_t i = slice.begin; others && i < slice.end && before + left <= job->most_left; i++) {
        wf_sieve_block own;
        put_triangle(job, searching[i], &own, 0);
        size_t count = WF_WIDEST(wf_sift_triangles)(&sieve, &own, others);
        if (count > 0 && !wf_intersect(context, &tester, searching[i], others, count, seams))
            return false;
        left += count;
    }
    job->left += left;
    wf_free(context, others);
    return !wf_failed(context);
}

bool wf_intersect_few_pairs(wf_context *context, const wf_near_pairs *pairs, wf_seams *seams,
                            bool *done) {
    const wf_surface *surface = pairs->scene->surface;
    wf_indices searching = pairs->contacts.with_higher, sought = pairs->contacts.with_lower;
    *done = false;
    if (searching.count * sought.count > MOST_PAIRS)
        return true;
    size_t block_count = wf_slice_count(sought.count, WF_SIEVE_BLOCK);
    wf_sieve_block *blocks = WF_NEW_ZEROED(context, wf_sieve_block, block_count);
    double scale = 1 / wf_box_diagonal(surface->bounds), tolerance = surface->tolerance * scale;
    search job = {
        pairs,
        wf_box_middle(surface->bounds),
        scale,
        {blocks, block_count, (float)tolerance + FLOAT_ERROR, (float)tolerance - FLOAT_ERROR},
        .most_left = MOST_LEFT_PER_TRIANGLE * (searching.count + sought.count)};
    for (size_t i = 0; blocks && i < sought.count; i++)
        put_triangle(&job, sought.items[i], &blocks[i / WF_SIEVE_BLOCK], i % WF_SIEVE_BLOCK);
    if (!blocks || !WF_COLLECT(context, searching.count, SLICE, intersect_slice, &job, seams))
        return false;
    wf_free(context, blocks);
    *done = job.left <= job.most_left;
    if (!*done)
        WF_LIST_FREE(context, seams);
    return wf_check_seam_count(context, seams->count);
}

/* A quick test, in floats, that rules out nearly all the pairs of triangles which cannot cut each
 * other. Triangles that are close together make a block, and the blocks' boxes make a tree. */
#ifndef WF_SEAMS_SIEVE_H
#define WF_SEAMS_SIEVE_H

#include "core/surface/surface.h"

#include <float.h>

enum { WF_SIEVE_WAYS = 8, WF_SIEVE_LEVELS = 6, WF_MOST_SIFTED = 1 << 17 };

/* The most that floats put a corner off a plane, in the sieve's units. */
constexpr float WF_SIEVE_ERROR = 3 * FLT_EPSILON;

/* From the middle of the surface's bounds, in units of their diagonal, and widened by the
 * tolerance. A spare one is inside out. */
typedef struct {
    float low[3][WF_SIEVE_WAYS], high[3][WF_SIEVE_WAYS];
} wf_sieve_boxes;

/* In the same space. */
typedef struct {
    struct wf_sieve_corner {
        float x, y, z;
        uint32_t vertex;
    } corners[3];
    float normal[3], offset;
} wf_sieve_triangle;

typedef struct {
    int32_t groups[WF_SIEVE_WAYS];
    uint32_t triangles[WF_SIEVE_WAYS];
    bool is_one_group;
} wf_sieve_block;

typedef struct {
    wf_sieve_block *blocks;
    size_t block_count;
    wf_sieve_triangle *triangles; /* block after block */
    /* The boxes of each block's triangles, then of the blocks, and so on up to the root's. */
    wf_sieve_boxes *levels[WF_SIEVE_LEVELS];
    int root;
    float surely_off,
        surely_in; /* a corner is off a plane beyond one, and in it within the other */
} wf_sieve;

/* Of one to WF_MOST_SIFTED triangles. `groups` has one for each of the surface's. Free it with
 * wf_free_since. */
bool wf_sieve_build(wf_context *context, const wf_surface *surface, const uint32_t *groups,
                    wf_indices triangles, wf_sieve *sieve);

typedef struct {
    wf_indices pairs; /* of triangles from two groups */
    wf_indices queue; /* room to work in */
    size_t work;      /* in the time of a vector of boxes */
} wf_siftings;

/* Lists the pairs that may cut each other, of a triangle of one block and any later one, and adds
 * to the work. */
typedef bool wf_sifter(wf_context *context, const wf_sieve *sieve, size_t block, wf_siftings *left);
wf_sifter wf_sift_block_baseline, wf_sift_block_avx2;

#endif

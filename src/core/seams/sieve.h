/* A quick test, in floats, that rules out nearly all the triangles which one cannot cut. */
#ifndef WF_SEAMS_SIEVE_H
#define WF_SEAMS_SIEVE_H

#include "core/base/memory.h"

enum { WF_SIEVE_BLOCK = 8 };

/* Some triangles, from the middle of the surface's bounds and in units of their diagonal. */
typedef struct {
    float low[3][WF_SIEVE_BLOCK], high[3][WF_SIEVE_BLOCK]; /* widened by the tolerance */
    float corners[3][3][WF_SIEVE_BLOCK];
    float normal[3][WF_SIEVE_BLOCK], offset[WF_SIEVE_BLOCK];
    int32_t vertices[3][WF_SIEVE_BLOCK];
    int32_t groups[WF_SIEVE_BLOCK]; /* 0 in a spare place */
    uint32_t triangles[WF_SIEVE_BLOCK];
} wf_sieve_block;

typedef struct {
    const wf_sieve_block *blocks;
    size_t block_count;
    float surely_off,
        surely_in; /* a corner is off a plane beyond one, and in it within the other */
} wf_sieve;

/* Lists the triangles of higher groups that the first in `own` may cut, and returns how
 * many. There must be room for all. */
typedef size_t wf_sifter(const wf_sieve *sieve, const wf_sieve_block *own, uint32_t *triangles);
wf_sifter wf_sift_triangles_baseline, wf_sift_triangles_avx2;

#endif

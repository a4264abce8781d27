/* Finds seams by testing every pair of triangles that are near each other in space. */
#ifndef WF_SEAMS_NEAR_PAIRS_H
#define WF_SEAMS_NEAR_PAIRS_H

#include "core/seams/broad_phase.h"
#include "core/seams/intersect.h"
#include "core/spatial/bvh.h"

typedef struct {
    const wf_surface *surface;
    const uint32_t *shells, *groups; /* of each triangle; only those of two groups are paired */
    wf_contacts contacts;            /* between the groups */
    wf_bvh tree;                     /* ranked by group, so that each pair is met once */
} wf_near_pairs;

/* Builds the tree, once the other members are set. */
bool wf_near_pairs_build(wf_context *context, wf_near_pairs *pairs);

/* Judges from a sample whether the pairs grow by about the square of the triangles. */
bool wf_near_pairs_abound(wf_context *context, const wf_near_pairs *pairs, bool *abound);

/* Fills an empty list with the seams. */
bool wf_intersect_near_pairs(wf_context *context, const wf_near_pairs *pairs, wf_seams *seams);

#endif

/* Finds seams by testing every pair of triangles that are near each other in space. */
#ifndef WF_SEAMS_NEAR_PAIRS_H
#define WF_SEAMS_NEAR_PAIRS_H

#include "core/seams/broad_phase.h"
#include "core/seams/groups.h"
#include "core/seams/intersect.h"
#include "core/spatial/bvh.h"
#include "core/spatial/hi_z.h"

typedef struct {
    const wf_scene *scene;
    const wf_hi_z *cover; /* as for wf_find_seams */
    wf_groups groups;
    wf_contacts contacts; /* between the groups */
    wf_bvh tree;          /* ranked by group, so that each pair is met once */
} wf_near_pairs;

/* Builds the tree, once the other members are set. */
bool wf_near_pairs_build(wf_context *context, wf_near_pairs *pairs);

/* Judges from a sample whether the pairs grow by about the square of the triangles. If so,
 * `crowded` is left with those of the sample that meet very many, and else empty. */
bool wf_near_pairs_sample(wf_context *context, const wf_near_pairs *pairs, wf_indices *crowded);

/* Fills an empty list with the seams. */
bool wf_intersect_near_pairs(wf_context *context, const wf_near_pairs *pairs, wf_seams *seams);

#endif

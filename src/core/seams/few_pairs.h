/* Finds seams among so few triangles that trying every pair is quicker than building a tree. */
#ifndef WF_SEAMS_FEW_PAIRS_H
#define WF_SEAMS_FEW_PAIRS_H

#include "core/seams/near_pairs.h"

/* Fills an empty list with the seams, given the groups and their contacts. It leaves the list empty
 * and `done` false if the triangles are too many, or too crowded. */
bool wf_intersect_few_pairs(wf_context *context, const wf_near_pairs *pairs, wf_seams *seams,
                            bool *done);

#endif

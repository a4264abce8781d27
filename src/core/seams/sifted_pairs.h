/* Finds seams by sifting the pairs whose boxes meet. That is several times as quick as a search of
 * the BVH, unless long triangles have so many boxes around them that the BVH's k-DOPs are needed.
 */
#ifndef WF_SEAMS_SIFTED_PAIRS_H
#define WF_SEAMS_SIFTED_PAIRS_H

#include "core/seams/near_pairs.h"

/* Fills an empty list with the seams, given the groups and their contacts. It leaves the list empty
 * and `done` false if the triangles are too many, or too crowded. */
bool wf_intersect_sifted_pairs(wf_context *context, const wf_near_pairs *pairs, wf_seams *seams,
                               bool *done);

#endif

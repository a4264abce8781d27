/* Finds the seams that may show, among triangles that cross each other by the square of their
 * number. The work follows what can be seen of them, and not the hidden crossings. */
#ifndef WF_SEAMS_VISIBLE_PAIRS_H
#define WF_SEAMS_VISIBLE_PAIRS_H

#include "core/seams/near_pairs.h"

/* Fills an empty list. The scene must not reach behind the eye, and no contact may be edge-on.
 * `done` is false if it has given up, since they hide too little of each other. */
bool wf_intersect_visible_pairs(wf_context *context, const wf_near_pairs *pairs, wf_seams *seams,
                                bool *done);

#endif

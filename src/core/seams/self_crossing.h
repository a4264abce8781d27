/* Finds the shells that may pass through themselves, so that the others are spared the search. */
#ifndef WF_SEAMS_SELF_CROSSING_H
#define WF_SEAMS_SELF_CROSSING_H

#include "core/view/scene.h"

/* Sets `suspect[shell]` for each. `shells` has each triangle's. A shell may be suspected wrongly.
 * One is missed only if all that it overlaps of itself falls between the rays of a grid. */
bool wf_suspect_shells(wf_context *context, const wf_scene *scene, const uint32_t *shells,
                       bool *suspect);

#endif

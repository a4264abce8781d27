/* Trails: the dashed lines from moved parts back to where they belong. */
#ifndef WF_ARRANGE_TRAILS_H
#define WF_ARRANGE_TRAILS_H

#include "core/arrange/arrange.h"

/* For the parts that one step has just `moved`: their offsets include it, and the model's mesh does
 * not. Adds to the model's overlay, and to the `trail_ends`. */
bool wf_add_trails(wf_context *context, const bool *moved, wf_vec3 step,
                   wf_arrangement *arrangement, wf_model *model);

#endif

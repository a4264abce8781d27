/* Trails: the dashed lines from moved parts back to where they belong. */
#ifndef WF_ARRANGE_TRAILS_H
#define WF_ARRANGE_TRAILS_H

#include "core/arrange/arrange.h"

/* Adds them to the overlay of a model whose parts are not yet placed, and sets the `trail_ends`. */
bool wf_add_trails(wf_context *context, wf_arrangement *arrangement, wf_model *model);

#endif

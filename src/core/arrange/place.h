/* Moves a model's parts, and leaves some out. */
#ifndef WF_ARRANGE_PLACE_H
#define WF_ARRANGE_PLACE_H

#include "core/arrange/arrange.h"

/* Replaces the model by the parts that are drawn, each at its offset. */
bool wf_place_parts(wf_context *context, const wf_part_facts *parts, wf_model *model);

#endif

/* Tells the shells of cavities from those of solids. */
#ifndef WF_ARRANGE_CAVITIES_H
#define WF_ARRANGE_CAVITIES_H

#include "core/arrange/solids.h"

/* For measured shells that are each their own `outer`. Sets the `outer` and `sign` of cavities. */
bool wf_find_cavities(wf_context *context, const wf_model *model, wf_solids *solids);

#endif

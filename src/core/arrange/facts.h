/* Measures and numbers a mesh's parts. */
#ifndef WF_ARRANGE_FACTS_H
#define WF_ARRANGE_FACTS_H

#include "core/arrange/arrange.h"

/* Fills in the parts and kinds of an empty arrangement. All are drawn, and none is moved. */
bool wf_list_parts(wf_context *context, const wf_mesh *mesh, wf_arrangement *arrangement);

#endif

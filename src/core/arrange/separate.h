/* Takes apart the solids that welding has joined where they touch. */
#ifndef WF_ARRANGE_SEPARATE_H
#define WF_ARRANGE_SEPARATE_H

#include "core/prepare.h"

/* Whether it has any such solids. */
bool wf_is_entangled(const wf_surface *surface);

/* Gives a prepared model a surface with at most two faces at an edge, in which each solid has its
 * own copy of a wall that it shares. The vertices stay as they are. */
bool wf_separate_solids(wf_context *context, wf_model *model);

#endif

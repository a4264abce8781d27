/* The step of mending that removes T-junctions. */
#ifndef WF_SURFACE_T_JUNCTION_H
#define WF_SURFACE_T_JUNCTION_H

#include "core/surface/mending.h"

/* `loose` lists, in order, the half-edges that may have another's end on them. */
bool wf_split_t_junctions(wf_context *context, wf_mending *mending, wf_indices loose);

#endif

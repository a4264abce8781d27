/* Closes the stretches of a region's border into loops. */
#ifndef WF_REGIONS_LOOPS_H
#define WF_REGIONS_LOOPS_H

#include "core/paths/paths.h"

/* The stretches all have the region on the same side. They are replaced by closed paths. Whatever
 * is thinner than `hair` is dropped. */
bool wf_close_loops(wf_context *context, double hair, wf_paths *border);

#endif

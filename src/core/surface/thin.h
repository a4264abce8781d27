/* Steps of mending for triangles that are too thin to have a normal of their own. */
#ifndef WF_SURFACE_THIN_H
#define WF_SURFACE_THIN_H

#include "core/surface/mending.h"

/* Those of `thin` that have no area or only fill a crack join a neighbour's face, or else are
 * removed. It relinks. */
bool wf_mend_thin(wf_context *context, wf_mending *mending, wf_indices thin);

/* Removes those of `triangles` that have no area. It needs no radial cycles. */
bool wf_remove_flat(wf_context *context, wf_mending *mending, wf_indices triangles);

#endif

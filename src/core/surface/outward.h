/* Which side of each triangle is outside the material, however the file winds them. */
#ifndef WF_SURFACE_OUTWARD_H
#define WF_SURFACE_OUTWARD_H

#include "core/surface/surface.h"

/* For each triangle, 1 if its normal points out of the material, else -1. Null on failure.
 * Unless `labels` is null it is filled in as by wf_label_shells, for next to nothing. */
int8_t *wf_find_outward(wf_context *context, const wf_surface *surface, uint32_t *labels);

#endif

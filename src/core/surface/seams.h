/* Finds where separate shells cut each other. */
#ifndef WF_SURFACE_SEAMS_H
#define WF_SURFACE_SEAMS_H

#include "core/surface/surface.h"

/* Fills an empty list with the seams, in the order of their triangles. `skipped` marks triangles to
 * leave out, and may be NULL. */
bool wf_find_seams(wf_context *context, const wf_surface *surface, const bool *skipped,
                   wf_seams *seams);

#endif

/* Mesh repair: mends what keeps a surface's triangles from finding their neighbours. */
#ifndef WF_SURFACE_MEND_H
#define WF_SURFACE_MEND_H

#include "core/surface/surface.h"

/* Takes a surface with corners, normals and radial cycles. It removes degenerate and duplicate
 * triangles, closes hairline gaps and splits edges at T-junctions. `thin` lists the triangles that
 * are lower than WF_THIN_TOLERANCES. */
bool wf_surface_mend(wf_context *context, wf_surface *surface, wf_indices thin);

#endif

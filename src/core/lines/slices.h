/* Contour lines: where evenly spaced planes across one axis cut the surface. */
#ifndef WF_LINES_SLICES_H
#define WF_LINES_SLICES_H

#include "core/lines/features.h"

/* `slices` is the option. Covered triangles are left out if `visible_only` is set. */
bool wf_add_slices(wf_context *context, const wf_edge_rule *rule, wf_axial slices,
                   bool visible_only, wf_overlay *overlay);

#endif

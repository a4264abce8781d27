/* Shells are the sets of triangles that edges join. An edge of more than two faces joins none:
 * solids that touch along it are still separate. */
#ifndef WF_SURFACE_SHELLS_H
#define WF_SURFACE_SHELLS_H

#include "core/surface/surface.h"

/* Labels each triangle with the number of its shell's first triangle. Null on failure. */
uint32_t *wf_label_shells(wf_context *context, const wf_surface *surface, size_t *shell_count);

#endif

/* Parts are the sets of triangles that edges join. An edge of more than two faces joins none:
 * solids that touch along it are still separate. */
#ifndef WF_MESH_PARTS_H
#define WF_MESH_PARTS_H

#include "core/mesh/surface.h"

/* For each triangle its part, which goes by the number of its first triangle. NULL on failure. */
uint32_t *wf_label_parts(wf_context *context, const wf_surface *surface, size_t *part_count);

#endif

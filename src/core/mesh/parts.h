/* Parts are the sets of triangles that edges join. An edge of more than two faces joins none:
 * solids that touch along it are still separate. */
#ifndef WF_MESH_PARTS_H
#define WF_MESH_PARTS_H

#include "core/mesh/surface.h"

typedef struct {
    uint32_t *of_triangle; /* a part goes by the number of its first triangle */
    wf_indices meeting;    /* the triangles that may come near another part, in order */
} wf_parts;

/* `skipped` marks triangles that meet nothing, and may be NULL. */
bool wf_parts_find(wf_context *context, const wf_surface *surface, const bool *skipped,
                   wf_parts *parts);

#endif

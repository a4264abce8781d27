/* Narrows the search for seams down to where parts come near each other. */
#ifndef WF_MESH_MEETING_H
#define WF_MESH_MEETING_H

#include "core/mesh/surface.h"

/* Fills an empty list with the triangles that may touch another part, in order. `parts` has each
 * triangle's. `skipped` marks triangles that touch nothing, and may be NULL. */
bool wf_list_meeting(wf_context *context, const wf_surface *surface, const uint32_t *parts,
                     const bool *skipped, wf_indices *meeting);

#endif

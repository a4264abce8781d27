/* Narrows the search for seams down to where parts come near each other. */
#ifndef WF_MESH_MEETING_H
#define WF_MESH_MEETING_H

#include "core/mesh/surface.h"

/* The triangles that may touch a part with a higher number than their own, and those that may
 * touch one with a lower. Both are in order. */
typedef struct {
    wf_indices with_higher, with_lower;
} wf_meeting;

/* Fills empty lists. `parts` has each triangle's. `skipped` marks triangles that touch nothing, and
 * may be NULL. */
bool wf_list_meeting(wf_context *context, const wf_surface *surface, const uint32_t *parts,
                     const bool *skipped, wf_meeting *meeting);

#endif

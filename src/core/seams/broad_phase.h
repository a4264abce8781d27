/* Narrows the search for seams down to where groups of triangles come near each other. The
 * triangles of one group are known not to cut each other. */
#ifndef WF_SEAMS_BROAD_PHASE_H
#define WF_SEAMS_BROAD_PHASE_H

#include "core/surface/surface.h"

/* The triangles that may touch a group with a higher number than their own, and those that may
 * touch one with a lower. Both are in order. */
typedef struct {
    wf_indices with_higher, with_lower;
} wf_contacts;

/* Fills empty lists. `groups` has each triangle's. `skipped` marks triangles that touch nothing,
 * and may be null. */
bool wf_broad_phase(wf_context *context, const wf_surface *surface, const uint32_t *groups,
                    const bool *skipped, wf_contacts *meeting);

#endif

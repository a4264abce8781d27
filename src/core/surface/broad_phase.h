/* Narrows the search for seams down to where shells come near each other. */
#ifndef WF_SURFACE_BROAD_PHASE_H
#define WF_SURFACE_BROAD_PHASE_H

#include "core/surface/surface.h"

/* The triangles that may touch a shell with a higher number than their own, and those that may
 * touch one with a lower. Both are in order. */
typedef struct {
    wf_indices with_higher, with_lower;
} wf_contacts;

/* Fills empty lists. `shells` has each triangle's. `skipped` marks triangles that touch nothing,
 * and may be NULL. */
bool wf_broad_phase(wf_context *context, const wf_surface *surface, const uint32_t *shells,
                    const bool *skipped, wf_contacts *meeting);

#endif

/* A step of mending for slivers that lie turned over in a flat face. */
#ifndef WF_SURFACE_PLEATS_H
#define WF_SURFACE_PLEATS_H

#include "core/surface/mending.h"

/* Whether the half-edge's triangle is a narrow one that is turned back against its neighbour. */
bool wf_may_be_pleat(const wf_surface *surface, uint32_t half_edge);

/* Cuts the face anew around each pleat. No vertex moves. */
bool wf_unfold_pleats(wf_context *context, wf_mending *mending);

#endif

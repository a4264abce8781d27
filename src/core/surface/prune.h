/* Steps of mending that remove the triangles which add nothing. */
#ifndef WF_SURFACE_PRUNE_H
#define WF_SURFACE_PRUNE_H

#include "core/surface/mending.h"

/* Frees the list, which may name a triangle twice. */
bool wf_remove_triangles(wf_context *context, wf_mending *mending, wf_indices doomed);

/* Gives each corner its vertex in `map`, and removes the triangles that then have one twice. The
 * caller touches the vertices that others are mapped to. */
bool wf_remove_collapsing(wf_context *context, wf_mending *mending, const uint32_t *map);

/* Keeps one copy of each triangle. `loose` must list all the half-edges of any that has copies. */
bool wf_remove_duplicates(wf_context *context, wf_mending *mending, wf_indices loose);

#endif

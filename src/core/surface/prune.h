/* Steps of mending that remove the triangles which add nothing. */
#ifndef WF_SURFACE_PRUNE_H
#define WF_SURFACE_PRUNE_H

#include "core/surface/mending.h"

/* Gives area to those of `thin` that have none, where an edge flip can. Removing them would open a
 * crack, and closing that is a guess where vertices are closer together than a hairline. */
bool wf_flip_flat(wf_context *context, wf_mending *mending, wf_indices thin);

/* Removes those of `thin` that have no area. It needs no radial cycles. */
bool wf_remove_flat(wf_context *context, wf_mending *mending, wf_indices thin);

/* Gives each corner its vertex in `map`, and removes the triangles that then have one twice. The
 * caller touches the vertices that others are mapped to. */
bool wf_remove_collapsing(wf_context *context, wf_mending *mending, const uint32_t *map);

/* Removes those of `thin` that only fill a crack. The list is still good after wf_remove_flat,
 * which only ever moves a triangle into a place that the list names. */
bool wf_remove_fillers(wf_context *context, wf_mending *mending, wf_indices thin);

/* Keeps one copy of each triangle. `loose` must list all the half-edges of any that has copies. */
bool wf_remove_duplicates(wf_context *context, wf_mending *mending, wf_indices loose);

#endif

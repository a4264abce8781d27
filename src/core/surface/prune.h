/* Steps of mending that remove the triangles which add nothing. */
#ifndef WF_SURFACE_PRUNE_H
#define WF_SURFACE_PRUNE_H

#include "core/surface/mend.h"

/* Those of `thin` that have no area. It needs no rings. */
bool wf_remove_flat(wf_context *context, wf_mending *mending, wf_indices thin);

/* Gives each corner its vertex in `map`, and removes the triangles that then have one twice. The
 * caller touches the vertices that others are mapped to. */
bool wf_remove_collapsing(wf_context *context, wf_mending *mending, const uint32_t *map);

/* Those of `thin` that only fill a crack. The list still holds after wf_remove_flat: a thin
 * triangle that was moved has the place of another. */
bool wf_remove_fillers(wf_context *context, wf_mending *mending, wf_indices thin);

/* `loose` lists sides, among them all those of any duplicate. */
bool wf_remove_duplicates(wf_context *context, wf_mending *mending, wf_indices loose);

#endif

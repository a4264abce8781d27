/* Removes the triangles that add nothing to a surface. That leaves its rings out of date. */
#ifndef WF_MESH_PRUNE_H
#define WF_MESH_PRUNE_H

#include "core/mesh/surface.h"

/* Those that have a vertex twice. */
void wf_remove_collapsed(wf_surface *surface);

/* Those of `thin`, an ordered list, that have no area. The list is renumbered. */
bool wf_remove_flat(wf_context *context, wf_surface *surface, wf_indices *thin);

/* These two need current rings. `loose` lists sides, among them all those of any duplicate. */
bool wf_remove_fillers(wf_context *context, wf_surface *surface, wf_indices thin, bool *changed);
bool wf_remove_duplicates(wf_context *context, wf_surface *surface, wf_indices loose,
                          bool *changed);

#endif

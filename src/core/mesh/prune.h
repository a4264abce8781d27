/* Steps of mending that remove the triangles which add nothing. The others keep their order. */
#ifndef WF_MESH_PRUNE_H
#define WF_MESH_PRUNE_H

#include "core/mesh/mend.h"

/* Those that have a vertex twice. */
bool wf_remove_collapsed(wf_context *context, wf_mending *mending);

/* Those of `thin`, an ordered list, that have no area. The list is renumbered. It needs no rings.
 */
bool wf_remove_flat(wf_context *context, wf_mending *mending, wf_indices *thin);

/* Those of `thin` that only fill a crack. */
bool wf_remove_fillers(wf_context *context, wf_mending *mending, wf_indices thin);

/* `loose` lists sides, among them all those of any duplicate. */
bool wf_remove_duplicates(wf_context *context, wf_mending *mending, wf_indices loose);

#endif

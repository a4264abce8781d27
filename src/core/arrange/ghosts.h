/* Keeps a slicer's negative volumes with the parts that they cut into. */
#ifndef WF_ARRANGE_GHOSTS_H
#define WF_ARRANGE_GHOSTS_H

#include "core/arrange/arrange.h"

/* Each is moved or left out with its part. */
bool wf_place_ghosts(wf_context *context, const wf_arrangement *arrangement, wf_mesh *mesh);

/* They are cut open, with no caps. */
bool wf_cut_ghosts(wf_context *context, wf_plane plane, wf_mesh *mesh);

#endif

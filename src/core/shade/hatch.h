/* Shading by straight strokes, in up to four directions where it is darkest. */
#ifndef WF_SHADE_HATCH_H
#define WF_SHADE_HATCH_H

#include "core/hide/piece.h"
#include "core/paths/paths.h"
#include "core/view/scene.h"

/* Fills empty paths. `pieces` are the visible ones of all lines at which what shows may change.
 * A section's caps are not shaded. */
bool wf_hatch(wf_context *context, const wf_options *options, const wf_scene *scene,
              wf_pieces pieces, wf_paths *strokes);

#endif

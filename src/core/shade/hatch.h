/* Shading by straight strokes, in up to four directions where it is darkest. */
#ifndef WF_SHADE_HATCH_H
#define WF_SHADE_HATCH_H

#include "core/hide/piece.h"
#include "core/paths/paths.h"
#include "core/view/scene.h"

/* Fills empty paths. `pieces` are the visible ones of all lines at which what shows may change.
 * Triangles from `first_bare` on, which may be WF_NONE, are not shaded. */
bool wf_hatch(wf_context *context, const wf_options *options, const wf_scene *scene,
              wf_pieces pieces, size_t first_bare, wf_paths *strokes);

#endif

/* Occlusion culling: rules out the lines and triangles that are surely hidden. Those are the back
 * faces of sound shells, and what lies behind a Hi-Z buffer, which in an assembly is most.
 * patches.h fills the buffer, and says why it is conservative. */
#ifndef WF_HIDE_COVER_H
#define WF_HIDE_COVER_H

#include "core/hide/piece.h"
#include "core/spatial/hi_z.h"
#include "core/view/scene.h"

/* Fills an empty Hi-Z buffer with the nearness behind which all is hidden, and sets the scene's
 * `covered`, `sides` and `soundness`. It leaves any of them alone where that would not pay. */
bool wf_cover_find(wf_context *context, wf_scene *scene, size_t lines, wf_hi_z *cover);

/* Fills an empty list with the pieces of the clipped lines that may be visible. */
bool wf_cover_sift_lines(wf_context *context, const wf_scene *scene, const wf_hi_z *cover,
                         wf_indices lines, wf_pieces *pieces);

#endif

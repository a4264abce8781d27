/* Hidden lines without a tree. The lines are binned in a grid, and each triangle looks through
 * those in its cells. On an ordinary part that is quicker than building and searching
 * a BVH. Where long triangles cross long lines, or lie many deep, it is not, and gives up early. */
#ifndef WF_HIDE_BINNED_H
#define WF_HIDE_BINNED_H

#include "core/hide/piece.h"
#include "core/view/scene.h"

/* Replaces the pieces by what is visible of them and sets `done`, or leaves them as they are. */
bool wf_occlude_binned(wf_context *context, const wf_scene *scene, wf_pieces *pieces, bool *done);

#endif

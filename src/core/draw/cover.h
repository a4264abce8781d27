/* Rules out the lines and triangles that are surely hidden, which in an assembly are most.
 *
 * A patch is a set of joined triangles that all face one way. Where its outline goes round a cell
 * without touching it, the patch covers the whole cell, and hides all that is behind the farthest
 * of its triangles there. That holds whatever the rest of the mesh is like. */
#ifndef WF_DRAW_COVER_H
#define WF_DRAW_COVER_H

#include "core/draw/piece.h"
#include "core/draw/pyramid.h"
#include "core/view/scene.h"

/* Sets the scene's `covered`, and gives each of the grid's cells the nearness behind which all is
 * hidden. Leaves both empty where that would not pay. */
bool wf_cover_find(wf_context *context, wf_scene *scene, size_t lines, wf_pyramid *cover);

/* Fills an empty list with the clipped lines that may be visible. */
bool wf_cover_sift_lines(wf_context *context, const wf_scene *scene, const wf_pyramid *cover,
                         wf_indices lines, wf_pieces *pieces);

#endif

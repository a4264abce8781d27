/* Inner-conservative rasterisation of occluders.
 *
 * A single triangle seldom covers a whole cell, so front-facing triangles are joined into patches.
 * If a patch's outline winds round a cell without touching it, the patch covers all of the cell,
 * and hides whatever is behind the farthest of its triangles there. That holds whatever the rest of
 * the mesh is like: where the winding is wrong, less is covered, but nothing is covered wrongly. */
#ifndef WF_HIDE_PATCHES_H
#define WF_HIDE_PATCHES_H

#include "core/spatial/grid.h"
#include "core/view/scene.h"

/* Raises each cell to the nearness behind which a patch hides all of it. Triangles with
 * less than `least_area` on the canvas are left out of the patches, as are those that reach behind
 * the eye. The values in the grid's rim then mean nothing. */
bool wf_add_patches(wf_context *context, const wf_scene *scene, double least_area,
                    const wf_grid *cover);

#endif

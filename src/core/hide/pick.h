/* Picking: which triangle is seen at a point of the canvas. */
#ifndef WF_HIDE_PICK_H
#define WF_HIDE_PICK_H

#include "core/view/scene.h"

/* Sets each of `triangles` to the surface's nearest triangle at that point, or to WF_NONE. Among
 * faces that lie on each other, one that faces the eye wins, and then the latest in the mesh. So
 * flush faces are decided the same way all over their overlap. */
bool wf_pick_triangles(wf_context *context, const wf_scene *scene, const wf_vec2 *points,
                       size_t count, uint32_t *triangles);

#endif

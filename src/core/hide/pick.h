/* Picking: which triangle is seen at a point of the canvas. */
#ifndef WF_HIDE_PICK_H
#define WF_HIDE_PICK_H

#include "core/view/scene.h"

typedef enum { WF_PICK_NEAREST, WF_PICK_ANY } wf_pick;

/* Sets each of `triangles` to a triangle of the surface at that point, or to WF_NONE. Among the
 * nearest faces that lie on each other, one that faces the eye wins, and then the latest in the
 * mesh. So flush faces are decided the same way all over their overlap. */
bool wf_pick_triangles(wf_context *context, const wf_scene *scene, const wf_vec2 *points,
                       size_t count, wf_pick wanted, uint32_t *triangles);

#endif

/* The triangles that could hide something, ready to be searched. */
#ifndef WF_DRAW_OCCLUDERS_H
#define WF_DRAW_OCCLUDERS_H

#include "core/tree/tree.h"
#include "core/view/scene.h"

/* Holds those that may be in front of one of the lines, which are clipped; with NULL, all. */
bool wf_occluders_build(wf_context *context, const wf_scene *scene, const wf_indices *lines,
                        wf_tree *tree);

#endif

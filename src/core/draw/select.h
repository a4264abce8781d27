/* Chooses the edges to draw. Lines are pairs of a scene's points, not yet clipped. */
#ifndef WF_DRAW_SELECT_H
#define WF_DRAW_SELECT_H

#include "core/view/scene.h"

/* Fills an empty list with the mesh's edges and then the seams. `edge_indices` gets how many of
 * its indices belong to the edges. */
bool wf_select_lines(wf_context *context, const wf_options *options, const wf_scene *scene,
                     wf_indices *lines, size_t *edge_indices);

/* Borders and silhouettes alone: where the surface stops covering the canvas. */
bool wf_select_contours(wf_context *context, const wf_scene *scene, wf_indices *lines);

/* Every edge of the surface, but for those inside a face that is seen edge-on. These lie behind its
 * nearest edges, and there may be very many along one line. */
bool wf_select_sides_in_sight(wf_context *context, const wf_scene *scene, wf_indices *lines);

#endif

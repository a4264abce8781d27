/* Chooses the edges to draw. Lines are pairs of a scene's points, not yet clipped. */
#ifndef WF_LINES_SELECT_H
#define WF_LINES_SELECT_H

#include "core/view/scene.h"

/* Faces that all lack area have no features, and their sides are all that there is to see. */
static inline bool wf_draws_features(const wf_options *options, const wf_scene *scene) {
    return options->lines == WF_LINES_FEATURE && scene->surface && scene->surface->corners.count;
}

/* Fills an empty list with those of the mesh's edges that the options ask for. */
bool wf_select_edges(wf_context *context, const wf_options *options, const wf_scene *scene,
                     wf_indices *lines);

/* Whether the edge along a side of the surface is a crease, a border or a silhouette. */
bool wf_is_feature_edge(const wf_scene *scene, double crease, uint32_t half_edge);

/* Borders and silhouettes alone: where the surface stops covering the canvas. */
bool wf_select_contours(wf_context *context, const wf_scene *scene, wf_indices *lines);

/* Every edge of the surface, but for those inside a face that is seen edge-on. These lie behind its
 * nearest edges, and there may be very many along one line. */
bool wf_select_edges_in_sight(wf_context *context, const wf_scene *scene, wf_indices *lines);

#endif

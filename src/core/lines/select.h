/* Chooses the edges to draw. Lines are between a scene's points, and not yet clipped. */
#ifndef WF_LINES_SELECT_H
#define WF_LINES_SELECT_H

#include "core/lines/features.h"

/* Faces that all lack area have no features, and their sides are all that there is to see. */
static inline bool wf_draws_features(wf_line_choice choice, const wf_scene *scene) {
    return choice == WF_LINES_FEATURE && scene->surface && scene->surface->corners.count;
}

/* Fills an empty list with the chosen edges of the mesh, each once. */
bool wf_select_edges(wf_context *context, wf_line_choice choice, const wf_edge_rule *rule,
                     wf_lines *lines);

#endif

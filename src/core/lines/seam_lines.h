/* Turns the seams between shells into lines of a drawing. */
#ifndef WF_LINES_SEAM_LINES_H
#define WF_LINES_SEAM_LINES_H

#include "core/lines/features.h"

/* Adds the seams, and their points to the scene. Those that are surely hidden may be left out if
 * `visible_only` is set. */
bool wf_add_seam_lines(wf_context *context, const wf_edge_rule *rule, bool visible_only,
                       wf_scene *scene, wf_lines *lines);

#endif

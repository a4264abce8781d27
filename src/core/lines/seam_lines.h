/* Turns the seams between shells into lines of a drawing. */
#ifndef WF_LINES_SEAM_LINES_H
#define WF_LINES_SEAM_LINES_H

#include "core/lines/features.h"
#include "core/seams/intersect.h"

/* Adds the seams, and their points to the scene. */
bool wf_add_seam_lines(wf_context *context, const wf_edge_rule *rule, wf_seams seams,
                       wf_scene *scene, wf_lines *lines);

#endif

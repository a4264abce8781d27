/* Turns the seams between parts into lines of a drawing. */
#ifndef WF_LINES_SEAM_LINES_H
#define WF_LINES_SEAM_LINES_H

#include "core/view/scene.h"

/* Adds the seams, and their points to the scene. Those that would be removed may be left out. */
bool wf_add_seam_lines(wf_context *context, const wf_options *options, wf_scene *scene,
                       wf_indices *lines);

#endif

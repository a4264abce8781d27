/* A slicer's negative volumes are drawn as slicers draw them: seen through, and hiding nothing. */
#ifndef WF_LINES_GHOSTS_H
#define WF_LINES_GHOSTS_H

#include "core/lines/line.h"
#include "core/view/view.h"

/* Adds their creases and silhouettes, as lines of the hidden kind. */
bool wf_add_ghost_lines(wf_context *context, const wf_mesh *ghosts, const wf_view *view,
                        double crease, wf_overlay *overlay);

#endif

/* Numbered balloons around a view of an assembly. */
#ifndef WF_ARRANGE_BALLOONS_H
#define WF_ARRANGE_BALLOONS_H

#include "core/arrange/arrange.h"
#include "core/draw/draw.h"

/* How much the fit must leave free on each side of the model, inside the margin. */
double wf_balloon_room(const wf_options *options);

/* Adds them as annotations, for a drawing that has regions and its viewport's corner at `origin`.
 * They stay inside that viewport, and shrink if there are many. */
bool wf_add_balloons(wf_context *context, const wf_options *options,
                     const wf_arrangement *arrangement, const wf_drawing *drawing, wf_vec2 origin,
                     wf_sheet *sheet);

#endif

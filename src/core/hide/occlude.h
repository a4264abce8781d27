/* Decides what the faces hide. */
#ifndef WF_HIDE_OCCLUDE_H
#define WF_HIDE_OCCLUDE_H

#include "core/hide/cover.h"
#include "core/hide/sight.h"

/* Fills an empty list with the visible pieces of clipped lines, and the hidden ones if wanted. */
bool wf_occlude_lines(wf_context *context, const wf_scene *scene, const wf_hi_z *cover,
                      wf_indices lines, bool keep_hidden, wf_pieces *pieces);

/* For each canvas point, whether it is in front of the eye and no face hides it. */
uint8_t *wf_occlude_points(wf_context *context, const wf_scene *scene, const wf_vec3 *points,
                           size_t count);

#endif

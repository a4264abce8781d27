/* Lines that coincide on the canvas are drawn once. */
#ifndef WF_PATHS_OVERLAP_H
#define WF_PATHS_OVERLAP_H

#include "core/hide/sight.h"
#include "core/paths/precedence.h"

/* Cuts from each piece, all of which are whole lines, whatever coincides with one that takes
 * precedence, or with the one that is kept among equals. The soup is flat, so `projected` has the
 * points of `lines` with their nearness. */
bool wf_remove_overlaps(wf_context *context, const wf_tolerances *tolerances, const wf_lines *lines,
                        const wf_vec3 *projected, wf_soup *soup);

#endif

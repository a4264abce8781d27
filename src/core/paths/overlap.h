/* Lines that coincide on the canvas are drawn once. */
#ifndef WF_PATHS_OVERLAP_H
#define WF_PATHS_OVERLAP_H

#include "core/paths/precedence.h"

/* Cuts from each piece, all of which are whole lines, whatever runs within `distance` of one that
 * takes precedence, or of the one that is kept among equals. */
bool wf_remove_overlaps(wf_context *context, double distance, const wf_lines *lines, wf_soup *soup);

#endif

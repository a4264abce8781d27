/* Lines that coincide on the canvas are drawn once. */
#ifndef WF_PATHS_OVERLAP_H
#define WF_PATHS_OVERLAP_H

#include "core/hide/piece.h"

/* Cuts from each piece, all of which are whole lines, whatever runs within `distance` of one that
 * outranks it. A visible piece outranks a hidden one. */
bool wf_remove_overlaps(wf_context *context, double distance, wf_soup *soup);

#endif

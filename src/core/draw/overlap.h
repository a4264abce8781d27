/* Lines that coincide on the canvas are drawn once. */
#ifndef WF_DRAW_OVERLAP_H
#define WF_DRAW_OVERLAP_H

#include "core/draw/piece.h"

/* Cuts from each piece, all of which are whole lines, whatever runs within `distance` of one that
 * outranks it. A visible piece outranks a hidden one. */
bool wf_remove_overlaps(wf_context *context, double distance, wf_tangle *tangle);

#endif

/* Finds which faces of revolution share an axis. */
#ifndef WF_DRAFTING_AXES_H
#define WF_DRAFTING_AXES_H

#include "core/drafting/rounds.h"

/* Adds the axes, and a round on one of them for each face of revolution, with nothing measured.
 * Gives the round of each primitive, or WF_NONE. Null on failure. */
uint32_t *wf_gather_by_axis(wf_context *context, const wf_model *model, wf_rounds *rounds);

#endif

/* Takes the stipple out of a drawing of a scan. */
#ifndef WF_PATHS_STRAYS_H
#define WF_PATHS_STRAYS_H

#include "core/sheet/sheet.h"

/* Drops short edges and outlines that have a loose end. Lines touch within `reach`, which is above
 * 0. */
bool wf_drop_strays(wf_context *context, double reach, wf_layers *layers);

#endif

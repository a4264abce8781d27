/* Cuts a crowded drawing into horizontal bands, each small enough for one core and its cache. */
#ifndef WF_PATHS_BANDS_H
#define WF_PATHS_BANDS_H

#include "core/sheet/sheet.h"

/* Each band has its share of the layers. The `part` of such a share is its layer's index. */
typedef WF_LIST(wf_layers) wf_bands;

/* Moves the layers' paths into bands at least that high. If the drawing has too few or too long
 * lines to gain by it, there are no bands and the layers are left alone. */
bool wf_cut_into_bands(wf_context *context, double least_height, wf_layers *layers,
                       wf_bands *bands);

/* Moves the paths back. They are still cut. */
bool wf_gather_bands(wf_context *context, wf_bands *bands, wf_layers *layers);

#endif

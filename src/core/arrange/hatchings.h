/* Chooses how each part's caps are hatched, so that neighbours differ. */
#ifndef WF_ARRANGE_HATCHINGS_H
#define WF_ARRANGE_HATCHINGS_H

#include "core/arrange/caps.h"

/* A hatching's lowest bit is its direction, and the rest is one of three spacings. */
enum { WF_HATCHINGS = 6 };

/* One for each part of the model that the caps were found in. Null on failure. */
uint8_t *wf_choose_hatchings(wf_context *context, const wf_model *model, const wf_caps *caps);

#endif

/* Cones that go round their axis: chamfers, tapers, countersinks and the points of drills. */
#ifndef WF_DRAFTING_CONES_H
#define WF_DRAFTING_CONES_H

#include "core/drafting/rounds.h"

/* Pairs are for its low and its high end along the axis. */
typedef struct {
    uint32_t axis;
    bool concave;
    double ends[2], radii[2];
} wf_cone;

typedef WF_LIST(wf_cone) wf_cones;

/* They come by axis. */
bool wf_find_cones(wf_context *context, const wf_rounds *rounds, wf_cones *cones);

#endif

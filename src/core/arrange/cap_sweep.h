/* The sweep that finds caps. It takes time for each place where two contours cross. */
#ifndef WF_ARRANGE_CAP_SWEEP_H
#define WF_ARRANGE_CAP_SWEEP_H

#include "core/arrange/caps.h"

typedef struct {
    const wf_solids *solids;
    const uint32_t *ranks; /* where solids overlap, the one of lowest rank has the cap */
    double slack;
} wf_cap_rules;

/* As wf_find_caps. It gives up, with only some of the caps, if it finds more than `most_depth`
 * solids over each other. */
bool wf_sweep_caps(wf_context *context, const wf_cap_rules *rules, wf_chord_list chords,
                   size_t most_depth, wf_caps *caps, bool *done);

#endif

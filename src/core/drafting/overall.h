/* A model's overall size. A mesh of a round face falls short of it between its vertices. */
#ifndef WF_DRAFTING_OVERALL_H
#define WF_DRAFTING_OVERALL_H

#include "core/prepare.h"

typedef struct {
    wf_box bounds;        /* of the true surfaces */
    wf_box touches[3][2]; /* for each axis, around what reaches its low and its high bound */
} wf_overall;

/* Uses the model's faces if it has them. Points within `tolerance` of a bound reach it. */
bool wf_measure_overall(wf_context *context, const wf_model *model, double tolerance,
                        wf_overall *overall);

#endif

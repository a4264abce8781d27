/* Makes parts of the separate solids in a file that names only one part. */
#ifndef WF_ARRANGE_SPLIT_H
#define WF_ARRANGE_SPLIT_H

#include "core/prepare.h"

/* Replaces a model's one part by NAME.1, NAME.2 and so on, if it has several solids. */
bool wf_split_into_solids(wf_context *context, wf_model *model);

#endif

/* Cuts paths into stretches that no other line meets: each has one region on either side. */
#ifndef WF_REGIONS_STRETCHES_H
#define WF_REGIONS_STRETCHES_H

#include "core/paths/paths.h"

/* Fills empty paths. A line meets another if it crosses it, or has a point within `reach` of it. */
bool wf_cut_into_stretches(wf_context *context, const wf_paths *paths, double reach,
                           wf_paths *stretches);

#endif

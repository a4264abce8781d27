/* Joins lines, which are pairs of points, into paths. */
#ifndef WF_PATHS_CHAIN_H
#define WF_PATHS_CHAIN_H

#include "core/paths/paths.h"

/* For wireframes: joins lines as they come, and keeps every point. */
bool wf_chain_quickly(wf_context *context, wf_indices lines, wf_paths *paths);

/* For outlines: goes on as straight as it can at each junction. */
bool wf_chain_straight(wf_context *context, wf_indices lines, wf_paths *paths);

/* Drops points that lie within `tolerance` of a straight run, and paths shorter than `shortest`. */
void wf_paths_simplify(wf_paths *paths, double tolerance, double shortest);

/* Drops the open paths that are shorter than that. */
void wf_paths_drop_stubs(wf_paths *paths, double shortest);

#endif

/* Lines that run closer together than a pen can tell are drawn once. */
#ifndef WF_PATHS_MERGE_H
#define WF_PATHS_MERGE_H

#include "core/sheet/sheet.h"

/* Cuts from the layers' paths whatever runs along another within `distance`, which is above 0. */
bool wf_merge_paths(wf_context *context, double distance, wf_layers *layers);

/* The same for paths whose direction matters: one that runs against another is left alone. */
bool wf_merge_same_way(wf_context *context, double distance, wf_paths *paths);

/* Joins open paths whose ends are within `reach` of each other and lead on from each other.
 * Only an end within `snap` of its mate may be moved. */
bool wf_link_paths(wf_context *context, double reach, double snap, wf_paths *paths);

#endif

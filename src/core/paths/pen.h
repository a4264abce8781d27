/* What a pen plotter needs of paths. */
#ifndef WF_PATHS_PEN_H
#define WF_PATHS_PEN_H

#include "core/paths/paths.h"

/* In canvas units. A solid line has a `dash` of 0. */
typedef struct {
    double dash, gap;
    bool fitted; /* stretched a little on each path, so that no dash is cut short */
} wf_dashes;

/* Replaces each path by its dashes. */
bool wf_paths_dash(wf_context *context, wf_paths *paths, wf_dashes pattern);

/* Reorders and reverses paths to cut a plotter's pen-up travel, starting from (0, 0). */
bool wf_paths_order(wf_context *context, wf_paths *paths);

#endif

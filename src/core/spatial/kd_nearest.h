/* Finds the nearest of the points that are present in a tree. */
#ifndef WF_SPATIAL_KD_NEAREST_H
#define WF_SPATIAL_KD_NEAREST_H

#include "core/spatial/kd_tree.h"

/* A point at most 1% farther than the nearest one. There must be one present.
 * Adds the nodes that it visits to `work`. */
uint32_t wf_kd_nearest(const wf_kd_tree *tree, wf_vec2 from, size_t *work);

#endif

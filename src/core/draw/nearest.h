/* Finds the nearest of the points that are present in a tree. */
#ifndef WF_DRAW_NEAREST_H
#define WF_DRAW_NEAREST_H

#include "core/mesh/point_tree.h"

/* A point at most 1% farther than the nearest one. There must be one present.
 * Adds the nodes that it visits to `work`. */
uint32_t wf_nearest_point(const wf_point_tree *tree, wf_vec2 from, size_t *work);

#endif

/* Joins pieces by where their ends are on the canvas: an outline often goes on along an edge that
 * is nowhere near in the mesh. */
#ifndef WF_PATHS_JOIN_H
#define WF_PATHS_JOIN_H

#include "core/paths/precedence.h"

/* Makes each piece a whole line, between new points, and gives ends within `reach` the same one.
 * Lines that come out the same are kept once, and those that shrink to a point not at all. */
bool wf_join_pieces(wf_context *context, double reach, const wf_lines *lines, wf_soup *soup);

/* Makes one piece of two joined ones that run straight on, where nothing else ends. What follows
 * then does not hang on how a mesh's straight edges and seams happen to be divided. */
bool wf_fuse_straight_pieces(wf_context *context, const wf_lines *lines, wf_soup *soup);

#endif

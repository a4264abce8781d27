/* Visibility for lines that pass behind very many triangles, as the edges of one fan of slivers do
 * behind another. It can change only where the line crosses a contour or passes through a face, so
 * those places are found, and one point is tested between each two. Nothing is carried from one
 * stretch to the next: a needless event costs time, and can do no harm. */
#ifndef WF_DRAW_EVENTS_H
#define WF_DRAW_EVENTS_H

#include "core/draw/sight.h"

typedef WF_LIST(double) wf_places;

/* Fills the aimed cutter's `uncovered`, unless the events use up `cuts_left`.
 * `places` is working space. */
bool wf_cut_by_events(wf_cutter *cutter, const wf_sight *sight, const wf_tree *triangles,
                      const wf_tree *contours, wf_places *places);

#endif

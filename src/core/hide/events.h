/* Visibility by contour crossings, after Appel, for lines that pass behind very many triangles.
 *
 * Visibility can change only where a line crosses a contour or passes through a face. Those events
 * are found, and one point is tested between each two. Unlike Appel's quantitative invisibility,
 * no count is carried along the line, so a needless event costs time but can do no harm. */
#ifndef WF_HIDE_EVENTS_H
#define WF_HIDE_EVENTS_H

#include "core/hide/sight.h"

/* A line that is being cut by what hides it. */
typedef struct {
    wf_cutter cutter;
    wf_sight sight;
    const wf_bvh *triangles;
    WF_LIST(double) events; /* working space */
} wf_line_search;

/* Fills each line's `uncovered`, unless its events use up `cuts_left`. The packet holds aimed
 * wf_line_searches. */
bool wf_cut_by_events(wf_context *context, const wf_bvh *triangles, const wf_bvh *contours,
                      wf_packet lines);

#endif

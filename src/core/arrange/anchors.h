/* Where to point at each part of a drawing. */
#ifndef WF_ARRANGE_ANCHORS_H
#define WF_ARRANGE_ANCHORS_H

#include "core/draw/draw.h"

/* A point of a part that shows on the canvas, well inside what shows of it. */
typedef struct {
    wf_vec2 point;
    double clearance; /* about how far the part shows around it; 0 if it does not show */
} wf_anchor;

/* One for each part, from a drawing that has regions. Null on failure. */
wf_anchor *wf_find_anchors(wf_context *context, const wf_drawing *drawing, size_t part_count);

#endif

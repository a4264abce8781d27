/* Where to point at each part of a drawing. */
#ifndef WF_ARRANGE_ANCHORS_H
#define WF_ARRANGE_ANCHORS_H

#include "core/sheet/sheet.h"

/* A point of a part that shows on the canvas, well inside what shows of it. */
typedef struct {
    wf_vec2 point;
    double clearance; /* from the nearest border; 0 if the part does not show */
} wf_anchor;

/* One for each part. NULL on failure. */
wf_anchor *wf_find_anchors(wf_context *context, wf_regions regions, size_t part_count);

#endif

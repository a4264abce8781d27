/* Finds a free place for the text that names a point. */
#ifndef WF_ANNOTATE_PLACER_H
#define WF_ANNOTATE_PLACER_H

#include "core/sheet/sheet.h"
#include "core/spatial/segment_grid.h"

typedef struct {
    wf_sheet *sheet;
    double height;         /* of the text */
    wf_vec2 middle;        /* of the drawing: labels lean away from it */
    wf_segment_grid taken; /* the sheet's lines, then the boxes of text */
    size_t line_count;
    wf_segment_grid failures; /* the points whose text found no place clear of other text */
} wf_placer;

/* Takes note of all that is on the sheet. */
bool wf_placer_init(wf_context *context, wf_sheet *sheet, double height, wf_placer *placer);

/* Adds the text beside the point, with a leader if it had to go far. */
bool wf_place_label(wf_context *context, wf_placer *placer, wf_text text, wf_vec2 point);

#endif

/* What a JSON answer tells besides the sheet's lines and text. */
#ifndef WF_SHEET_REPORT_H
#define WF_SHEET_REPORT_H

#include "core/annotate/marks.h"
#include "core/arrange/anchors.h"
#include "core/arrange/arrange.h"
#include "core/drafting/drafting.h"

typedef struct wf_report {
    unsigned fields;  /* those to write */
    wf_scene scene;   /* gives the camera, the mesh and its points; with `views`, the mesh alone */
    wf_indices edges; /* the selected ones, as pairs of vertices */
    const uint8_t *vertex_visible; /* for each vertex */
    wf_marks marks;
    const wf_arrangement *arrangement; /* Null unless parts matter */
    const wf_anchor *anchors;          /* for each of its parts */
    wf_holes holes;
    wf_placed_views views;
} wf_report;

#endif

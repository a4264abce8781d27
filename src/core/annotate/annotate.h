/* What a lesson writes on a view: `labels` at vertices, `axes` and `marks`. */
#ifndef WF_ANNOTATE_ANNOTATE_H
#define WF_ANNOTATE_ANNOTATE_H

#include "core/annotate/marks.h"
#include "core/draw/draw.h"

typedef struct {
    wf_marks marks;
    wf_surroundings around; /* its points are those of the marks, then the axes' origin and tips */
} wf_annotations;

/* Reads the options, and adds the axes to the model's overlay so that they are hidden with it. */
bool wf_plan_annotations(wf_context *context, const wf_options *options, wf_model *model,
                         wf_annotations *plan);

/* Whether wf_annotate needs to know what the faces hide. */
bool wf_annotations_need_faces(const wf_options *options);

/* For a sheet that has the drawing at its corner. `placed` gets the marks, with their points. */
bool wf_annotate(wf_context *context, const wf_options *options, const wf_annotations *plan,
                 const wf_drawing *drawing, wf_sheet *sheet, wf_marks *placed);

#endif

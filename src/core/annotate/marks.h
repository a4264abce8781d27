/* The option `marks`: labelled points in the mesh's axes. */
#ifndef WF_ANNOTATE_MARKS_H
#define WF_ANNOTATE_MARKS_H

#include "core/base/memory.h"
#include "core/base/text.h"

typedef struct {
    wf_text text;
    wf_vec3 position; /* in the mesh's axes */
    /* Set once it is drawn. */
    wf_vec3 point; /* on the canvas; NaN if it is behind the eye */
    bool visible;  /* in front of the eye, with no face in the way */
} wf_mark;

typedef WF_LIST(wf_mark) wf_marks;

/* Reads "x,y,z:TEXT;…" into an empty list. The marks point into the text. */
bool wf_parse_marks(wf_context *context, wf_text text, wf_marks *marks);

#endif

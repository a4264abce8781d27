/* The lines of a text file that name what follows them: OBJ's o and g, and STL's solid. */
#ifndef WF_READ_TEXT_LABELS_H
#define WF_READ_TEXT_LABELS_H

#include "core/read/text/lines.h"

typedef struct {
    wf_text name; /* in the input */
    uint32_t first_face, first_edge;
    bool is_group; /* a lesser label, which may divide an object */
} wf_label;

typedef WF_LIST(wf_label) wf_labels;

/* Takes the rest of the line as the name of what `mesh` gains from now on. */
bool wf_take_label(wf_context *context, WF_CURSOR_MEMBERS, bool is_group, const wf_mesh *mesh,
                   wf_labels *labels);

/* Makes a part of each label, or with `by_name` of each name, and frees the list. Groups count
 * only in a file that names fewer than two objects. */
bool wf_parts_of_labels(wf_context *context, wf_labels *labels, bool by_name, wf_parts *parts);

#endif

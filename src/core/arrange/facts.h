/* Measures and numbers a mesh's parts. */
#ifndef WF_ARRANGE_FACTS_H
#define WF_ARRANGE_FACTS_H

#include "core/arrange/arrange.h"

/* Fills in the parts and kinds of an empty arrangement. All are drawn, and none is moved. */
bool wf_list_parts(wf_context *context, const wf_mesh *mesh, wf_arrangement *arrangement);

typedef struct {
    uint32_t number, count;
    wf_text name; /* of the first part of the kind */
} wf_kind_row;

typedef WF_LIST(wf_kind_row) wf_kind_rows;

/* Fills an empty list with the kinds of part that are drawn, by number. */
bool wf_list_kinds(wf_context *context, const wf_arrangement *arrangement, wf_kind_rows *rows);

#endif

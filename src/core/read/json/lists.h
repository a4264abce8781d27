/* The lists of a JSON request or a query. */
#ifndef WF_READ_JSON_LISTS_H
#define WF_READ_JSON_LISTS_H

#include "core/read/text/lines.h"

typedef enum { WF_LIST_VERTICES, WF_LIST_EDGES, WF_LIST_FACES, WF_LIST_KINDS } wf_list_kind;

/* By kind, and then null. */
extern const char *const wf_list_names[];

/* Fills a zeroed mesh. A list is JSON or plain (0,1;1,2), and `data` is null if it is not given.
 * `origin` is the start of the text that holds them, for an error's line and column, or null. */
bool wf_read_lists(wf_context *context, const wf_text lists[WF_LIST_KINDS], const char *origin,
                   wf_mesh *mesh);

#endif

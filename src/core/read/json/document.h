/* cJSON under a job's budget. */
#ifndef WF_READ_JSON_DOCUMENT_H
#define WF_READ_JSON_DOCUMENT_H

#include "core/read/text/lines.h"

#include <cjson/cJSON.h>

/* cJSON allocates for itself, so unlike other memory this must be closed on every path. */
typedef struct {
    cJSON *root;
    size_t charged;
} wf_json_document;

/* Parses the whole text as one value, or fails with the line and column of the fault.
 * After a failure there is nothing to close. */
bool wf_json_open(wf_context *context, wf_text text, wf_json_document *document);
/* The same for one value inside a larger text. */
bool wf_json_open_span(wf_context *context, wf_cursor span, wf_json_document *document);
void wf_json_close(wf_context *context, wf_json_document *document);

/* A message with the cursor's line and column, and the text there. */
[[gnu::cold]] wf_cause wf_describe_json_error(wf_cursor cursor, const char *cause);

#define wf_fail_json(context, cursor, cause)                                                       \
    wf_fail(context, WF_ERROR_MESH, "%s", wf_describe_json_error(cursor, cause).text)

#endif

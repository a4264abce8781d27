/* Finds where broken JSON first goes wrong. It runs only after a reader has failed: the quick
 * readers may notice a missing bracket thousands of lines late, and cJSON gives no reason. */
#ifndef WF_READ_JSON_SYNTAX_H
#define WF_READ_JSON_SYNTAX_H

#include "core/read/text/lines.h"

/* If the text is not JSON, replaces the job's error by one with the line and column. */
[[gnu::cold]] void wf_explain_json(wf_context *context, wf_text text);

#endif

/* Recognises a format by content. */
#ifndef WF_READ_DETECT_H
#define WF_READ_DETECT_H

#include "core/options/options.h"

/* Sets `format` if it is WF_FORMAT_DETECT. Fails with WF_ERROR_FORMAT if the input is in no format
 * that is read, and names the one that it plainly is in. */
bool wf_detect_format(wf_context *context, wf_text input, wf_format *format);

/* `curl -d @file` drops every line end and NUL, which only JSON survives. If the input has none,
 * this adds that to the error's message. */
void wf_suggest_data_binary(wf_error *error, wf_text input);

#endif

/* Recognises a format by content. */
#ifndef WF_READ_DETECT_H
#define WF_READ_DETECT_H

#include "core/options/options.h"

#define WF_READ_FORMATS "OBJ, STL, PLY, OFF, glTF, GLB, 3MF, STEP or IGES"

/* Whether it is text that begins with UTF-16's byte order mark. */
bool wf_is_utf16(wf_text input);

/* The format whose start the input has, or WF_FORMAT_DETECT. Binary STL has none, and a 3MF file
 * starts as any zip archive does. */
wf_format wf_recognise(wf_text input);

/* Sets `format` if it is WF_FORMAT_DETECT. Fails with WF_ERROR_FORMAT if the input is in no format
 * that is read, and names the one that it plainly is in. */
bool wf_detect_format(wf_context *context, wf_text input, wf_format *format);

/* `curl -d @file` drops every line end and NUL, which only JSON survives. If the input has none,
 * this adds that to the error's message. */
void wf_suggest_data_binary(wf_error *error, wf_text input);

#endif

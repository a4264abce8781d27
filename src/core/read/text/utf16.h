/* Text as PowerShell and Notepad may save it. */
#ifndef WF_READ_TEXT_UTF16_H
#define WF_READ_TEXT_UTF16_H

#include "core/base/memory.h"
#include "core/base/text.h"

/* `input` begins with a byte order mark. The caller frees `text`. */
bool wf_utf16_to_utf8(wf_context *context, wf_text input, wf_text *text);

#endif

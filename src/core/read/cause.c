#include "core/read/cause.h"

#include "core/base/text.h"

#include <stdarg.h>
#include <stdio.h>

wf_cause wf_cause_of(const char *format, ...) {
    wf_cause cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    /* A message that was too long must not end in half a character. */
    size_t size = 0;
    for (size_t length;
         cause.text[size] && (length = wf_utf8_length(wf_text_of(cause.text + size)));)
        size += length;
    cause.text[size] = '\0';
    return cause;
}

void wf_reword_error(wf_context *context, wf_status status, const char *field,
                     const char *message) {
    context->error = (wf_error){};
    wf_record_error(context, status, field, "%s", message);
}

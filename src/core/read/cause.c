#include "core/read/cause.h"

#include <stdarg.h>
#include <stdio.h>

wf_cause wf_cause_of(const char *format, ...) {
    wf_cause cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    return cause;
}

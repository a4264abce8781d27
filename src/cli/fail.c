#include "cli/fail.h"

#include <stdarg.h>
#include <stdio.h>

int fail(int status, const char *format, ...) {
    char line[4096];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    for (char *c = line; *c; c++)
        if ((unsigned char)*c < ' ')
            *c = '?';
    fprintf(stderr, "wireframe: %s\n", line);
    return status;
}

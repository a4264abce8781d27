/* What an error's message says after its place. */
#ifndef WF_READ_CAUSE_H
#define WF_READ_CAUSE_H

#include "wireframe.h"

typedef struct {
    char text[sizeof(wf_error){0}.message];
} wf_cause;

__attribute__((cold, format(printf, 1, 2))) wf_cause wf_cause_of(const char *format, ...);

#endif

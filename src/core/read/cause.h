/* What an error's message says after its place. */
#ifndef WF_READ_CAUSE_H
#define WF_READ_CAUSE_H

#include "core/base/context.h"

typedef struct {
    char text[sizeof(wf_error){}.message];
} wf_cause;

[[gnu::cold, gnu::format(printf, 1, 2)]] wf_cause wf_cause_of(const char *format, ...);

/* Replaces the job's error, for a caller that knows more of its place than the one who found it. */
[[gnu::cold]] void wf_reword_error(wf_context *context, wf_status status, const char *field,
                                   const char *message);

#endif

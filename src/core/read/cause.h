/* The part of an error's message that follows its place. */
#ifndef WF_READ_CAUSE_H
#define WF_READ_CAUSE_H

typedef struct {
    char text[256];
} wf_cause;

__attribute__((cold, format(printf, 1, 2))) wf_cause wf_cause_of(const char *format, ...);

#endif

/* Runs a converter: a program of ours around a C++ library that cannot be cancelled or budgeted,
 * and that parses strangers' files. As a child process it can be killed, and the kernel enforces
 * its share of the job's memory. It confines itself: see src/converters/confine.c. */
#ifndef WF_READ_CONVERT_CHILD_H
#define WF_READ_CONVERT_CHILD_H

#include "core/base/memory.h"
#include "core/base/text.h"

typedef struct {
    const char *program; /* its file name */
    const char *format;  /* what messages call its input */
    const char *remedy;  /* what to do if it is not installed */
} wf_converter;

/* Gives the converter's answer, which is not to be trusted, in memory of the job's. `data` is null
 * on failure. Either way the child is gone. */
wf_bytes wf_convert(wf_context *context, const wf_converter *converter, wf_bytes input);

static inline bool wf_fail_garbled(wf_context *context, const char *format) {
    return wf_fail(context, WF_ERROR_MESH, "the %s reader gave a garbled answer for this file",
                   format);
}

#endif

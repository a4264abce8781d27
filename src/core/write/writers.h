/* The types of answer. Routes, flags, `Accept` and OpenAPI all read this one table. */
#ifndef WF_WRITE_WRITERS_H
#define WF_WRITE_WRITERS_H

#include "core/base/text.h"

typedef struct {
    const char *extension, *media_type;
    bool is_text; /* and so worth compressing */
} wf_writer;

/* By wf_output. The first is the default. */
extern const wf_writer wf_writers[WF_OUTPUT_COUNT];

/* Ignores letter case. False if no writer has that extension. */
bool wf_find_writer(wf_text extension, wf_output *output);

#endif

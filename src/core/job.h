/* What stands behind the public handles. The server and the command line reach in here for text
 * that is not NUL-terminated and for budgeted memory; all drawing goes through wireframe.h. */
#ifndef WF_JOB_H
#define WF_JOB_H

#include "core/options/options.h"

struct wf_job {
    wf_context *context;
    wf_options options; /* as given, without defaults */
};

/* The same as wf_job_create and wf_job_destroy, for one thread's jobs. `*spare` starts as null and
 * keeps a job's block for the next, since malloc tidies all its small blocks for each large one.
 * Release it with free(). */
wf_job *wf_job_create_in(void **spare, const wf_settings *settings);
void wf_job_destroy_into(void **spare, wf_job *job);

#endif

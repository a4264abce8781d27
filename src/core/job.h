/* What stands behind the public handles. The server and the command line reach in here for text
 * that is not NUL-terminated and for budgeted memory; all drawing goes through wireframe.h. */
#ifndef WF_JOB_H
#define WF_JOB_H

#include "core/options/options.h"

struct wf_job {
    wf_context *context;
    wf_options options; /* as given, without defaults */
};

#endif

/* A child process and a socket to it, in a way that is safe inside anyone's threaded program: it
 * inherits no descriptor, environment or signal setting, and none of the caller's is changed. */
#ifndef WF_READ_CONVERT_PROCESS_H
#define WF_READ_CONVERT_PROCESS_H

#include "core/base/context.h"

#include <sys/types.h>

typedef struct {
    pid_t id;
    int socket; /* the other end is the child's standard input */
} wf_process;

/* Returns 0, or an errno value. */
int wf_process_start(wf_process *process, const char *path);

/* These report progress while they wait. They return false if the job is cancelled, and also, with
 * no error recorded, if the child has gone. */
bool wf_process_send(wf_context *context, const wf_process *process, const void *data, size_t size);
bool wf_process_receive(wf_context *context, const wf_process *process, void *data, size_t size);

/* Limits the child's heap and other private memory. False if the child has gone. */
bool wf_process_limit_memory(const wf_process *process, size_t size);

/* Kills the child if it still runs. Returns its wait status, or 0 if someone else took that. */
int wf_process_end(const wf_process *process);

#endif

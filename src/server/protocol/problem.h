/* Why a request failed, and how the client is told. */
#ifndef WF_SERVER_PROTOCOL_PROBLEM_H
#define WF_SERVER_PROTOCOL_PROBLEM_H

#include "core/internal.h"

/* Not HTTP's: nginx's status for a client that left. Only logs and metrics see it. */
enum { STATUS_CLIENT_GONE = 499 };

typedef struct {
    unsigned status;        /* 0 while nothing is wrong */
    bool over_memory_limit; /* the job passed its own limit on memory, and not another limit */
    wf_error cause;
} problem;

/* These record the first problem and return false. Users' text goes through wf_excerpt first. */
[[gnu::cold, gnu::format(printf, 3, 4)]] bool problem_set(problem *fault, unsigned status,
                                                          const char *format, ...);
bool problem_set_from_job(problem *fault, const wf_job *job);
/* For what could never fit; the next is for what does not fit just now. */
bool problem_set_over_budget(problem *fault, size_t max_memory);
bool problem_set_out_of_memory(problem *fault);
bool problem_set_no_connections(problem *fault);

/* The caller frees the text. Null if memory is short. */
char *problem_as_json(const problem *fault);
char *problem_as_svg(const problem *fault);

#endif

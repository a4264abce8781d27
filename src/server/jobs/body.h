/* A request's body, buffered under the budget. */
#ifndef WF_SERVER_JOBS_BODY_H
#define WF_SERVER_JOBS_BODY_H

#include "server/jobs/budget.h"
#include "server/protocol/problem.h"

/* Zeroed, it is empty. */
typedef struct {
    budget *memory;
    eviction allowed; /* which cached models it may push out */
    wf_heap *heap;    /* Null unless a body is being kept */
    /* A body of known length is one block. A chunked one grows by blocks, as moving it to a larger
     * buffer would hold up the event loop. */
    struct body_block *first, *last;
    size_t size, admitted;
} request_body;

/* Takes room for `length` bytes at once, or for a first block if the length is not known (0). */
bool body_begin(request_body *body, budget *memory, eviction allowed, size_t length,
                problem *fault);
bool body_append(request_body *body, wf_bytes more, problem *fault);
/* The whole body in one block. After a failure it may be called again. */
bool body_join(request_body *body, wf_bytes *whole, problem *fault);
/* The memory that it takes from the pool. */
size_t body_footprint(const request_body *body);
/* Leaves it empty. */
void body_end(request_body *body);

#endif

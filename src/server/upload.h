/* A request's body, buffered under the budget. */
#ifndef WF_SERVER_UPLOAD_H
#define WF_SERVER_UPLOAD_H

#include "core/base/memory.h"
#include "server/budget.h"

/* Zeroed, it is empty. */
typedef struct {
    budget *memory;
    wf_context *context;
    /* A body of known length is one piece. A chunked one grows by pieces, as moving it to a
     * larger buffer would hold up the event loop. */
    WF_LIST(wf_buffer) pieces;
    size_t size, admitted;
} upload;

/* Takes room for `length` bytes at once, or for a first piece if the length is not known (0). */
bool upload_begin(upload *body, budget *memory, size_t length, problem *fault);
bool upload_append(upload *body, wf_bytes more, problem *fault);
/* The whole body in one piece. After a failure it may be called again. */
bool upload_join(upload *body, wf_bytes *whole, problem *fault);
/* The memory that it takes from the pool. */
size_t upload_footprint(const upload *body);
/* Leaves it empty. */
void upload_end(upload *body);

#endif

/* Makes the body of the answer to a request that has passed screening, or sets its fault. */
#ifndef WF_SERVER_ROUTES_ANSWER_H
#define WF_SERVER_ROUTES_ANSWER_H

#include "server/routes/request.h"

enum { ANSWER_IN_LOOP_BODY = 16 << 10 }; /* a longer body always goes to a worker */

/* For an event loop. A short request can be a long job, so this tries it with very little time and
 * memory. False means that it needs a worker, and that nothing has been done. */
bool answer_in_loop(request *call, void **spare_job);

/* For a worker. False means that other jobs held the memory that it needed, and that it should be
 * tried again `alone`. */
bool answer_on_worker(request *call, unsigned cores, wf_team **helpers, bool alone);

/* Frees the answer, and leaves it empty. */
void answer_discard(answer *result);

#endif

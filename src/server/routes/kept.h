/* What the models folder and uploads share: loading a model that stays in the cache, and drawing
 * it. Only workers call these. A failure is left in the request's job, or else in its fault. */
#ifndef WF_SERVER_ROUTES_KEPT_H
#define WF_SERVER_ROUTES_KEPT_H

#include "server/routes/request.h"

/* The job that will own the entry's model. It loads under the request's limits and deadline. */
wf_job *kept_create_owner(request *call, cached_model *entry);
/* Parts the owner from the request, and notes how much memory it holds. */
void kept_finish_loading(cached_model *entry);

/* A drawing's ETag is a hash of all that it is made from, so that a 304 needs no drawing and
 * replicas agree. Sets that hash. Returns whether the client has the answer, and then sets only the
 * body's size. */
bool kept_tag_answer(request *call, uint64_t digest);
/* Sets the answer's body. */
bool kept_draw(request *call, const cached_model *entry);

#endif

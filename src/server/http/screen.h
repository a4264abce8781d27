/* Decides from a request's head alone whether it can be served. On refusal, the functions set the
 * request's fault and return false. */
#ifndef WF_SERVER_HTTP_SCREEN_H
#define WF_SERVER_HTTP_SCREEN_H

#include "server/routes/request.h"

/* `uri` is as it was sent, with the query and its escapes. */
bool screen_uri(request *call, const char *uri);
/* Reads the method, the route and the headers, and makes room for a body that will be used. */
bool screen_head(request *call, const char *method, const char *path, const char *version);
bool screen_body_size(request *call, size_t size);
bool screen_refuse_for_queue(request *call);

#endif

/* /models/PATH.EXT and /uploads: drawing from models that stay loaded. Only workers call these.
 * A failure is left in the request's job, or else in its fault. */
#ifndef WF_SERVER_ROUTES_MODELS_H
#define WF_SERVER_ROUTES_MODELS_H

#include "server/routes/request.h"

/* These set the answer's hash, and its body, or only the body's size if the client has it already.
 */
bool models_draw_file(request *call);
bool models_draw_upload(request *call);

/* `body` is as it was sent. */
bool models_add_upload(request *call, wf_bytes body);
bool models_delete_upload(request *call);

#endif

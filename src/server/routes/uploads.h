/* /uploads: models that are sent once and drawn often. See kept.h. */
#ifndef WF_SERVER_ROUTES_UPLOADS_H
#define WF_SERVER_ROUTES_UPLOADS_H

#include "server/routes/request.h"

/* `body` is as it was sent. */
bool uploads_add(request *call, wf_bytes body);
bool uploads_draw(request *call);
bool uploads_delete(request *call);

#endif

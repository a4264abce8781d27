/* GET /models/: the folder's models, a page at a time in the order of their paths. */
#ifndef WF_SERVER_ROUTES_LISTING_H
#define WF_SERVER_ROUTES_LISTING_H

#include "server/routes/request.h"

/* Sets the answer's body. A failure is left in the request's job, or else in its fault. */
bool listing_make(request *call);

#endif

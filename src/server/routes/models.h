/* GET /models/PATH.EXT: drawing a file of the folder. See kept.h. */
#ifndef WF_SERVER_ROUTES_MODELS_H
#define WF_SERVER_ROUTES_MODELS_H

#include "server/routes/request.h"

bool models_draw_file(request *call);

#endif

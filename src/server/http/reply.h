/* Sends a request's answer or its fault, with the headers that go with it, and records it in the
 * metrics and the log. */
#ifndef WF_SERVER_HTTP_REPLY_H
#define WF_SERVER_HTTP_REPLY_H

#include "server/routes/request.h"

/* Through libmicrohttpd, on the handler's last call for the request. */
enum MHD_Result reply_queue(request *call);

/* Writes the fault straight to the socket, and ends its sending side. This works at any point of a
 * request; the library cannot answer before the headers are in, or in the middle of a body. */
void reply_refuse(request *call, int socket);

/* Only records the fault, for a client that is no longer there. */
void reply_to_nobody(request *call);

#endif

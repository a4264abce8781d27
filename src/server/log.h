/* One JSON object a line, on stderr. Thread-safe. */
#ifndef WF_SERVER_LOG_H
#define WF_SERVER_LOG_H

#include "server/request.h"

typedef struct {
    char text[65];
} request_id;

/* A change in the server's state. It is logged at any level. `url` may be NULL. */
void log_event(service *server, const char *message, const char *url);

/* Logs the request if the level asks for it. Returns whether it has an id for the client: the one
 * that came with it, or a new one if it was logged. */
bool log_request(const request *call, unsigned status, request_id *id);

#endif

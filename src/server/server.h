/* The HTTP server. The calling thread accepts connections and deals them to event loops (loop.c).
 * A loop screens each request (screen.c), buffers its body (upload.c), makes the answer or has a
 * worker make it (answer.c), and sends it (reply.c). */
#ifndef WF_SERVER_SERVER_H
#define WF_SERVER_SERVER_H

#include "server/settings.h"

/* Serves until SIGTERM or SIGINT, and drains. If it cannot start, says why on stderr and returns
 * false. */
bool server_run(const server_settings *settings);

#endif

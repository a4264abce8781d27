/* Deadlines, and clients that have left.
 *
 * libmicrohttpd's own timeout counts only idle time, so a byte a second would stay for ever, and it
 * does not look at a suspended connection at all. So it is off, and each loop shows all its
 * connections to this watch a few times a second. */
#ifndef WF_SERVER_HTTP_WATCH_H
#define WF_SERVER_HTTP_WATCH_H

#include "server/http/connection.h"

constexpr double WATCH_INTERVAL = 0.1; /* seconds */

/* Never frees the connection: one that must go is shut down, and the library then closes it. */
void watch_connection(connection *client, const service *server, double now);

#endif

/* The HTTP server. The calling thread accepts connections and deals them to event loops. A loop
 * screens each request, buffers its body, makes the answer or has a worker make it, and sends it.
 *
 * Each folder uses only those below it:
 *   http/        event loops, connections, deadlines and replies
 *   routes/      what each path stands for, and how its answer is made
 *   jobs/        the memory budget, the workers, and the models that are kept
 *   operations/  settings, the machine's limits, clocks and the log
 *   protocol/    the syntax of URLs, headers, forms, gzip and error bodies */
#ifndef WF_SERVER_SERVER_H
#define WF_SERVER_SERVER_H

#include "server/operations/settings.h"

/* Serves until SIGTERM or SIGINT, and drains. If it cannot start, says why on stderr and returns
 * false. */
bool server_run(const server_settings *settings);

#endif

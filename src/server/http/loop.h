/* An event loop: a thread with a libmicrohttpd daemon of its own, serving the connections that it
 * is given. */
#ifndef WF_SERVER_HTTP_LOOP_H
#define WF_SERVER_HTTP_LOOP_H

#include "server/http/connection.h"

typedef TAILQ_HEAD(connection_list, connection) connection_list;

typedef struct {
    service *server;
    request_counters *counters;
    struct MHD_Daemon *daemon;
    pthread_t thread;
    mailbox inbox;
    void *spare_job;
    connection_list connections;
    connection_list joining;        /* given to the library, which has yet to report them */
    atomic_size_t connection_count; /* those still in the mailbox included */
    atomic_bool busy;               /* a client was waiting for an answer at the last watch */
} event_loop;

/* After a failure there is nothing to stop. */
bool loop_start(event_loop *loop, service *server, request_counters *counters);
/* The loop must have no connections left. */
void loop_stop(event_loop *loop);

/* For the thread that accepts. False, and the socket is still the caller's, if memory is short. */
bool loop_adopt(event_loop *loop, int socket);
/* For the same thread. Waits while the loop closes its longest idle connection, if it has one. */
void loop_make_room(event_loop *loop);

#endif

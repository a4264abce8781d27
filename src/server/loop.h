/* An event loop: a thread with libmicrohttpd daemons of its own, serving the connections that it
 * is given. */
#ifndef WF_SERVER_LOOP_H
#define WF_SERVER_LOOP_H

#include "server/connection.h"

typedef TAILQ_HEAD(connection_list, connection) connection_list;

typedef struct event_loop {
    service *server;
    request_tally *tally;
    struct MHD_Daemon *daemons[LANE_COUNT];
    bool must_run[LANE_COUNT]; /* the library does not count a new or resumed connection as work */
    pthread_t thread;
    int mailbox[2]; /* a pipe of connections that are new, or back from a worker */
    int newcomers;  /* an epoll set of connections that have sent nothing yet */
    connection_list connections;
    connection_list joining;        /* given to the library, which has yet to report them */
    atomic_size_t connection_count; /* those still in the mailbox included */
    atomic_bool busy;               /* a client was waiting for an answer at the last watch */
} event_loop;

/* After a failure there is nothing to stop. */
bool loop_start(event_loop *loop, service *server, request_tally *tally);
/* The loop must have no connections left. */
void loop_stop(event_loop *loop);

/* For the thread that accepts. False, and the socket is still the caller's, if memory is short. */
bool loop_adopt(event_loop *loop, int socket);
/* For a worker that has finished the connection's request. */
void loop_post(event_loop *loop, connection *client);

#endif

/* A client's connection, and the course of each request on it as libmicrohttpd reports it. */
#ifndef WF_SERVER_HTTP_CONNECTION_H
#define WF_SERVER_HTTP_CONNECTION_H

#include "server/http/mailbox.h"
#include "server/routes/request.h"

typedef enum {
    PHASE_NEW,     /* before the first request line */
    PHASE_IDLE,    /* between requests */
    PHASE_REFUSED, /* answered early; what the client still sends is thrown away */
    PHASE_HEADERS, /* from here on, a client is waiting for an answer */
    PHASE_BODY,
    PHASE_WORKING, /* suspended, while the request is queued or with a worker */
    PHASE_WORKED,  /* resumed, with the answer ready */
    PHASE_SENDING,
} connection_phase;

/* What the periodic watch has seen of the current phase. Zeroed when a phase begins. */
typedef struct {
    double since, last_moved; /* by clock_now */
    uint64_t first_position, position;
    bool end_checked; /* for an end of stream, since `position` last moved */
} phase_notes;

typedef struct connection {
    TAILQ_ENTRY(connection) link;
    service *server;
    request_counters *counters; /* of its event loop */
    const mailbox *inbox;       /* likewise */
    void **spare_job;           /* likewise */
    int socket;
    double last_used; /* when it opened or its last request began, by clock_now */
    connection_phase phase;
    phase_notes seen;
    task work;
    request call;
} connection;

/* libmicrohttpd's callbacks. The connection is its socket context. */
void *connection_on_request_line(void *unused, const char *uri, struct MHD_Connection *http);
enum MHD_Result connection_on_request(void *unused, struct MHD_Connection *http, const char *path,
                                      const char *method, const char *version, const char *data,
                                      size_t *size, void **state);
void connection_on_request_end(void *unused, struct MHD_Connection *http, void **state,
                               enum MHD_RequestTerminationCode reason);

/* Sends the request's fault now, without waiting for the rest of the request. */
void connection_refuse(connection *client);
/* Closes a connection that has no whole request, to make room for another. */
void connection_evict(connection *client);
/* Takes the request back from the workers. */
void connection_resume(connection *client);
/* Frees what the request holds, if anything. */
void connection_release(connection *client);

#endif

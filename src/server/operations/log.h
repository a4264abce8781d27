/* One JSON object a line, on stderr. Thread-safe. */
#ifndef WF_SERVER_OPERATIONS_LOG_H
#define WF_SERVER_OPERATIONS_LOG_H

#include "core/internal.h"
#include "server/operations/settings.h"

typedef struct {
    char text[65];
} request_id;

/* Keeps a balancer's id, so that its log and this one can be joined. False if it is not usable. */
bool log_take_given_id(wf_text given, request_id *id);
void log_make_id(request_id *id);

/* The query stays out: it can hold a user's mesh, a signature or a misplaced token. */
typedef struct {
    const char *id, *route;
    const char *method, *path; /* Null if the head never came whole */
    const char *detail;        /* Null unless it failed */
    unsigned status;
    double seconds;
    size_t bytes_in, bytes_out;
} logged_request;

void log_request(const logged_request *entry);
void log_listening(const server_settings *settings, const char *url);
/* Another change in the server's state. */
void log_event(const char *message);

/* Lines lost because nothing was reading the log. */
uint64_t log_dropped_lines();

#endif

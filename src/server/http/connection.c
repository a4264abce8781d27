#include "server/http/connection.h"

#include "core/internal.h"
#include "server/http/reply.h"
#include "server/http/screen.h"
#include "server/operations/clock.h"
#include "server/routes/answer.h"

/* A refused body up to this size is read to its end, so that the connection can be kept. */
enum { SHORT_BODY = 64 << 10 };

static void enter(connection *client, connection_phase phase) {
    client->phase = phase;
    client->seen = (phase_notes){};
}

/* Closing at once would reset the connection, and most clients would then report a broken pipe
 * and not the answer. So the rest of the body is read and thrown away, for a bounded time. */
void connection_refuse(connection *client) {
    body_end(&client->call.body);
    reply_refuse(&client->call, client->socket);
    enter(client, PHASE_REFUSED);
}

static void begin_request(connection *client, struct MHD_Connection *http) {
    request *call = &client->call;
    memset(call, 0, offsetof(request, fault.cause));
    call->server = client->server;
    call->counters = client->counters;
    call->http = http;
    client->last_used = call->times.started = call->times.step_started = clock_now();
    call->times.step = STEP_UPLOAD;
    enter(client, PHASE_HEADERS);
}

/* A client expects that a kept connection may close, but one that has had no answer is told why. */
void connection_evict(connection *client) {
    if (client->phase == PHASE_NEW)
        begin_request(client, nullptr);
    if (client->phase == PHASE_HEADERS) {
        problem_set_no_connections(&client->call.fault);
        connection_refuse(client);
    }
    shutdown(client->socket, SHUT_RDWR);
}

void *connection_on_request_line(void *, const char *uri, struct MHD_Connection *http) {
    connection *client =
        MHD_get_connection_info(http, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    request *call = &client->call;
    begin_request(client, http);
    if (!screen_uri(call, uri ? uri : ""))
        connection_refuse(client);
    return client;
}

/* An answer that is queued on the handler's first call closes the connection, so even a refusal
 * waits for the last call where it can. */
static void take_head(connection *client, const char *method, const char *path,
                      const char *version) {
    request *call = &client->call;
    enter(client, PHASE_BODY);
    if (screen_head(call, method, path, version))
        return;
    body_end(&call->body);
    if (call->must_close || call->chunked || call->length > SHORT_BODY || call->headers.expect.data)
        connection_refuse(client);
}

static void take_body(connection *client, wf_bytes more) {
    request *call = &client->call;
    call->received += more.size;
    if (client->phase == PHASE_REFUSED || call->fault.status)
        return;
    if (!screen_body_size(call, call->received) ||
        (call->body.heap && !body_append(&call->body, more, &call->fault)))
        connection_refuse(client);
}

static connection *owner_of(task *work) {
    return (connection *)((char *)work - offsetof(connection, work));
}

static bool run_on_worker(task *work, unsigned cores, wf_team **helpers) {
    return answer_on_worker(&owner_of(work)->call, cores, helpers, work->alone);
}

static void hand_back(task *work) {
    connection *client = owner_of(work);
    mailbox_post(client->inbox, MAIL_JOB_DONE, client);
}

/* Only the loop's own thread resumes a connection, so suspending may follow the hand-over. */
static bool hand_to_worker(connection *client) {
    request *call = &client->call;
    call->used_worker = true;
    timing_enter(&call->times, STEP_QUEUE, clock_now());
    client->work = (task){.run = run_on_worker, .finish = hand_back};
    if (!workers_submit(call->server->workers, &client->work))
        return screen_refuse_for_queue(call);
    enter(client, PHASE_WORKING);
    MHD_suspend_connection(call->http);
    return true;
}

void connection_resume(connection *client) {
    enter(client, PHASE_WORKED);
    MHD_resume_connection(client->call.http);
}

static enum MHD_Result finish(connection *client) {
    request *call = &client->call;
    if (client->phase == PHASE_REFUSED || call->abandoned)
        return MHD_NO;
    if (client->phase == PHASE_BODY && !call->fault.status && call->method != METHOD_OPTIONS) {
        if (call->received > 0)
            timing_enter(&call->times, WF_STAGE_READ, clock_now());
        if (!answer_in_loop(call, client->spare_job) && hand_to_worker(client))
            return MHD_YES;
    }
    body_end(&call->body);
    enter(client, PHASE_SENDING);
    return reply_queue(call);
}

enum MHD_Result connection_on_request(void *unused, struct MHD_Connection *http, const char *path,
                                      const char *method, const char *version, const char *data,
                                      size_t *size, void **state) {
    (void)unused, (void)http;
    connection *client = *state;
    if (client->phase == PHASE_HEADERS) {
        take_head(client, method, path, version);
    } else if (*size > 0) {
        take_body(client, (wf_bytes){data, *size});
        *size = 0;
    } else {
        return finish(client);
    }
    return MHD_YES;
}

void connection_release(connection *client) {
    body_end(&client->call.body);
    wf_job_destroy_into(client->spare_job, client->call.result.job);
    client->call.result.job = nullptr;
    answer_discard(&client->call.result);
    headers_release(&client->call.headers);
}

void connection_on_request_end(void *unused, struct MHD_Connection *http, void **state,
                               enum MHD_RequestTerminationCode reason) {
    (void)unused, (void)http, (void)reason;
    connection *client = *state;
    if (!client) /* the library refused the request line itself */
        return;
    request *call = &client->call;
    connection_release(client);
    if (client->phase == PHASE_BODY || client->phase == PHASE_WORKED) {
        call->fault.status = 0;
        problem_set(&call->fault, STATUS_CLIENT_GONE, "the connection closed before the answer");
        reply_to_nobody(call);
    }
    enter(client, PHASE_IDLE);
}

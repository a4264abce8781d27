#include "server/http/watch.h"

#include <linux/tcp.h>
#include <math.h>
#include <netinet/in.h>
#include <poll.h>

/* Seconds. The first three are cut to the timeout setting if that is shorter. */
static const double HEADERS_LIMIT = 10;
static const double BODY_HEAD_START = 5; /* short, since a declared body holds its memory */
static const double REFUSED_SILENCE = 5;
static const double REFUSED_LIMIT = 30;
/* Longer than balancers keep their idle connections, so that they close first. */
static const double IDLE_LIMIT = 75;

static const double SLOWEST_RATE = 32 << 10; /* bytes a second */
/* A large transfer must be faster still, so as to end within this many times the timeout. */
static const double TIMEOUTS_PER_TRANSFER = 10;

static void drop(const connection *client) {
    shutdown(client->socket, SHUT_RDWR);
}

static void note_position(phase_notes *seen, uint64_t position, double now) {
    if (position != seen->position) {
        seen->position = position;
        seen->last_moved = now;
        seen->end_checked = false;
    }
}

/* After a head start, a transfer must keep up a least rate, and never stand still for long. */
static bool is_too_slow(const phase_notes *seen, size_t length, double head_start, double timeout,
                        double now) {
    double rate = fmax(SLOWEST_RATE, (double)length / (TIMEOUTS_PER_TRANSFER * timeout));
    double earned = (double)(seen->position - seen->first_position) / rate;
    return now > seen->since + head_start + earned || now > seen->last_moved + timeout;
}

/* The library's epoll is edge-triggered, and misses an end of stream that came with the last data.
 * One look after the data has stopped is enough, as a later end is an edge of its own. */
static bool ended_unnoticed(connection *client, double now) {
    if (client->seen.end_checked || now == client->seen.last_moved)
        return false;
    client->seen.end_checked = true;
    char byte;
    return recv(client->socket, &byte, 1, MSG_PEEK | MSG_DONTWAIT) == 0;
}

static void watch_waiting(connection *client, double limit, double now) {
    if (now > client->seen.since + limit || ended_unnoticed(client, now))
        drop(client);
}

static void watch_body(connection *client, const server_settings *settings, double now) {
    request *call = &client->call;
    note_position(&client->seen, call->received, now);
    if (ended_unnoticed(client, now)) {
        drop(client);
    } else if (is_too_slow(&client->seen, call->length, fmin(BODY_HEAD_START, settings->timeout),
                           settings->timeout, now)) {
        problem_set(&call->fault, 408, "the body is arriving too slowly: %zu bytes in %.1f seconds",
                    call->received, now - client->seen.since);
        connection_refuse(client);
    }
}

static void watch_refused(connection *client, double timeout, double now) {
    note_position(&client->seen, client->call.received, now);
    bool trickles =
        is_too_slow(&client->seen, 0, fmin(REFUSED_SILENCE, timeout), REFUSED_SILENCE, now);
    watch_waiting(client, trickles ? 0 : REFUSED_LIMIT, now);
}

/* The library does not say how much it has sent, but the kernel knows what was acknowledged. */
static void watch_sending(connection *client, double timeout, double now) {
    struct tcp_info info = {};
    getsockopt(client->socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    if (now == client->seen.since)
        client->seen.first_position = info.tcpi_bytes_acked;
    note_position(&client->seen, info.tcpi_bytes_acked, now);
    if (is_too_slow(&client->seen, client->call.result.body.size, timeout, timeout, now))
        drop(client);
}

/* A client that has only closed its sending side looks the same as one that has gone. As in nginx,
 * both count as having left. */
static bool has_left(const connection *client) {
    return poll(&(struct pollfd){client->socket, POLLRDHUP, 0}, 1, 0) > 0;
}

static void watch_job(connection *client, const service *server, double now) {
    request *call = &client->call;
    if (server->state == ABORTING || has_left(client))
        call->abandoned = true;
    bool overdue = now > client->seen.since + server->settings.timeout;
    if ((call->abandoned || overdue) && workers_withdraw(server->workers, &client->work)) {
        problem_set(&call->fault, 503, "no worker came free within %g seconds (timeout)",
                    server->settings.timeout);
        connection_resume(client);
    }
}

void watch_connection(connection *client, const service *server, double now) {
    double timeout = server->settings.timeout;
    if (client->seen.since == 0)
        client->seen.since = client->seen.last_moved = now;
    bool unwanted = server->state >= (client->phase < PHASE_HEADERS ? CLOSING : ABORTING);
    if (client->phase == PHASE_WORKING)
        watch_job(client, server, now);
    else if (unwanted)
        drop(client);
    else if (client->phase == PHASE_IDLE)
        watch_waiting(client, IDLE_LIMIT, now);
    else if (client->phase == PHASE_NEW || client->phase == PHASE_HEADERS)
        watch_waiting(client, fmin(HEADERS_LIMIT, timeout), now);
    else if (client->phase == PHASE_REFUSED)
        watch_refused(client, timeout, now);
    else if (client->phase == PHASE_BODY)
        watch_body(client, &server->settings, now);
    else if (client->phase == PHASE_SENDING)
        watch_sending(client, timeout, now);
}

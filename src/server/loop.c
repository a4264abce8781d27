#include "server/loop.h"

#include "server/clock.h"
#include "server/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <netinet/in.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { BATCH = 2048 }; /* of messages or newcomers, in one turn */

typedef struct {
    connection *client; /* NULL tells the loop to end */
} message;

void loop_post(event_loop *loop, connection *client) {
    while (write(loop->mailbox[1], &(message){client}, sizeof(message)) < 0 && errno == EINTR)
        ;
}

bool loop_adopt(event_loop *loop, int socket) {
    connection *client = malloc(sizeof *client);
    if (!client || !budget_admit_connection(&loop->server->memory)) {
        free(client);
        return false;
    }
    *client = (connection){.loop = loop, .socket = socket};
    loop->connection_count++;
    loop_post(loop, client);
    return true;
}

static void forget(event_loop *loop, connection_list *list, connection *client) {
    TAILQ_REMOVE(list, client, link);
    connection_release(client); /* the library reports no end for a head that fills its buffer */
    if (client->lane == LANE_WIDE)
        budget_end_wide_lane(&loop->server->memory);
    free(client);
    budget_end_connection(&loop->server->memory);
    loop->connection_count--;
}

static connection *find_joining(event_loop *loop, struct MHD_Connection *http) {
    int socket = MHD_get_connection_info(http, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    connection *client = TAILQ_FIRST(&loop->joining);
    while (client->socket != socket)
        client = TAILQ_NEXT(client, link);
    return client;
}

static void on_connection(void *user, struct MHD_Connection *http, void **context,
                          enum MHD_ConnectionNotificationCode event) {
    event_loop *loop = user;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        connection *client = *context = find_joining(loop, http);
        TAILQ_REMOVE(&loop->joining, client, link);
        TAILQ_INSERT_TAIL(&loop->connections, client, link);
    } else {
        forget(loop, &loop->connections, *context);
    }
}

/* The library reports the connection at once, or since version 1.0 in its next run. */
static void join_lane(event_loop *loop, connection *client) {
    if (lane_for(client->socket) == LANE_WIDE && budget_admit_wide_lane(&loop->server->memory)) {
        client->lane = LANE_WIDE;
        lane_open_window(client->socket);
    }
    TAILQ_REMOVE(&loop->connections, client, link);
    TAILQ_INSERT_TAIL(&loop->joining, client, link);
    loop->must_run[client->lane] = true;
    struct sockaddr_in nobody = {.sin_family = AF_INET}; /* it wants an address, to no purpose */
    MHD_add_connection(loop->daemons[client->lane], client->socket, (struct sockaddr *)&nobody,
                       sizeof nobody);
}

/* Those that it has not reported by then, it had no memory for. It has closed their sockets. */
static void forget_unreported(event_loop *loop) {
    for (connection *client = TAILQ_FIRST(&loop->joining), *next; client; client = next) {
        next = TAILQ_NEXT(client, link);
        forget(loop, &loop->joining, client);
    }
}

static void await_first_bytes(event_loop *loop, connection *client) {
    TAILQ_INSERT_TAIL(&loop->connections, client, link);
    struct epoll_event event = {.events = EPOLLIN, .data.ptr = client};
    if (epoll_ctl(loop->newcomers, EPOLL_CTL_ADD, client->socket, &event) != 0)
        join_lane(loop, client);
}

static void sort_newcomers(event_loop *loop) {
    struct epoll_event events[BATCH];
    int count = epoll_wait(loop->newcomers, events, BATCH, 0);
    for (int i = 0; i < count; i++) {
        connection *client = events[i].data.ptr;
        epoll_ctl(loop->newcomers, EPOLL_CTL_DEL, client->socket, NULL);
        join_lane(loop, client);
    }
}

/* False once the loop is told to end. */
static bool read_mail(event_loop *loop) {
    message messages[BATCH];
    ssize_t size = read(loop->mailbox[0], messages, sizeof messages);
    for (ssize_t i = 0; i < size / (ssize_t)sizeof *messages; i++) {
        connection *client = messages[i].client;
        if (!client)
            return false;
        if (client->phase == PHASE_NEW)
            await_first_bytes(loop, client);
        else
            connection_resume(client);
    }
    return true;
}

static void watch_all(event_loop *loop, double now) {
    bool busy = false;
    connection *client;
    TAILQ_FOREACH(client, &loop->connections, link) {
        watch_connection(client, loop->server, now);
        busy |= client->phase >= PHASE_HEADERS;
    }
    loop->busy = busy;
}

/* With its timeouts off, the library's next deadline is either now or never. */
static bool has_work_left(event_loop *loop, lane which) {
    MHD_UNSIGNED_LONG_LONG due;
    return loop->must_run[which] || MHD_get_timeout(loop->daemons[which], &due) == MHD_YES;
}

/* The library's own epoll thread stalls whenever a multiple of 128 events is ready, because it then
 * waits for more. MHD_run never waits, so the waiting is done here. False once the loop must end.
 */
static bool take_turn(event_loop *loop, int milliseconds) {
    enum { MAILBOX = LANE_COUNT, NEWCOMERS, SOURCE_COUNT };
    struct pollfd sources[SOURCE_COUNT] = {
        [MAILBOX] = {loop->mailbox[0], POLLIN, 0}, [NEWCOMERS] = {loop->newcomers, POLLIN, 0}};
    for (lane i = 0; i < LANE_COUNT; i++) {
        int epoll = MHD_get_daemon_info(loop->daemons[i], MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
        sources[i] = (struct pollfd){epoll, POLLIN, 0};
        if (has_work_left(loop, i))
            milliseconds = 0;
    }
    poll(sources, SOURCE_COUNT, milliseconds);
    if (sources[MAILBOX].revents && !read_mail(loop))
        return false;
    if (sources[NEWCOMERS].revents)
        sort_newcomers(loop);
    for (lane i = 0; i < LANE_COUNT; i++) {
        if (sources[i].revents || has_work_left(loop, i)) {
            loop->must_run[i] = false;
            MHD_run(loop->daemons[i]);
        }
    }
    forget_unreported(loop);
    return true;
}

static void *run(void *argument) {
    event_loop *loop = argument;
    pthread_setname_np(pthread_self(), "loop");
    for (double next_watch = 0;;) {
        double now = clock_now();
        bool idle = TAILQ_EMPTY(&loop->connections);
        if (now >= next_watch || idle) { /* `busy` must be right before a sleep without end */
            watch_all(loop, now);
            next_watch = now + WATCH_INTERVAL;
        }
        if (!take_turn(loop, idle ? -1 : (int)ceil((next_watch - now) * 1000)))
            return NULL;
    }
}

static struct MHD_Daemon *start_daemon(event_loop *loop, int buffer_bytes) {
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_CONNECTION_LIMIT, INT_MAX, NULL}, /* the budget is the limit, not its 1,020 */
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, buffer_bytes, NULL},
        {MHD_OPTION_NOTIFY_CONNECTION, (intptr_t)on_connection, loop},
        {MHD_OPTION_URI_LOG_CALLBACK, (intptr_t)connection_on_request_line, NULL},
        {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)connection_on_request_end, NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    return MHD_start_daemon(MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME, 0,
                            NULL, NULL, connection_on_request, NULL, MHD_OPTION_ARRAY, options,
                            MHD_OPTION_END);
}

static void release(event_loop *loop) {
    for (lane i = 0; i < LANE_COUNT; i++)
        if (loop->daemons[i])
            MHD_stop_daemon(loop->daemons[i]);
    close(loop->newcomers);
    close(loop->mailbox[0]);
    close(loop->mailbox[1]);
}

bool loop_start(event_loop *loop, service *server, request_tally *tally) {
    *loop = (event_loop){.server = server, .tally = tally};
    TAILQ_INIT(&loop->connections);
    TAILQ_INIT(&loop->joining);
    if (pipe2(loop->mailbox, O_CLOEXEC) != 0)
        return false;
    loop->newcomers = epoll_create1(EPOLL_CLOEXEC);
    loop->daemons[LANE_NARROW] = start_daemon(loop, NARROW_LANE_BUFFER);
    loop->daemons[LANE_WIDE] = start_daemon(loop, WIDE_LANE_BUFFER);
    if (loop->newcomers >= 0 && loop->daemons[LANE_NARROW] && loop->daemons[LANE_WIDE] &&
        pthread_create(&loop->thread, NULL, run, loop) == 0)
        return true;
    release(loop);
    return false;
}

void loop_stop(event_loop *loop) {
    loop_post(loop, NULL);
    pthread_join(loop->thread, NULL);
    release(loop);
}

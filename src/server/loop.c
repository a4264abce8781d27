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
#include <unistd.h>

typedef struct {
    connection *client; /* NULL tells the loop to end */
} message;

void loop_post(event_loop *loop, connection *client) {
    while (write(loop->mailbox[1], &(message){client}, sizeof(message)) < 0 && errno == EINTR)
        ;
    loop->has_mail = true;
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

static void forget(event_loop *loop, connection *client) {
    free(client);
    budget_end_connection(&loop->server->memory);
    loop->connection_count--;
}

static void on_connection(void *user, struct MHD_Connection *http, void **context,
                          enum MHD_ConnectionNotificationCode event) {
    (void)http;
    event_loop *loop = user;
    connection *client = *context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *context = loop->arriving;
        LIST_INSERT_HEAD(&loop->connections, loop->arriving, link);
        loop->arriving = NULL;
    } else {
        LIST_REMOVE(client, link);
        forget(loop, client);
    }
}

static void add_connection(event_loop *loop, connection *client) {
    struct sockaddr_in nobody = {.sin_family = AF_INET}; /* it wants an address, to no purpose */
    loop->arriving = client;
    MHD_add_connection(loop->daemon, client->socket, (struct sockaddr *)&nobody, sizeof nobody);
    if (loop->arriving) /* the library was out of memory, and has closed the socket */
        forget(loop, loop->arriving);
}

/* False once the loop is told to end. */
static bool read_mail(event_loop *loop) {
    message messages[256];
    loop->has_mail = false;
    ssize_t size = read(loop->mailbox[0], messages, sizeof messages);
    if (size == sizeof messages)
        loop->has_mail = true;
    for (ssize_t i = 0; i < size / (ssize_t)sizeof *messages; i++) {
        connection *client = messages[i].client;
        if (!client)
            return false;
        if (client->phase == PHASE_NEW)
            add_connection(loop, client);
        else
            connection_resume(client);
    }
    return true;
}

static void watch_all(event_loop *loop, double now) {
    bool busy = false;
    connection *client;
    LIST_FOREACH(client, &loop->connections, link) {
        watch_connection(client, loop->server, now);
        busy |= client->phase >= PHASE_HEADERS;
    }
    loop->busy = busy;
}

/* Sleeps unless the library has work left over. Returns whether there is mail. */
static bool wait_for_events(event_loop *loop, int epoll, double seconds) {
    MHD_UNSIGNED_LONG_LONG due; /* with its timeouts off, it is either now or never */
    if (MHD_get_timeout(loop->daemon, &due) == MHD_YES)
        return loop->has_mail;
    struct pollfd sources[] = {{loop->mailbox[0], POLLIN, 0}, {epoll, POLLIN, 0}};
    poll(sources, 2, LIST_EMPTY(&loop->connections) ? -1 : (int)ceil(seconds * 1000));
    return sources[0].revents != 0;
}

/* The library's own epoll thread stalls whenever a multiple of 128 events is ready, because it then
 * waits for more. MHD_run never waits, so the waiting is done here. */
static void *run(void *argument) {
    event_loop *loop = argument;
    pthread_setname_np(pthread_self(), "loop");
    int epoll = MHD_get_daemon_info(loop->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    for (double next_watch = 0;;) {
        double now = clock_now();
        if (now >= next_watch) {
            watch_all(loop, now);
            next_watch = now + WATCH_INTERVAL;
        }
        if (wait_for_events(loop, epoll, next_watch - now) && !read_mail(loop))
            return NULL;
        MHD_run(loop->daemon);
    }
}

static void release(event_loop *loop) {
    if (loop->daemon)
        MHD_stop_daemon(loop->daemon);
    close(loop->mailbox[0]);
    close(loop->mailbox[1]);
}

bool loop_start(event_loop *loop, service *server, request_tally *tally) {
    *loop = (event_loop){.server = server, .tally = tally};
    if (pipe2(loop->mailbox, O_CLOEXEC) != 0)
        return false;
    fcntl(loop->mailbox[0], F_SETFL, O_NONBLOCK);
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_CONNECTION_LIMIT, INT_MAX, NULL}, /* the budget is the limit, not its 1,020 */
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_BUFFER_BYTES, NULL},
        {MHD_OPTION_NOTIFY_CONNECTION, (intptr_t)on_connection, loop},
        {MHD_OPTION_URI_LOG_CALLBACK, (intptr_t)connection_on_request_line, NULL},
        {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)connection_on_request_end, NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    loop->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
        connection_on_request, NULL, MHD_OPTION_ARRAY, options, MHD_OPTION_END);
    if (loop->daemon && pthread_create(&loop->thread, NULL, run, loop) == 0)
        return true;
    release(loop);
    return false;
}

void loop_stop(event_loop *loop) {
    loop_post(loop, NULL);
    pthread_join(loop->thread, NULL);
    release(loop);
}

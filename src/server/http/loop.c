#include "server/http/loop.h"

#include "server/http/watch.h"
#include "server/operations/clock.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <netinet/in.h>
#include <poll.h>
#include <semaphore.h>
#include <stdlib.h>

bool loop_adopt(event_loop *loop, int socket) {
    connection *client = malloc(sizeof *client);
    if (!client || !budget_admit_connection(&loop->server->memory)) {
        free(client);
        return false;
    }
    *client = (connection){.server = loop->server,
                           .counters = loop->counters,
                           .inbox = &loop->inbox,
                           .spare_job = &loop->spare_job,
                           .socket = socket,
                           .last_used = clock_now()};
    loop->connection_count++;
    mailbox_post(&loop->inbox, MAIL_NEW_CONNECTION, client);
    return true;
}

void loop_make_room(event_loop *loop) {
    sem_t done;
    sem_init(&done, 0, 0);
    mailbox_post(&loop->inbox, MAIL_MAKE_ROOM, &done);
    while (sem_wait(&done) != 0 && errno == EINTR)
        ;
    sem_destroy(&done);
}

static void forget(event_loop *loop, connection_list *list, connection *client) {
    TAILQ_REMOVE(list, client, link);
    connection_release(client); /* the library reports no end for a head that fills its buffer */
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
static void join(event_loop *loop, connection *client) {
    TAILQ_INSERT_TAIL(&loop->joining, client, link);
    struct sockaddr_in nobody = {.sin_family = AF_INET}; /* it wants an address, which is unused */
    MHD_add_connection(loop->daemon, client->socket, (struct sockaddr *)&nobody, sizeof nobody);
}

/* The library has closed, for want of memory, any connection that a run left unreported. */
static void forget_unreported(event_loop *loop) {
    for (connection *client = TAILQ_FIRST(&loop->joining), *next; client; client = next) {
        next = TAILQ_NEXT(client, link);
        forget(loop, &loop->joining, client);
    }
}

static void close_longest_idle(event_loop *loop) {
    MHD_run(loop->daemon); /* a connection whose request has arrived is not idle */
    connection *client, *longest = nullptr;
    TAILQ_FOREACH(client, &loop->connections, link)
    if (client->phase <= PHASE_HEADERS && (!longest || client->last_used < longest->last_used))
        longest = client;
    if (longest)
        connection_evict(longest);
    MHD_run(loop->daemon);
}

/* False once the loop is told to end. */
static bool read_mail(event_loop *loop) {
    mail batch[1024];
    size_t count = mailbox_take(&loop->inbox, batch, WF_COUNT_OF(batch));
    for (const mail *each = batch; each < batch + count; each++) {
        switch (each->kind) {
        case MAIL_NEW_CONNECTION:
            join(loop, each->subject);
            break;
        case MAIL_JOB_DONE:
            connection_resume(each->subject);
            break;
        case MAIL_MAKE_ROOM:
            close_longest_idle(loop);
            sem_post(each->subject);
            break;
        case MAIL_STOP:
            return false;
        }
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

/* Runs the daemon until it needs its sockets again. A large body takes a run for each read, so
 * several runs go between two looks at the mail. */
static bool run_daemon(event_loop *loop) {
    enum { MOST_RUNS = 8 };
    MHD_UNSIGNED_LONG_LONG due; /* with its timeouts off, its next deadline is now or never */
    bool work_left = true;
    for (int i = 0; work_left && i < MOST_RUNS; i++) {
        MHD_run(loop->daemon);
        work_left = MHD_get_timeout(loop->daemon, &due) == MHD_YES;
    }
    forget_unreported(loop);
    return work_left;
}

/* The library's own epoll thread stalls whenever a multiple of 128 events is ready, because it then
 * waits for more. MHD_run never waits, so the waiting is done here. */
static void *run(void *argument) {
    event_loop *loop = argument;
    pthread_setname_np(pthread_self(), "loop");
    int sockets = MHD_get_daemon_info(loop->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    struct pollfd sources[] = {{loop->inbox.read_end, POLLIN, 0}, {sockets, POLLIN, 0}};
    for (double next_watch = 0;;) {
        double now = clock_now();
        if (now >= next_watch) {
            watch_all(loop, now);
            next_watch = now + WATCH_INTERVAL;
        }
        int milliseconds = run_daemon(loop) ? 0 : (int)ceil((next_watch - now) * 1000);
        if (TAILQ_EMPTY(&loop->connections)) {
            loop->busy = false;
            milliseconds = -1;
        }
        if (poll(sources, 2, milliseconds) > 0 && sources[0].revents && !read_mail(loop))
            return nullptr;
    }
}

static struct MHD_Daemon *start_daemon(event_loop *loop) {
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_CONNECTION_LIMIT, INT_MAX,
         nullptr}, /* the budget is the limit, not its 1,020 */
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_BUFFER, nullptr},
        {MHD_OPTION_NOTIFY_CONNECTION, (intptr_t)on_connection, loop},
        {MHD_OPTION_URI_LOG_CALLBACK, (intptr_t)connection_on_request_line, nullptr},
        {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)connection_on_request_end, nullptr},
        {MHD_OPTION_END, 0, nullptr},
    };
    return MHD_start_daemon(MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME, 0,
                            nullptr, nullptr, connection_on_request, nullptr, MHD_OPTION_ARRAY,
                            options, MHD_OPTION_END);
}

static void release(event_loop *loop) {
    if (loop->daemon)
        MHD_stop_daemon(loop->daemon);
    mailbox_close(&loop->inbox);
    free(loop->spare_job);
}

bool loop_start(event_loop *loop, service *server, request_counters *counters) {
    *loop = (event_loop){.server = server, .counters = counters};
    TAILQ_INIT(&loop->connections);
    TAILQ_INIT(&loop->joining);
    if (!mailbox_open(&loop->inbox))
        return false;
    loop->daemon = start_daemon(loop);
    if (loop->daemon && pthread_create(&loop->thread, nullptr, run, loop) == 0)
        return true;
    release(loop);
    return false;
}

void loop_stop(event_loop *loop) {
    mailbox_post(&loop->inbox, MAIL_STOP, nullptr);
    pthread_join(loop->thread, nullptr);
    release(loop);
}

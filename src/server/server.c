#include "server/server.h"

#include "server/http/loop.h"
#include "server/http/reply.h"
#include "server/operations/address.h"
#include "server/operations/clock.h"
#include "server/operations/log.h"
#include "server/operations/system.h"
#include "server/routes/openapi.h"

#include <dirent.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <unistd.h>

/* Seconds. */
static const double IDLE_BEFORE_TRIM = 1.5, LONGEST_WITHOUT_TRIM = 15;
/* A request may already be on its way over an idle connection when the listener closes. */
static const double LAST_CALL = 0.5;

typedef struct {
    service shared;
    event_loop *loops;
    size_t loop_count; /* of those that have started */
    size_t max_connections, evictions;
    int listener, signals;
    double stop_accepting_at; /* while draining */
    double last_trim, last_activity;
    size_t activity; /* changes whenever memory may have come free */
} server;

/* ---- Accepting ---- */

static event_loop *least_loaded(server *self) {
    event_loop *best = self->loops;
    for (event_loop *loop = best + 1; loop < self->loops + self->loop_count; loop++)
        if (loop->connection_count < best->connection_count)
            best = loop;
    return best;
}

/* The last counters are this thread's. */
static void turn_away(server *self, int socket) {
    request call = {.server = &self->shared, .counters = &self->shared.counters[self->loop_count]};
    call.times.started = call.times.step_started = clock_now();
    problem_set_no_connections(&call.fault);
    reply_refuse(&call, socket);
    free(call.result.own_text);
    recv(socket, nullptr, CONNECTION_BUFFER, MSG_TRUNC); /* unread data would cause a reset */
    close(socket);
}

static bool try_to_adopt(server *self, int socket) {
    return self->shared.memory.connections < self->max_connections &&
           loop_adopt(least_loaded(self), socket);
}

/* As in nginx, an idle connection gives up its place to a new one. The loops take turns. */
static bool adopt(server *self, int socket) {
    for (size_t asked = 0; !try_to_adopt(self, socket); asked++) {
        if (asked == self->loop_count)
            return false;
        loop_make_room(&self->loops[self->evictions++ % self->loop_count]);
    }
    return true;
}

static void accept_waiting(server *self) {
    enum { MOST_AT_ONCE = 1 << 14, PAUSE_MICROSECONDS = 10000 };
    for (int i = 0; i < MOST_AT_ONCE; i++) {
        int socket = accept4(self->listener, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (socket < 0) {
            if (errno != EAGAIN && errno != ECONNABORTED)
                usleep(PAUSE_MICROSECONDS); /* the system is short of something; do not spin */
            return;
        }
        if (!adopt(self, socket))
            turn_away(self, socket);
    }
}

/* ---- Housekeeping ---- */

/* Freed memory is kept for the next job, until a burst is over or for a bounded time. */
static void trim_when_due(server *self, double now) {
    worker_statistics jobs = workers_statistics(self->shared.workers);
    size_t activity = jobs.finished + budget_used(&self->shared.memory) / (1 << 20);
    if (jobs.running > 0 || activity != self->activity)
        self->last_activity = now;
    self->activity = activity;
    bool burst_over =
        self->last_activity > self->last_trim && now > self->last_activity + IDLE_BEFORE_TRIM;
    if (burst_over || now > self->last_trim + LONGEST_WITHOUT_TRIM) {
        budget_trim(&self->shared.memory);
        self->last_trim = now;
    }
}

static void take_signal(server *self, double now) {
    struct signalfd_siginfo received;
    if (read(self->signals, &received, sizeof received) < 0)
        return;
    if (self->shared.state == SERVING) {
        self->shared.state = DRAINING;
        self->stop_accepting_at = now + self->shared.settings.drain_delay;
        log_event("draining");
    } else if (received.ssi_signo == SIGINT) { /* a user who will not wait */
        self->shared.state = ABORTING;
        self->stop_accepting_at = now;
    }
}

static bool any_loop_busy(const server *self) {
    for (size_t i = 0; i < self->loop_count; i++)
        if (self->loops[i].busy)
            return true;
    return false;
}

/* Returns whether it is over. */
static bool drain(server *self, double now) {
    if (now < self->stop_accepting_at)
        return false;
    if (self->listener >= 0) {
        accept_waiting(self); /* closing the listener would reset these */
        close(self->listener);
        self->listener = -1;
    }
    if (self->shared.state == DRAINING && now > self->stop_accepting_at + LAST_CALL &&
        !any_loop_busy(self))
        self->shared.state = CLOSING;
    return self->shared.memory.connections == 0;
}

static void serve(server *self) {
    enum { SERVING_TICK_MS = 500, DRAINING_TICK_MS = 5 };
    self->last_trim = clock_now();
    for (;;) {
        struct pollfd sources[] = {{self->listener, POLLIN, 0}, {self->signals, POLLIN, 0}};
        poll(sources, 2, self->shared.state == SERVING ? SERVING_TICK_MS : DRAINING_TICK_MS);
        double now = clock_now();
        if (sources[0].revents)
            accept_waiting(self);
        if (sources[1].revents)
            take_signal(self, now);
        if (self->shared.state != SERVING && drain(self, now))
            return;
        cache_expire_uploads(self->shared.memory.models, now);
        trim_when_due(self, now);
    }
}

/* ---- Starting and stopping ---- */

/* Called before any thread starts, so that all inherit the mask. */
static int open_signals() {
    sigset_t handled;
    sigemptyset(&handled);
    sigaddset(&handled, SIGTERM);
    sigaddset(&handled, SIGINT);
    pthread_sigmask(SIG_BLOCK, &handled, nullptr);
    signal(SIGPIPE, SIG_IGN);
    return signalfd(-1, &handled, SFD_CLOEXEC);
}

static bool start(server *self) {
    service *shared = &self->shared;
    const server_settings *settings = &shared->settings;
    size_t threads = settings->threads;
    /* Some descriptors stay free for the loops, for models, and for turning a client away. */
    size_t descriptors = system_raise_descriptor_limit(), kept_free = 16 + 24 * threads;
    self->max_connections = descriptors > kept_free ? descriptors - kept_free : 1;
    self->signals = open_signals();
    self->loops = calloc(threads, sizeof *self->loops);
    shared->counters = calloc(threads + 1, sizeof *shared->counters);
    shared->openapi = openapi_document();
    shared->workers = workers_start(threads, settings->max_queue);
    if (!budget_init(&shared->memory, settings) || self->signals < 0 || !self->loops ||
        !shared->counters || !shared->openapi || !shared->workers)
        return false;
    while (self->loop_count < threads &&
           loop_start(&self->loops[self->loop_count], shared, &shared->counters[self->loop_count]))
        self->loop_count++;
    return self->loop_count == threads;
}

static void stop(server *self) {
    workers_stop(self->shared.workers);
    for (size_t i = 0; i < self->loop_count; i++)
        loop_stop(&self->loops[i]);
    budget_finish(&self->shared.memory);
    free(self->shared.openapi);
    free(self->shared.counters);
    free(self->loops);
}

static bool check_models_folder(const char *path) {
    DIR *folder = opendir(path);
    if (folder)
        closedir(folder);
    else
        fprintf(stderr, "wireframe: cannot open the models folder '%s': %s\n", path,
                strerror(errno));
    return folder != nullptr;
}

bool server_run(const server_settings *settings) {
    if (settings->models && !check_models_folder(settings->models))
        return false;
    server_url url;
    server self = {.shared.settings = *settings, .listener = address_listen(settings, &url)};
    if (self.listener < 0)
        return false;
    bool started = start(&self);
    if (started) {
        log_listening(settings, url.text);
        serve(&self);
        log_event("stopped");
    } else {
        fprintf(stderr, "wireframe: there is not the memory or the descriptors for %zu threads\n",
                settings->threads);
    }
    stop(&self);
    return started;
}

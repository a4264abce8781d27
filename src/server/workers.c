#include "server/workers.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { NICENESS = 10 }; /* above the event loops' */

struct workers {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    TAILQ_HEAD(, task) queue;
    worker_statistics statistics;
    size_t max_queue, count, busy_cores;
    bool exclusive; /* the running task wants to be alone */
    bool stopping;
    pthread_t threads[];
};

static void dequeue(workers *crew, task *work) {
    TAILQ_REMOVE(&crew->queue, work, link);
    work->queued = false;
    crew->statistics.queued--;
}

/* One that must run alone has waited once already, so it goes first. */
static void enqueue(workers *crew, task *work) {
    if (work->alone)
        TAILQ_INSERT_HEAD(&crew->queue, work, link);
    else
        TAILQ_INSERT_TAIL(&crew->queue, work, link);
    work->queued = true;
    crew->statistics.queued++;
}

static task *next_task(workers *crew) {
    task *work = TAILQ_FIRST(&crew->queue);
    return work && !crew->exclusive && (!work->alone || !crew->statistics.running) ? work : NULL;
}

/* The cores that are idle, shared with the tasks that are about to start. */
static size_t cores_for(const workers *crew, const task *work) {
    size_t idle = crew->count > crew->busy_cores ? crew->count - crew->busy_cores : 0;
    size_t share = work->alone ? idle : idle / (crew->statistics.queued + 1);
    return share ? share : 1;
}

/* The lock is held before and after, and let go in between. Returns whether the task is done. */
static bool run_task(workers *crew, task *work) {
    dequeue(crew, work);
    size_t cores = cores_for(crew, work);
    crew->busy_cores += cores;
    crew->statistics.running++;
    crew->exclusive = work->alone;
    pthread_mutex_unlock(&crew->lock);
    bool done = work->run(work, (unsigned)cores);
    pthread_mutex_lock(&crew->lock);
    crew->busy_cores -= cores;
    crew->statistics.running--;
    crew->statistics.finished += done;
    if (crew->exclusive)
        pthread_cond_broadcast(&crew->changed);
    crew->exclusive = false;
    if (!done) {
        work->alone = true;
        enqueue(crew, work);
    }
    return done;
}

static void *work_until_stopped(void *argument) {
    workers *crew = argument;
    pthread_setname_np(pthread_self(), "worker");
    /* On Linux each thread has its own priority, which the job's helper threads inherit. */
    id_t self = (id_t)gettid();
    setpriority(PRIO_PROCESS, self, getpriority(PRIO_PROCESS, self) + NICENESS);
    pthread_mutex_lock(&crew->lock);
    while (!crew->stopping) {
        task *work = next_task(crew);
        if (!work) {
            pthread_cond_wait(&crew->changed, &crew->lock);
        } else if (run_task(crew, work)) {
            pthread_mutex_unlock(&crew->lock);
            work->finish(work);
            pthread_mutex_lock(&crew->lock);
        }
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

workers *workers_start(size_t count, size_t max_queue) {
    workers *crew = calloc(1, sizeof *crew + count * sizeof(pthread_t));
    if (!crew)
        return NULL;
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->changed, NULL);
    TAILQ_INIT(&crew->queue);
    crew->max_queue = max_queue;
    while (crew->count < count &&
           pthread_create(&crew->threads[crew->count], NULL, work_until_stopped, crew) == 0)
        crew->count++;
    if (crew->count == count)
        return crew;
    workers_stop(crew);
    return NULL;
}

void workers_stop(workers *crew) {
    if (!crew)
        return;
    pthread_mutex_lock(&crew->lock);
    crew->stopping = true;
    pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->lock);
    for (size_t i = 0; i < crew->count; i++)
        pthread_join(crew->threads[i], NULL);
    pthread_cond_destroy(&crew->changed);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
}

/* A task that an idle worker is about to take does not count as waiting. */
static bool has_room(const workers *crew) {
    return crew->statistics.queued + crew->statistics.running < crew->max_queue + crew->count;
}

bool workers_have_room(workers *crew) {
    pthread_mutex_lock(&crew->lock);
    bool room = has_room(crew);
    pthread_mutex_unlock(&crew->lock);
    return room;
}

bool workers_submit(workers *crew, task *work) {
    pthread_mutex_lock(&crew->lock);
    bool room = has_room(crew);
    if (room)
        enqueue(crew, work);
    pthread_mutex_unlock(&crew->lock);
    if (room)
        pthread_cond_signal(&crew->changed);
    return room;
}

bool workers_withdraw(workers *crew, task *work) {
    pthread_mutex_lock(&crew->lock);
    bool queued = work->queued;
    if (queued) {
        dequeue(crew, work);
        pthread_cond_broadcast(&crew->changed); /* it may have held up those behind it */
    }
    pthread_mutex_unlock(&crew->lock);
    return queued;
}

worker_statistics workers_statistics(workers *crew) {
    pthread_mutex_lock(&crew->lock);
    worker_statistics statistics = crew->statistics;
    pthread_mutex_unlock(&crew->lock);
    return statistics;
}

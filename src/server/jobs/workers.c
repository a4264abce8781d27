#include "server/jobs/workers.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { NICENESS = 10 }; /* above the event loops' */

struct worker_pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    TAILQ_HEAD(, task) queue;
    worker_statistics statistics;
    size_t max_queue, count, busy_cores;
    bool exclusive; /* the running task wants to be alone */
    bool stopping;
    pthread_t threads[];
};

static void dequeue(worker_pool *workers, task *work) {
    TAILQ_REMOVE(&workers->queue, work, link);
    work->queued = false;
    workers->statistics.queued--;
}

/* One that must run alone has waited once already, so it goes first. */
static void enqueue(worker_pool *workers, task *work) {
    if (work->alone)
        TAILQ_INSERT_HEAD(&workers->queue, work, link);
    else
        TAILQ_INSERT_TAIL(&workers->queue, work, link);
    work->queued = true;
    workers->statistics.queued++;
}

static task *next_task(worker_pool *workers) {
    task *work = TAILQ_FIRST(&workers->queue);
    return work && !workers->exclusive && (!work->alone || !workers->statistics.running) ? work
                                                                                         : nullptr;
}

/* The cores that are idle, shared with the tasks that are about to start. */
static size_t cores_for(const worker_pool *workers, const task *work) {
    size_t idle = workers->count > workers->busy_cores ? workers->count - workers->busy_cores : 0;
    size_t share = work->alone ? idle : idle / (workers->statistics.queued + 1);
    return share ? share : 1;
}

/* The lock is held before and after, and let go in between. Returns whether the task is done. */
static bool run_task(worker_pool *workers, task *work, wf_team **helpers) {
    dequeue(workers, work);
    size_t cores = cores_for(workers, work);
    workers->busy_cores += cores;
    workers->statistics.running++;
    workers->exclusive = work->alone;
    pthread_mutex_unlock(&workers->lock);
    bool done = work->run(work, (unsigned)cores, helpers);
    pthread_mutex_lock(&workers->lock);
    workers->busy_cores -= cores;
    workers->statistics.running--;
    workers->statistics.finished += done;
    if (workers->exclusive)
        pthread_cond_broadcast(&workers->changed);
    workers->exclusive = false;
    if (!done) {
        work->alone = true;
        enqueue(workers, work);
    }
    return done;
}

static void *work_until_stopped(void *argument) {
    worker_pool *workers = argument;
    pthread_setname_np(pthread_self(), "worker");
    /* On Linux each thread has its own priority, which the job's helper threads inherit. */
    id_t self = (id_t)gettid();
    setpriority(PRIO_PROCESS, self, getpriority(PRIO_PROCESS, self) + NICENESS);
    wf_team *helpers = nullptr;
    pthread_mutex_lock(&workers->lock);
    while (!workers->stopping) {
        task *work = next_task(workers);
        if (!work) {
            pthread_cond_wait(&workers->changed, &workers->lock);
        } else if (run_task(workers, work, &helpers)) {
            pthread_mutex_unlock(&workers->lock);
            work->finish(work);
            pthread_mutex_lock(&workers->lock);
        }
    }
    pthread_mutex_unlock(&workers->lock);
    wf_team_end(helpers);
    return nullptr;
}

worker_pool *workers_start(size_t count, size_t max_queue) {
    worker_pool *workers = calloc(1, sizeof *workers + count * sizeof(pthread_t));
    if (!workers)
        return nullptr;
    pthread_mutex_init(&workers->lock, nullptr);
    pthread_cond_init(&workers->changed, nullptr);
    TAILQ_INIT(&workers->queue);
    workers->max_queue = max_queue;
    while (workers->count < count && pthread_create(&workers->threads[workers->count], nullptr,
                                                    work_until_stopped, workers) == 0)
        workers->count++;
    if (workers->count == count)
        return workers;
    workers_stop(workers);
    return nullptr;
}

void workers_stop(worker_pool *workers) {
    if (!workers)
        return;
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    pthread_cond_broadcast(&workers->changed);
    pthread_mutex_unlock(&workers->lock);
    for (size_t i = 0; i < workers->count; i++)
        pthread_join(workers->threads[i], nullptr);
    pthread_cond_destroy(&workers->changed);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}

/* A task that an idle worker is about to take does not count as waiting. */
static bool has_room(const worker_pool *workers) {
    return workers->statistics.queued + workers->statistics.running <
           workers->max_queue + workers->count;
}

bool workers_have_room(worker_pool *workers) {
    pthread_mutex_lock(&workers->lock);
    bool room = has_room(workers);
    pthread_mutex_unlock(&workers->lock);
    return room;
}

bool workers_submit(worker_pool *workers, task *work) {
    pthread_mutex_lock(&workers->lock);
    bool room = has_room(workers);
    if (room)
        enqueue(workers, work);
    pthread_mutex_unlock(&workers->lock);
    if (room)
        pthread_cond_signal(&workers->changed);
    return room;
}

bool workers_withdraw(worker_pool *workers, task *work) {
    pthread_mutex_lock(&workers->lock);
    bool queued = work->queued;
    if (queued) {
        dequeue(workers, work);
        pthread_cond_broadcast(&workers->changed); /* it may have held up those behind it */
    }
    pthread_mutex_unlock(&workers->lock);
    return queued;
}

worker_statistics workers_statistics(worker_pool *workers) {
    pthread_mutex_lock(&workers->lock);
    worker_statistics statistics = workers->statistics;
    pthread_mutex_unlock(&workers->lock);
    return statistics;
}

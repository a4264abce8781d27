/* The threads that do large jobs, and the bounded queue before them. Thread-safe. */
#ifndef WF_SERVER_JOBS_WORKERS_H
#define WF_SERVER_JOBS_WORKERS_H

#include "core/internal.h"

#include <stddef.h>
#include <sys/queue.h>

typedef struct task {
    TAILQ_ENTRY(task) link;
    bool queued;
    bool alone; /* no other task runs beside it */
    /* Runs on a worker, which may use `cores` threads, and keeps those that it starts in
     * `helpers` for its next task. Returns false to be run again, alone. */
    bool (*run)(struct task *self, unsigned cores, wf_team **helpers);
    /* Hands the task back; the worker does not touch it afterwards. */
    void (*finish)(struct task *self);
} task;

typedef struct worker_pool worker_pool;

typedef struct {
    size_t queued, running, finished;
} worker_statistics;

/* Null if the threads cannot be started. */
worker_pool *workers_start(size_t count, size_t max_queue);
/* The queue must be empty. */
void workers_stop(worker_pool *workers);

bool workers_have_room(worker_pool *workers);
/* False if the queue is full. */
bool workers_submit(worker_pool *workers, task *work);
/* False if a worker has already taken it. */
bool workers_withdraw(worker_pool *workers, task *work);

worker_statistics workers_statistics(worker_pool *workers);

#endif

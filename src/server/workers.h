/* The threads that do large jobs, and the bounded queue before them. Thread-safe. */
#ifndef WF_SERVER_WORKERS_H
#define WF_SERVER_WORKERS_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/queue.h>

typedef struct task {
    TAILQ_ENTRY(task) link;
    bool queued;
    bool alone; /* no other task runs beside it */
    /* Runs on a worker, which may use `cores` threads. Returns false to be run again, alone. */
    bool (*run)(struct task *self, unsigned cores);
    /* Hands the task back; the worker does not touch it afterwards. */
    void (*finish)(struct task *self);
} task;

typedef struct workers workers;

typedef struct {
    size_t queued, running, finished;
} worker_statistics;

/* NULL if the threads cannot be started. */
workers *workers_start(size_t count, size_t max_queue);
/* The queue must be empty. */
void workers_stop(workers *crew);

bool workers_have_room(workers *crew);
/* False if the queue is full. */
bool workers_submit(workers *crew, task *work);
/* False if a worker has already taken it. */
bool workers_withdraw(workers *crew, task *work);

worker_statistics workers_statistics(workers *crew);

#endif

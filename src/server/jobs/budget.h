/* The process's one memory budget, and who may take from it. Thread-safe.
 *
 * A share is set aside for connections, so that health checks and small requests get through
 * however full the rest is. The rest is the pool: bodies, jobs, answers, cached models, and any
 * connections beyond that share. */
#ifndef WF_SERVER_JOBS_BUDGET_H
#define WF_SERVER_JOBS_BUDGET_H

#include "server/jobs/cache.h"
#include "server/operations/settings.h"

#include <stdatomic.h>

/* libmicrohttpd's memory for a connection. It reads the head into one half, and puts a copy of the
 * cookies and a record of each field in the other, so this holds the longest head that is allowed.
 * It is zeroed after each request, so a larger one would slow small requests. */
enum { CONNECTION_BUFFER = 44 << 10 };

typedef struct {
    wf_pool *pool;
    model_cache *models; /* evicted when anything else needs the memory */
    size_t total_bytes, pool_bytes, set_aside_connections;
    atomic_size_t connections, body_bytes;
} budget;

/* False if memory is short. `budget_finish` is due either way. */
bool budget_init(budget *memory, const server_settings *settings);
void budget_finish(budget *memory);

/* Each of these has its counterpart below. False means "not now". */
bool budget_admit_connection(budget *memory);
/* A body that holds `held` bytes asks for `more`. */
bool budget_admit_body(budget *memory, size_t held, size_t more);

void budget_end_connection(budget *memory);
void budget_end_body(budget *memory, size_t held);

size_t budget_used(budget *memory);
/* Hands what is not in use back to the system. */
void budget_trim(budget *memory);

#endif

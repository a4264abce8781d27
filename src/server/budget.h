/* The process's one memory budget, and who may take from it. Thread-safe.
 *
 * A part is set aside for connections, so that health checks and small requests get through
 * however full the rest is. The rest is the pool: uploads, jobs, answers, cached models, and any
 * connections beyond that part. */
#ifndef WF_SERVER_BUDGET_H
#define WF_SERVER_BUDGET_H

#include "server/lane.h"
#include "server/models.h"

#include <stdatomic.h>

typedef struct {
    wf_pool *pool;
    model_cache *models; /* gives way to everything else */
    size_t pool_bytes, set_aside_connections, set_aside_wide_lanes;
    atomic_size_t connections, wide_lanes, upload_bytes;
} budget;

/* False if memory is short. `budget_finish` is due either way. */
bool budget_init(budget *memory, size_t total, const char *models_folder, size_t max_cache);
void budget_finish(budget *memory);

/* Each of these has its counterpart below. False means "not now". */
bool budget_admit_connection(budget *memory);
bool budget_admit_wide_lane(budget *memory);
/* An upload that holds `held` bytes asks for `more`. */
bool budget_admit_upload(budget *memory, size_t held, size_t more);

void budget_end_connection(budget *memory);
void budget_end_wide_lane(budget *memory);
void budget_end_upload(budget *memory, size_t held);

size_t budget_used(budget *memory);
/* Hands what is not in use back to the system. */
void budget_trim(budget *memory);

#endif

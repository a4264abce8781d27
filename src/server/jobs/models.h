/* The files of the models folder, loaded once and kept while they are unchanged and there is
 * room. Thread-safe. */
#ifndef WF_SERVER_JOBS_MODELS_H
#define WF_SERVER_JOBS_MODELS_H

#include "core/internal.h"
#include "server/protocol/problem.h"

#include <stdint.h>

typedef struct model_cache model_cache;

typedef struct {
    uint64_t hits, misses; /* a miss is a load; waiting for another request's load is a hit */
    size_t count, bytes;
} model_statistics;

/* NULL if memory is short. */
model_cache *models_create(const char *folder, size_t max_bytes);
void models_destroy(model_cache *cache);

/* Draws the file at `path` with the job's options, settings and progress callback. It reads files
 * and may wait for another thread's load, so only workers call it. */
wf_bytes models_render(model_cache *cache, wf_job *job, wf_text path, wf_output output,
                       problem *fault);

/* Drops every model that is not being drawn. False if there was none. */
bool models_evict(model_cache *cache);

model_statistics models_statistics(model_cache *cache);

#endif

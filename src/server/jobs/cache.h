/* Loaded models that are kept for the next request: the folder's files, and uploads. Each kind has
 * its own limit, so that neither pushes the other out. Thread-safe. */
#ifndef WF_SERVER_JOBS_CACHE_H
#define WF_SERVER_JOBS_CACHE_H

#include "core/internal.h"

#include <sys/queue.h>

enum { UPLOAD_ID_SIZE = 32, UPLOAD_LIFETIME = 600 /* seconds after its last use */ };

typedef enum { FOLDER_MODELS, UPLOADED_MODELS, MODEL_KINDS } model_kind;

typedef struct cached_model {
    /* Whoever loads it sets these, and they never change once it is published. */
    wf_job *owner; /* holds its memory */
    const wf_model *model;
    const struct model_files *files; /* what a folder's model was read from */
    uint64_t digest;                 /* of those files' bytes */
    size_t bytes;

    /* The cache's own. */
    TAILQ_ENTRY(cached_model) link;
    model_kind kind;
    unsigned variant, users;
    double last_used;
    bool published, listed; /* one that is not listed goes with its last user */
    char name[];
} cached_model;

typedef struct model_cache model_cache;

/* Null if memory is short. */
model_cache *cache_create(size_t max_folder_bytes, size_t max_upload_bytes);
void cache_destroy(model_cache *cache);

/* Returns the entry of that name, waiting for it if another thread is loading it. If there is none,
 * returns a new one with no model, for the caller to load and publish. `variant` tells apart the
 * ways to read one file. Null once the context has an error. */
cached_model *cache_claim(model_cache *cache, wf_context *context, model_kind kind, wf_text name,
                          unsigned variant);
/* The upload with that id, or null. */
cached_model *cache_claim_upload(model_cache *cache, wf_text id);
void cache_publish(model_cache *cache, cached_model *entry);
/* Ends a claim. Without `keep`, no later claim finds the entry. */
void cache_release(model_cache *cache, cached_model *entry, bool keep);

/* Which unclaimed models may be pushed out when memory is short. Uploads go first. */
typedef enum { EVICT_UPLOADS, EVICT_ANY } eviction;

/* False if there was none. */
bool cache_evict_one(model_cache *cache, eviction allowed);
bool cache_evict_all(model_cache *cache, eviction allowed, wf_text spared_name);
/* `now` is by clock_now. */
void cache_expire_uploads(model_cache *cache, double now);

typedef struct {
    uint64_t hits, misses; /* a miss is a load; waiting for another request's load is a hit */
    size_t count, bytes;
} cache_statistics;

cache_statistics cache_statistics_of(model_cache *cache, model_kind kind);

#endif

#include "server/jobs/models.h"

#include "core/internal.h"
#include "server/jobs/folder.h"
#include "server/operations/clock.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <unistd.h>

enum { MAX_MODELS = 1024 }; /* they are searched one by one */

/* Tells one version of a file from the next. It has no padding, so memcmp compares it. */
typedef struct {
    uint64_t device, inode, size, format;
    struct timespec modified, changed;
} file_version;

typedef struct cached_model {
    TAILQ_ENTRY(cached_model) link;
    file_version version;
    wf_job *owner;
    const wf_model *model; /* NULL while it loads */
    size_t bytes;
    unsigned users;
    bool listed; /* one that is not goes with its last user */
    char path[];
} cached_model;

struct model_cache {
    const char *folder;
    size_t max_bytes;
    pthread_mutex_t lock;
    pthread_cond_t load_ended;
    TAILQ_HEAD(, cached_model) by_age; /* the least recently used first */
    model_statistics statistics;
};

model_cache *models_create(const char *folder, size_t max_bytes) {
    model_cache *cache = malloc(sizeof *cache);
    if (!cache)
        return NULL;
    *cache = (model_cache){.folder = folder, .max_bytes = max_bytes};
    pthread_mutex_init(&cache->lock, NULL);
    pthread_cond_init(&cache->load_ended, NULL);
    TAILQ_INIT(&cache->by_age);
    return cache;
}

void models_destroy(model_cache *cache) {
    if (!cache)
        return;
    models_evict(cache);
    pthread_cond_destroy(&cache->load_ended);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

/* ---- The list. Its lock is held throughout. ---- */

static void destroy_if_forgotten(cached_model *entry) {
    if (entry->listed || entry->users > 0)
        return;
    wf_job_destroy(entry->owner);
    free(entry);
}

static void unlist(model_cache *cache, cached_model *entry) {
    TAILQ_REMOVE(&cache->by_age, entry, link);
    cache->statistics.count--;
    cache->statistics.bytes -= entry->bytes;
    entry->listed = false;
    destroy_if_forgotten(entry);
}

static void shrink_to(model_cache *cache, size_t max_bytes) {
    for (cached_model *entry = TAILQ_FIRST(&cache->by_age), *next; entry; entry = next) {
        if (cache->statistics.bytes <= max_bytes && cache->statistics.count <= MAX_MODELS)
            return;
        next = TAILQ_NEXT(entry, link);
        if (entry->users == 0)
            unlist(cache, entry);
    }
}

/* Drops an older version that it meets. */
static cached_model *find(model_cache *cache, wf_text path, const file_version *version) {
    for (cached_model *entry = TAILQ_FIRST(&cache->by_age), *next; entry; entry = next) {
        next = TAILQ_NEXT(entry, link);
        if (memcmp(&entry->version, version, sizeof *version) == 0)
            return entry;
        if (entry->model && entry->version.format == version->format &&
            strncmp(entry->path, path.data, path.size) == 0 && !entry->path[path.size])
            unlist(cache, entry);
    }
    return NULL;
}

static cached_model *add(model_cache *cache, wf_text path, const file_version *version) {
    cached_model *entry = calloc(1, sizeof *entry + path.size + 1);
    if (!entry)
        return NULL;
    entry->version = *version;
    entry->listed = true;
    memcpy(entry->path, path.data, path.size);
    TAILQ_INSERT_TAIL(&cache->by_age, entry, link);
    cache->statistics.count++;
    cache->statistics.misses++;
    return entry;
}

/* Wakes now and then, as the waiting job has a deadline and a client of its own. */
static bool wait_for_load(model_cache *cache, wf_context *context) {
    enum { NAP_NANOSECONDS = 50000000, SECOND = 1000000000 };
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    long nanoseconds = until.tv_nsec + NAP_NANOSECONDS;
    until = (struct timespec){until.tv_sec + nanoseconds / SECOND, nanoseconds % SECOND};
    pthread_cond_clockwait(&cache->load_ended, &cache->lock, CLOCK_MONOTONIC, &until);
    return wf_report_progress(context);
}

/* ---- Loading and drawing ---- */

/* Returns a loaded entry, or an empty one that the caller must load. NULL on failure. */
static cached_model *claim(model_cache *cache, wf_context *context, wf_text path,
                           const file_version *version) {
    pthread_mutex_lock(&cache->lock);
    cached_model *entry;
    while ((entry = find(cache, path, version)) && !entry->model && wait_for_load(cache, context))
        ;
    if (wf_failed(context)) {
        entry = NULL;
    } else if (entry) {
        cache->statistics.hits++;
        TAILQ_REMOVE(&cache->by_age, entry, link);
        TAILQ_INSERT_TAIL(&cache->by_age, entry, link);
    } else if (!(entry = add(cache, path, version))) {
        wf_record_error(context, WF_ERROR_BUSY, "", "there is no memory to load the model");
    }
    if (entry)
        entry->users++;
    pthread_mutex_unlock(&cache->lock);
    return entry;
}

static void release(model_cache *cache, cached_model *entry) {
    pthread_mutex_lock(&cache->lock);
    entry->users--;
    if (!entry->model) /* its load failed; whoever waits for it tries for itself */
        pthread_cond_broadcast(&cache->load_ended);
    /* One that is larger than the cache goes by itself, and not after all the others. */
    if (entry->listed && (!entry->model || entry->bytes > cache->max_bytes))
        unlist(cache, entry);
    else
        destroy_if_forgotten(entry);
    shrink_to(cache, cache->max_bytes);
    pthread_mutex_unlock(&cache->lock);
}

/* File times move in ticks of up to 10 ms. A file that is read within the tick of its last change
 * could change again and keep its version. */
static void outwait_tick(const file_version *version) {
    const double settled = 0.02;
    double age = clock_read(CLOCK_REALTIME) - clock_seconds_of(version->changed);
    if (age > -settled && age < settled)
        usleep((useconds_t)((settled - age) * 1e6));
}

/* The file is read, not mapped: one that shrank under a mapping would kill the process. */
static const wf_model *read_model(wf_job *owner, int file, size_t size) {
    char *bytes = WF_NEW(owner->context, char, size);
    if (!bytes)
        return NULL;
    size_t filled = 0;
    for (ssize_t got; filled < size && (got = read(file, bytes + filled, size - filled)) != 0;) {
        if (got < 0) {
            wf_record_error(owner->context, WF_ERROR_MESH, "", "the file cannot be read: %s",
                            strerrordesc_np(errno));
            return NULL;
        }
        filled += (size_t)got;
    }
    const wf_model *model = wf_model_load(owner, bytes, filled);
    wf_free(owner->context, bytes);
    return model;
}

static bool load(model_cache *cache, cached_model *entry, const wf_job *job, int file,
                 problem *fault) {
    outwait_tick(&entry->version);
    wf_job *owner = entry->owner = wf_job_create(&job->context->settings);
    if (!owner)
        return problem_set_out_of_memory(fault);
    owner->options.format = job->options.format;
    const wf_model *model = read_model(owner, file, entry->version.size);
    if (!model)
        return problem_set_from_job(fault, owner);
    pthread_mutex_lock(&cache->lock);
    entry->model = model;
    entry->bytes = owner->context->shared->heap.held + sizeof(wf_shared);
    cache->statistics.bytes += entry->bytes;
    pthread_cond_broadcast(&cache->load_ended);
    pthread_mutex_unlock(&cache->lock);
    return true;
}

wf_bytes models_render(model_cache *cache, wf_job *job, wf_text path, wf_output output,
                       problem *fault) {
    struct stat status;
    int file = folder_open(cache->folder, path, &status);
    if (file < 0) {
        problem_set(fault, 404, "the models folder has no file '%s'", wf_excerpt(path).text);
        return (wf_bytes){0};
    }
    file_version version = {status.st_dev,       status.st_ino,  (uint64_t)status.st_size,
                            job->options.format, status.st_mtim, status.st_ctim};
    cached_model *entry = claim(cache, job->context, path, &version);
    bool loaded = entry && (entry->model || load(cache, entry, job, file, fault));
    close(file);
    wf_bytes drawing = {0};
    if (loaded) {
        /* The model counts towards the job's limit, so that what can never fit is told so. */
        wf_heap *heap = &job->context->shared->heap;
        heap->limit -= wf_min_size(entry->bytes, heap->limit - heap->held);
        drawing = wf_render_model(job, entry->model, output);
    }
    if (entry)
        release(cache, entry);
    return drawing;
}

bool models_evict(model_cache *cache) {
    pthread_mutex_lock(&cache->lock);
    size_t before = cache->statistics.count;
    shrink_to(cache, 0);
    bool dropped = cache->statistics.count < before;
    pthread_mutex_unlock(&cache->lock);
    return dropped;
}

model_statistics models_statistics(model_cache *cache) {
    pthread_mutex_lock(&cache->lock);
    model_statistics statistics = cache->statistics;
    pthread_mutex_unlock(&cache->lock);
    return statistics;
}

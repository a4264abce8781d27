/* A least-recently-used (LRU) list for each kind of model, under one lock. */
#include "server/jobs/cache.h"

#include "server/operations/clock.h"

#include <stdlib.h>

enum { MAX_ENTRIES = 1024 }; /* of each kind; they are searched one by one */

typedef struct {
    TAILQ_HEAD(, cached_model) by_age; /* the least recently used first */
    size_t max_bytes;
    cache_statistics statistics;
} lru_list;

struct model_cache {
    pthread_mutex_t lock;
    pthread_cond_t load_ended;
    lru_list lists[MODEL_KINDS];
};

model_cache *cache_create(size_t max_folder_bytes, size_t max_upload_bytes) {
    model_cache *cache = calloc(1, sizeof *cache);
    if (!cache)
        return nullptr;
    pthread_mutex_init(&cache->lock, nullptr);
    pthread_cond_init(&cache->load_ended, nullptr);
    for (model_kind kind = 0; kind < MODEL_KINDS; kind++)
        TAILQ_INIT(&cache->lists[kind].by_age);
    cache->lists[FOLDER_MODELS].max_bytes = max_folder_bytes;
    cache->lists[UPLOADED_MODELS].max_bytes = max_upload_bytes;
    return cache;
}

void cache_destroy(model_cache *cache) {
    if (!cache)
        return;
    cache_evict_all(cache, EVICT_ANY, (wf_text){});
    pthread_cond_destroy(&cache->load_ended);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

/* ---- With the lock held ---- */

static void unlist(lru_list *list, cached_model *entry) {
    if (entry->listed) {
        TAILQ_REMOVE(&list->by_age, entry, link);
        list->statistics.count--;
        list->statistics.bytes -= entry->published ? entry->bytes : 0;
        entry->listed = false;
    }
    if (entry->users == 0) {
        wf_job_destroy(entry->owner);
        free(entry);
    }
}

static bool is_named(const cached_model *entry, wf_text name) {
    return name.size > 0 && strncmp(entry->name, name.data, name.size) == 0 &&
           !entry->name[name.size];
}

static bool evict_oldest(lru_list *list, wf_text spared_name) {
    cached_model *entry;
    TAILQ_FOREACH(entry, &list->by_age,
                  link) { // NOLINT(clang-analyzer-unix.Malloc): it misreads TAILQ_REMOVE
        if (entry->users == 0 && !is_named(entry, spared_name)) {
            unlist(list, entry);
            return true;
        }
    }
    return false;
}

static bool evict(model_cache *cache, eviction allowed, wf_text spared_name) {
    return evict_oldest(&cache->lists[UPLOADED_MODELS], spared_name) ||
           (allowed == EVICT_ANY && evict_oldest(&cache->lists[FOLDER_MODELS], spared_name));
}

static cached_model *find(lru_list *list, wf_text name, unsigned variant) {
    cached_model *entry;
    TAILQ_FOREACH(entry, &list->by_age, link)
    if (entry->variant == variant && is_named(entry, name))
        break;
    return entry;
}

static cached_model *add(lru_list *list, model_kind kind, wf_text name, unsigned variant) {
    cached_model *entry = calloc(1, sizeof *entry + name.size + 1);
    if (!entry)
        return nullptr;
    entry->kind = kind;
    entry->variant = variant;
    entry->listed = true;
    memcpy(entry->name, name.data, name.size);
    TAILQ_INSERT_TAIL(&list->by_age, entry, link);
    list->statistics.count++;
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

/* ---- These take the lock ---- */

cached_model *cache_claim(model_cache *cache, wf_context *context, model_kind kind, wf_text name,
                          unsigned variant) {
    lru_list *list = &cache->lists[kind];
    pthread_mutex_lock(&cache->lock);
    cached_model *entry;
    while ((entry = find(list, name, variant)) && !entry->published &&
           wait_for_load(cache, context))
        ;
    if (wf_failed(context))
        entry = nullptr;
    else if (entry)
        list->statistics.hits++;
    else if (!(entry = add(list, kind, name, variant)))
        wf_record_error(context, WF_ERROR_BUSY, "", "there is no memory to load the model");
    if (entry)
        entry->users++;
    pthread_mutex_unlock(&cache->lock);
    return entry;
}

cached_model *cache_claim_upload(model_cache *cache, wf_text id) {
    pthread_mutex_lock(&cache->lock);
    cached_model *entry = find(&cache->lists[UPLOADED_MODELS], id, 0);
    if (entry && !entry->published)
        entry = nullptr;
    if (entry)
        entry->users++;
    pthread_mutex_unlock(&cache->lock);
    return entry;
}

void cache_publish(model_cache *cache, cached_model *entry) {
    cache_statistics *statistics = &cache->lists[entry->kind].statistics;
    pthread_mutex_lock(&cache->lock);
    entry->published = true;
    statistics->bytes += entry->bytes;
    statistics->misses++;
    pthread_cond_broadcast(&cache->load_ended);
    pthread_mutex_unlock(&cache->lock);
}

void cache_release(model_cache *cache, cached_model *entry, bool keep) {
    lru_list *list = &cache->lists[entry->kind];
    pthread_mutex_lock(&cache->lock);
    if (!entry->published) /* whoever waits for it must load it instead */
        pthread_cond_broadcast(&cache->load_ended);
    /* One that is larger than the cache goes by itself, and not after all the others. */
    if (keep && entry->listed && entry->published && entry->bytes <= list->max_bytes) {
        entry->last_used = clock_now();
        TAILQ_REMOVE(&list->by_age, entry, link);
        TAILQ_INSERT_TAIL(&list->by_age, entry, link);
        while ((list->statistics.bytes > list->max_bytes || list->statistics.count > MAX_ENTRIES) &&
               evict_oldest(list, (wf_text){}))
            ;
        entry->users--;
    } else {
        entry->users--;
        unlist(list, entry);
    }
    pthread_mutex_unlock(&cache->lock);
}

bool cache_evict_one(model_cache *cache, eviction allowed) {
    pthread_mutex_lock(&cache->lock);
    bool evicted = evict(cache, allowed, (wf_text){});
    pthread_mutex_unlock(&cache->lock);
    return evicted;
}

bool cache_evict_all(model_cache *cache, eviction allowed, wf_text spared_name) {
    bool evicted = false;
    pthread_mutex_lock(&cache->lock);
    while (evict(cache, allowed, spared_name))
        evicted = true;
    pthread_mutex_unlock(&cache->lock);
    return evicted;
}

void cache_expire_uploads(model_cache *cache, double now) {
    lru_list *list = &cache->lists[UPLOADED_MODELS];
    pthread_mutex_lock(&cache->lock);
    for (cached_model *entry = TAILQ_FIRST(&list->by_age), *next; entry; entry = next) {
        next = TAILQ_NEXT(entry, link);
        if (entry->users == 0 && now > entry->last_used + UPLOAD_LIFETIME)
            unlist(list, entry);
    }
    pthread_mutex_unlock(&cache->lock);
}

cache_statistics cache_statistics_of(model_cache *cache, model_kind kind) {
    pthread_mutex_lock(&cache->lock);
    cache_statistics statistics = cache->lists[kind].statistics;
    pthread_mutex_unlock(&cache->lock);
    return statistics;
}

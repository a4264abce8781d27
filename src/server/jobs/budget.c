#include "server/jobs/budget.h"

#include "core/internal.h"

#include <malloc.h>

enum {
    CONNECTION_BYTES = CONNECTION_BUFFER + (3 << 10), /* with the library's state and ours */
    MOST_SET_ASIDE = 64 << 20,
    KEPT_BY_MALLOC = 768 << 10, /* for each thread */
    /* A job holds its file, and up to three times as much again. */
    JOB_BYTES_PER_BODY_BYTE = 4,
};

bool budget_init(budget *memory, const server_settings *settings) {
    /* By default malloc hands its pages back after each middling job, and faults them in again. */
    mallopt(M_TRIM_THRESHOLD, KEPT_BY_MALLOC);
    mallopt(M_MMAP_THRESHOLD, KEPT_BY_MALLOC);
    size_t total = settings->max_memory, set_aside = wf_min_size(total / 8, MOST_SET_ASIDE);
    *memory = (budget){
        .pool = wf_pool_create(total - set_aside),
        .models = cache_create(settings->max_cache, settings->max_uploads),
        .total_bytes = total,
        .pool_bytes = total - set_aside,
        .set_aside_connections = set_aside / CONNECTION_BYTES,
    };
    return memory->pool && memory->models;
}

void budget_finish(budget *memory) {
    cache_destroy(memory->models);
    wf_pool_destroy(memory->pool);
}

static bool count_up_to(atomic_size_t *counter, size_t most) {
    size_t count = atomic_load(counter);
    while (count < most)
        if (atomic_compare_exchange_weak(counter, &count, count + 1))
            return true;
    return false;
}

/* Each connection beyond those set aside is charged to the pool, of which connections may take
 * half: idle ones must not starve the jobs. */
bool budget_admit_connection(budget *memory) {
    if (count_up_to(&memory->connections, memory->set_aside_connections))
        return true;
    if (memory->connections >
            memory->set_aside_connections + memory->pool_bytes / 2 / CONNECTION_BYTES ||
        !wf_pool_reserve(memory->pool, CONNECTION_BYTES))
        return false;
    if (atomic_fetch_add(&memory->connections, 1) < memory->set_aside_connections)
        wf_pool_release(memory->pool, CONNECTION_BYTES);
    return true;
}

void budget_end_connection(budget *memory) {
    if (atomic_fetch_sub(&memory->connections, 1) > memory->set_aside_connections)
        wf_pool_release(memory->pool, CONNECTION_BYTES);
}

/* If bodies could fill the pool, all would be admitted and none would finish. So a body is admitted
 * if its job would fit in what the other bodies leave. Large ones, however slow, then always leave
 * room for smaller ones. */
bool budget_admit_body(budget *memory, size_t held, size_t more) {
    size_t all = atomic_load(&memory->body_bytes);
    do {
        size_t others = all - held;
        /* However large it is, a body gets its turn once the others are small. */
        bool nearly_alone = others <= memory->pool_bytes / 16;
        if (!nearly_alone && others + (held + more) * JOB_BYTES_PER_BODY_BYTE > memory->pool_bytes)
            return false;
    } while (!atomic_compare_exchange_weak(&memory->body_bytes, &all, all + more));
    return true;
}

void budget_end_body(budget *memory, size_t held) {
    atomic_fetch_sub(&memory->body_bytes, held);
}

size_t budget_used(budget *memory) {
    size_t connections = atomic_load(&memory->connections);
    return wf_pool_used(memory->pool) +
           wf_min_size(connections, memory->set_aside_connections) * CONNECTION_BYTES;
}

void budget_trim(budget *memory) {
    wf_pool_trim(memory->pool);
    malloc_trim(0);
}

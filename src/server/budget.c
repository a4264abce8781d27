#include "server/budget.h"

#include "core/base/vector.h"

#include <malloc.h>

enum {
    CONNECTION_BYTES = NARROW_LANE_BUFFER + (3 << 10), /* with the library's state and ours */
    MOST_SET_ASIDE = 64 << 20,
    KEPT_BY_MALLOC = 768 << 10, /* for each thread */
    /* Drawing a mesh takes up to three times the memory of its file. If bodies could fill the
     * pool, all would be admitted and none would finish. */
    POOL_PER_UPLOAD_SHARE = 4,
    SMALL_UPLOAD = 256 << 10, /* is not kept out by large ones */
};

bool budget_init(budget *memory, size_t total, const char *models_folder, size_t max_cache) {
    /* By default malloc hands its pages back after each middling job, and faults them in again. */
    mallopt(M_TRIM_THRESHOLD, KEPT_BY_MALLOC);
    mallopt(M_MMAP_THRESHOLD, KEPT_BY_MALLOC);
    size_t set_aside = wf_min_size(total / 8, MOST_SET_ASIDE);
    size_t wide_lanes = wf_max_size(set_aside / 8 / WIDE_LANE_BUFFER, 1);
    *memory = (budget){
        .pool = wf_pool_create(total - set_aside),
        .models = models_create(models_folder, max_cache),
        .pool_bytes = total - set_aside,
        .set_aside_connections = (set_aside - wide_lanes * WIDE_LANE_BUFFER) / CONNECTION_BYTES,
        .set_aside_wide_lanes = wide_lanes,
    };
    return memory->pool && memory->models;
}

void budget_finish(budget *memory) {
    models_destroy(memory->models);
    wf_pool_destroy(memory->pool);
}

static bool count_up_to(atomic_size_t *counter, size_t most) {
    size_t count = atomic_load(counter);
    while (count < most)
        if (atomic_compare_exchange_weak(counter, &count, count + 1))
            return true;
    return false;
}

bool budget_admit_wide_lane(budget *memory) {
    return count_up_to(&memory->wide_lanes, memory->set_aside_wide_lanes);
}

void budget_end_wide_lane(budget *memory) {
    memory->wide_lanes--;
}

/* Each connection beyond those set aside holds its share of the pool. */
bool budget_admit_connection(budget *memory) {
    if (count_up_to(&memory->connections, memory->set_aside_connections))
        return true;
    while (!wf_pool_reserve(memory->pool, CONNECTION_BYTES))
        if (!models_give_way(memory->models))
            return false;
    if (atomic_fetch_add(&memory->connections, 1) < memory->set_aside_connections)
        wf_pool_release(memory->pool, CONNECTION_BYTES);
    return true;
}

void budget_end_connection(budget *memory) {
    if (atomic_fetch_sub(&memory->connections, 1) > memory->set_aside_connections)
        wf_pool_release(memory->pool, CONNECTION_BYTES);
}

bool budget_admit_upload(budget *memory, size_t held, size_t more) {
    size_t share = memory->pool_bytes / POOL_PER_UPLOAD_SHARE;
    size_t all = atomic_load(&memory->upload_bytes);
    do {
        /* However large it is, an upload gets its turn once the others are small. */
        bool alone = all - held <= share / 4;
        if (all + more > share && !alone && held + more > SMALL_UPLOAD)
            return false;
    } while (!atomic_compare_exchange_weak(&memory->upload_bytes, &all, all + more));
    return true;
}

void budget_end_upload(budget *memory, size_t held) {
    atomic_fetch_sub(&memory->upload_bytes, held);
}

size_t budget_used(budget *memory) {
    size_t connections = atomic_load(&memory->connections);
    return wf_pool_used(memory->pool) + memory->wide_lanes * WIDE_LANE_BUFFER +
           wf_min_size(connections, memory->set_aside_connections) * CONNECTION_BYTES;
}

void budget_trim(budget *memory) {
    wf_pool_trim(memory->pool);
    malloc_trim(0);
}

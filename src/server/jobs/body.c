#include "server/jobs/body.h"

#include <stdlib.h>

enum { FIRST_BLOCK = 32 << 10, LARGEST_BLOCK = 4 << 20 };

typedef struct body_block {
    struct body_block *next;
    size_t size, capacity;
    alignas(16) char bytes[];
} body_block;

static body_block *allocate(request_body *body, size_t capacity, problem *fault) {
    void *memory = nullptr;
    wf_status status;
    do
        status = wf_heap_allocate(body->heap, 0, sizeof(body_block) + capacity, &memory);
    while (status == WF_ERROR_BUSY && cache_evict_one(body->memory->models, body->allowed));
    if (status == WF_OK)
        *(body_block *)memory = (body_block){.capacity = capacity};
    else if (status == WF_ERROR_BUSY)
        problem_set_out_of_memory(fault);
    else
        problem_set_over_budget(fault, body->memory->total_bytes);
    return memory;
}

static bool add_block(request_body *body, size_t capacity, problem *fault) {
    if (capacity > body->memory->pool_bytes)
        return problem_set_over_budget(fault, body->memory->total_bytes);
    if (!budget_admit_body(body->memory, body->admitted, capacity))
        return problem_set_out_of_memory(fault);
    body->admitted += capacity;
    body_block *block = allocate(body, capacity, fault);
    if (!block)
        return false;
    *(body->last ? &body->last->next : &body->first) = block;
    body->last = block;
    return true;
}

bool body_begin(request_body *body, budget *memory, eviction allowed, size_t length,
                problem *fault) {
    *body =
        (request_body){.memory = memory, .allowed = allowed, .heap = malloc(sizeof *body->heap)};
    if (!body->heap)
        return problem_set_out_of_memory(fault);
    wf_heap_init(body->heap, memory->pool, SIZE_MAX);
    if (wf_heap_charge(body->heap, sizeof *body->heap) != WF_OK)
        return problem_set_out_of_memory(fault);
    return add_block(body, length ? length : FIRST_BLOCK, fault);
}

bool body_append(request_body *body, wf_bytes more, problem *fault) {
    for (;;) {
        body_block *last = body->last;
        size_t taken = wf_min_size(more.size, last->capacity - last->size);
        memcpy(last->bytes + last->size, more.data, taken);
        last->size += taken;
        body->size += taken;
        more = (wf_bytes){more.data + taken, more.size - taken};
        if (more.size == 0)
            return true;
        if (!add_block(body, wf_min_size(body->size, LARGEST_BLOCK), fault))
            return false;
    }
}

bool body_join(request_body *body, wf_bytes *whole, problem *fault) {
    if (body->first != body->last) {
        body_block *joined = allocate(body, body->size, fault);
        if (!joined)
            return false;
        for (body_block *block = body->first, *next; block; block = next) {
            next = block->next;
            memcpy(joined->bytes + joined->size, block->bytes, block->size);
            joined->size += block->size;
            wf_heap_free(body->heap, block);
        }
        body->first = body->last = joined;
    }
    *whole = (wf_bytes){body->size ? body->first->bytes : nullptr, body->size};
    return true;
}

size_t body_footprint(const request_body *body) {
    return body->heap ? body->heap->held : 0;
}

void body_end(request_body *body) {
    if (!body->heap)
        return;
    wf_heap_finish(body->heap);
    free(body->heap);
    budget_end_body(body->memory, body->admitted);
    *body = (request_body){};
}

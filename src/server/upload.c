#include "server/upload.h"

#include "core/base/vector.h"

enum { FIRST_PIECE = 32 << 10, LARGEST_PIECE = 4 << 20 };

/* Moves the context's error to `fault`, so that the context can be used again. */
static bool report(upload *body, problem *fault) {
    problem_set_error(fault, &body->context->error);
    body->context->error.status = WF_OK;
    return false;
}

static bool allocate(upload *body, wf_buffer *piece, size_t size, problem *fault) {
    *piece = (wf_buffer){.capacity = size};
    while (!(piece->items = WF_NEW(body->context, char, size))) {
        if (body->context->error.status != WF_ERROR_BUSY || !models_give_way(body->memory->models))
            return report(body, fault);
        body->context->error.status = WF_OK;
    }
    return true;
}

static bool add_piece(upload *body, size_t size, problem *fault) {
    if (size <= body->memory->pool_bytes) { /* else it can never fit, as `allocate` will say */
        if (!budget_admit_upload(body->memory, body->admitted, size))
            return problem_set_out_of_memory(fault);
        body->admitted += size;
    }
    wf_buffer piece;
    return allocate(body, &piece, size, fault) &&
           (WF_PUSH(body->context, &body->pieces, piece) || report(body, fault));
}

bool upload_begin(upload *body, budget *memory, size_t length, problem *fault) {
    wf_settings settings = wf_settings_default();
    settings.pool = memory->pool;
    *body = (upload){.memory = memory, .context = wf_context_create(&settings)};
    if (!body->context)
        return problem_set_out_of_memory(fault);
    return add_piece(body, length ? length : FIRST_PIECE, fault) &&
           (wf_charge(body->context, sizeof(wf_shared)) || report(body, fault));
}

bool upload_append(upload *body, wf_bytes more, problem *fault) {
    for (;;) {
        wf_buffer *last = &body->pieces.items[body->pieces.count - 1];
        size_t taken = wf_min_size(more.size, last->capacity - last->count);
        memcpy(last->items + last->count, more.data, taken);
        last->count += taken;
        body->size += taken;
        more = (wf_bytes){more.data + taken, more.size - taken};
        if (more.size == 0)
            return true;
        if (!add_piece(body, wf_min_size(body->size, LARGEST_PIECE), fault))
            return false;
    }
}

bool upload_join(upload *body, wf_bytes *whole, problem *fault) {
    wf_buffer *pieces = body->pieces.items, joined;
    if (body->pieces.count > 1) {
        if (!allocate(body, &joined, body->size, fault))
            return false;
        for (size_t i = 0; i < body->pieces.count; i++) {
            memcpy(joined.items + joined.count, pieces[i].items, pieces[i].count);
            joined.count += pieces[i].count;
            wf_free(body->context, pieces[i].items);
        }
        pieces[0] = joined;
        body->pieces.count = 1;
    }
    *whole = (wf_bytes){body->size ? pieces[0].items : NULL, body->size};
    return true;
}

size_t upload_footprint(const upload *body) {
    return body->context ? body->context->shared->heap.held : 0;
}

void upload_end(upload *body) {
    if (!body->context)
        return;
    wf_context_destroy(body->context);
    budget_end_upload(body->memory, body->admitted);
    *body = (upload){0};
}

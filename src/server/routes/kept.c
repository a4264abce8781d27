#include "server/routes/kept.h"

#include "server/routes/inputs.h"

#include <xxhash.h>

/* server.mk generates it. It changes with any change to the code that draws. */
extern const uint64_t core_source_digest;

bool kept_tag_answer(request *call, uint64_t digest) {
    answer *result = &call->result;
    result->compressible = route_gives_text(&call->target);
    bool gzip = result->compressible && headers_accept_gzip(&call->headers);
    uint64_t sources[] = {core_source_digest, digest, call->target.output, gzip};
    result->hash = inputs_hash_query(call, XXH3_64bits(sources, sizeof sources));
    return etag_find(call->headers.if_none_match, result->hash, &result->body.size);
}

bool kept_draw(request *call, const cached_model *entry) {
    wf_job *job = call->result.job;
    /* The model counts towards the job's limit, so that what can never fit is told so. */
    wf_heap *heap = &job->context->shared->heap;
    heap->limit -= wf_min_size(entry->bytes, heap->limit - heap->held);
    call->result.body = wf_render_model(job, entry->model, call->target.output);
    return call->result.body.data != nullptr;
}

wf_job *kept_create_owner(request *call, cached_model *entry) {
    entry->owner = wf_job_create(&call->result.job->context->settings);
    if (!entry->owner)
        problem_set_out_of_memory(&call->fault);
    else if (!wf_charge(entry->owner->context, sizeof(wf_shared)))
        problem_set_from_job(&call->fault, entry->owner);
    return call->fault.status ? nullptr : entry->owner;
}

void kept_finish_loading(cached_model *entry) {
    wf_context *context = entry->owner->context;
    context->settings.progress = nullptr; /* the request that it reported to will end */
    entry->bytes = context->shared->heap.held;
}

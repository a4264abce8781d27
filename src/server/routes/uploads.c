#include "server/routes/uploads.h"

#include "server/routes/inputs.h"
#include "server/routes/kept.h"

#include <nettle/base16.h>
#include <unistd.h>
#include <xxhash.h>

static bool load_upload(request *call, cached_model *entry, wf_bytes body) {
    wf_job *owner = kept_create_owner(call, entry);
    if (!owner)
        return false;
    request_files found = {};
    if (inputs_read_query(call, owner) && inputs_read_body(call, body, owner, &found) &&
        (found.files.count > 0 || inputs_fail_for_no_file(owner)))
        entry->model = wf_model_load_files(owner, found.files.items, found.files.count);
    if (!entry->model)
        return problem_set_from_job(&call->fault, owner);
    wf_free(owner->context, found.inflated.data);
    kept_finish_loading(entry);
    size_t limit = call->server->settings.max_uploads;
    return entry->bytes <= limit ||
           problem_set(&call->fault, 422,
                       "the model takes %zu bytes once it is read, and uploads may take %zu "
                       "(max-uploads); POST it to /render.svg instead",
                       entry->bytes, limit);
}

bool uploads_add(request *call, wf_bytes body) {
    uint8_t secret[UPLOAD_ID_SIZE / 2];
    char id[UPLOAD_ID_SIZE + 1] = "";
    if (getentropy(secret, sizeof secret) != 0)
        return problem_set(&call->fault, 503, "the system gives no random bytes for an id");
    base16_encode_update(id, sizeof secret, secret);
    answer *result = &call->result;
    snprintf(result->location, sizeof result->location, "/uploads/%s", id);
    char *text;
    if (asprintf(&text, "{\"url\":\"%s\",\"expires_in\":%d}\n", result->location, UPLOAD_LIFETIME) <
        0)
        return problem_set_out_of_memory(&call->fault);
    result->body = wf_text_of(result->own_text = text);
    model_cache *cache = call->server->memory.models;
    cached_model *entry =
        cache_claim(cache, result->job->context, UPLOADED_MODELS, wf_text_of(id), 0);
    if (!entry)
        return false;
    entry->digest = XXH3_64bits(secret, sizeof secret);
    bool loaded = load_upload(call, entry, body);
    if (loaded)
        cache_publish(cache, entry);
    cache_release(cache, entry, !call->abandoned);
    return loaded;
}

static cached_model *claim_upload(request *call) {
    cached_model *entry = cache_claim_upload(call->server->memory.models, call->target.subject);
    if (!entry)
        problem_set(&call->fault, 404,
                    "there is no such upload: it has expired, was evicted, or is on another "
                    "replica; upload again with POST /uploads");
    return entry;
}

bool uploads_draw(request *call) {
    cached_model *entry = claim_upload(call);
    if (!entry)
        return false;
    /* Options that came with the upload are the defaults of its drawings. */
    wf_options_merge(&call->result.job->options, &entry->owner->options);
    bool answered = kept_tag_answer(call, entry->digest) || kept_draw(call, entry);
    cache_release(call->server->memory.models, entry, true);
    return answered;
}

bool uploads_delete(request *call) {
    cached_model *entry = claim_upload(call);
    if (entry)
        cache_release(call->server->memory.models, entry, false);
    return entry != nullptr;
}

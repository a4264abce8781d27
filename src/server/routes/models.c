#include "server/routes/models.h"

#include "server/jobs/folder.h"
#include "server/jobs/model_files.h"
#include "server/operations/clock.h"
#include "server/routes/inputs.h"

#include <nettle/base16.h>
#include <unistd.h>
#include <xxhash.h>

/* server.mk generates it. It changes with any change to the code that draws. */
extern const uint64_t core_source_digest;

/* A drawing's ETag is a hash of all that it is made from, so that a 304 needs no drawing and
 * replicas agree. Returns whether the client has the answer. */
static bool tag_answer(request *call, uint64_t digest) {
    answer *result = &call->result;
    result->compressible = route_gives_text(&call->target);
    bool gzip = result->compressible && headers_accept_gzip(&call->headers);
    uint64_t sources[] = {core_source_digest, digest, call->target.output, gzip};
    result->hash = inputs_hash_query(call, XXH3_64bits(sources, sizeof sources));
    return etag_find(call->headers.if_none_match, result->hash, &result->body.size);
}

static bool draw(request *call, const cached_model *entry) {
    wf_job *job = call->result.job;
    /* The model counts towards the job's limit, so that what can never fit is told so. */
    wf_heap *heap = &job->context->shared->heap;
    heap->limit -= wf_min_size(entry->bytes, heap->limit - heap->held);
    call->result.body = wf_render_model(job, entry->model, call->target.output);
    return call->result.body.data != NULL;
}

/* The job that will own the entry's model. It loads under the request's limits and deadline. */
static wf_job *create_owner(request *call, cached_model *entry) {
    entry->owner = wf_job_create(&call->result.job->context->settings);
    if (!entry->owner)
        problem_set_out_of_memory(&call->fault);
    else if (!wf_charge(entry->owner->context, sizeof(wf_shared)))
        problem_set_from_job(&call->fault, entry->owner);
    return call->fault.status ? NULL : entry->owner;
}

static void measure(cached_model *entry) {
    wf_context *context = entry->owner->context;
    context->settings.progress = NULL; /* the request that it reported to will end */
    entry->bytes = context->shared->heap.held;
}

/* ---- The folder ---- */

static bool is_current(const request *call, const cached_model *entry, const struct stat *status) {
    const file_origin *origins = entry->files->origins.items;
    bool current = file_is_version(status, &origins[0].version);
    for (size_t i = 1; current && i < entry->files->origins.count; i++) {
        struct stat found;
        int file = folder_open_buffer(call->server->settings.models, entry->name,
                                      origins[i].buffer_name, &found);
        current = file >= 0 && file_is_version(&found, &origins[i].version);
        if (file >= 0)
            close(file);
    }
    return current;
}

/* File times move in ticks of up to 10 ms. A file that was read within the tick of its last change
 * could change again and keep its version, so it is read once more when that tick is over. */
static bool read_files(request *call, cached_model *entry, int file, model_files *files) {
    const double SETTLED_SECONDS = 0.02;
    wf_context *context = entry->owner->context;
    for (int tries = 0;; tries++) {
        double started = clock_read(CLOCK_REALTIME);
        if (!model_files_read(entry->owner, file, call->server->settings.models, entry->name,
                              files))
            return false;
        bool settled = true;
        for (size_t i = 0; i < files->origins.count; i++)
            settled &= fabs(started - clock_seconds_of(files->origins.items[i].version.changed)) >
                       SETTLED_SECONDS;
        if (settled || tries > 0)
            return true;
        model_files_drop_contents(context, files);
        files->origins.count = 0;
        lseek(file, 0, SEEK_SET);
        usleep((useconds_t)(SETTLED_SECONDS * 1e6));
    }
}

static uint64_t digest_of(const model_files *files) {
    uint64_t digest = 0;
    for (size_t i = 0; i < files->contents.count; i++)
        digest = XXH3_64bits_withSeed(files->contents.items[i].data, files->contents.items[i].size,
                                      digest);
    return digest;
}

/* Reading the files is enough to tell that the client has the answer. The entry then stays empty.
 */
static bool load_and_draw(request *call, cached_model *entry, int file) {
    wf_job *owner = create_owner(call, entry);
    if (!owner)
        return false;
    owner->options.format = call->result.job->options.format;
    model_files *files = WF_NEW_ZEROED(owner->context, model_files, 1);
    if (!files || !read_files(call, entry, file, files))
        return problem_set_from_job(&call->fault, owner);
    entry->files = files;
    entry->digest = digest_of(files);
    if (tag_answer(call, entry->digest))
        return true;
    entry->model = wf_model_load_files(owner, files->contents.items, files->contents.count);
    if (!entry->model)
        return problem_set_from_job(&call->fault, owner);
    model_files_drop_contents(owner->context, files);
    measure(entry);
    cache_publish(call->server->memory.models, entry);
    return draw(call, entry);
}

bool models_draw_file(request *call) {
    model_cache *cache = call->server->memory.models;
    wf_job *job = call->result.job;
    wf_text path = call->target.subject;
    cached_model *entry = NULL;
    struct stat status;
    int file = folder_open(call->server->settings.models, path, &status);
    if (file < 0)
        return problem_set(&call->fault, 404, "the models folder has no file '%s'",
                           wf_excerpt(path).text);
    while ((entry = cache_claim(cache, job->context, FOLDER_MODELS, path, job->options.format)) &&
           entry->model && !is_current(call, entry, &status))
        cache_release(cache, entry, false);
    bool answered = entry && (entry->model ? tag_answer(call, entry->digest) || draw(call, entry)
                                           : load_and_draw(call, entry, file));
    close(file);
    if (entry)
        cache_release(cache, entry, true);
    return answered;
}

/* ---- Uploads ---- */

static bool load_upload(request *call, cached_model *entry, wf_bytes body) {
    wf_job *owner = create_owner(call, entry);
    if (!owner)
        return false;
    request_files found = {0};
    if (inputs_read_query(call, owner) && inputs_read_body(call, body, owner, &found) &&
        (found.files.count > 0 || inputs_fail_for_no_file(owner)))
        entry->model = wf_model_load_files(owner, found.files.items, found.files.count);
    if (!entry->model)
        return problem_set_from_job(&call->fault, owner);
    wf_free(owner->context, found.inflated.data);
    measure(entry);
    size_t limit = call->server->settings.max_uploads;
    return entry->bytes <= limit ||
           problem_set(&call->fault, 422,
                       "the model takes %zu bytes once it is read, and uploads may take %zu "
                       "(max-uploads); POST it to /render.svg instead",
                       entry->bytes, limit);
}

bool models_add_upload(request *call, wf_bytes body) {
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

bool models_draw_upload(request *call) {
    cached_model *entry = claim_upload(call);
    if (!entry)
        return false;
    /* Options that came with the upload are the defaults of its drawings. */
    wf_options_merge(&call->result.job->options, &entry->owner->options);
    bool answered = tag_answer(call, entry->digest) || draw(call, entry);
    cache_release(call->server->memory.models, entry, true);
    return answered;
}

bool models_delete_upload(request *call) {
    cached_model *entry = claim_upload(call);
    if (entry)
        cache_release(call->server->memory.models, entry, false);
    return entry != NULL;
}

#include "server/routes/models.h"

#include "server/jobs/folder.h"
#include "server/jobs/model_files.h"
#include "server/operations/clock.h"
#include "server/routes/kept.h"

#include <unistd.h>
#include <xxhash.h>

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

/* The files' bytes alone may show that the client has the answer. The entry then stays empty. */
static bool load_and_draw(request *call, cached_model *entry, int file) {
    wf_job *owner = kept_create_owner(call, entry);
    if (!owner)
        return false;
    owner->options.format = call->result.job->options.format;
    model_files *files = WF_NEW_ZEROED(owner->context, model_files, 1);
    if (!files || !read_files(call, entry, file, files))
        return problem_set_from_job(&call->fault, owner);
    entry->files = files;
    entry->digest = digest_of(files);
    if (kept_tag_answer(call, entry->digest))
        return true;
    entry->model = wf_model_load_files(owner, files->contents.items, files->contents.count);
    if (!entry->model)
        return problem_set_from_job(&call->fault, owner);
    model_files_drop_contents(owner->context, files);
    kept_finish_loading(entry);
    cache_publish(call->server->memory.models, entry);
    return kept_draw(call, entry);
}

bool models_draw_file(request *call) {
    model_cache *cache = call->server->memory.models;
    wf_job *job = call->result.job;
    wf_text path = call->target.subject;
    cached_model *entry = nullptr;
    struct stat status;
    int file = folder_open(call->server->settings.models, path, &status);
    if (file < 0)
        return problem_set(&call->fault, 404, "the models folder has no file '%s'",
                           wf_excerpt(path).text);
    while ((entry = cache_claim(cache, job->context, FOLDER_MODELS, path, job->options.format)) &&
           entry->model && !is_current(call, entry, &status))
        cache_release(cache, entry, false);
    bool answered =
        entry && (entry->model ? kept_tag_answer(call, entry->digest) || kept_draw(call, entry)
                               : load_and_draw(call, entry, file));
    close(file);
    if (entry)
        cache_release(cache, entry, true);
    return answered;
}

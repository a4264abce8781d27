#include "server/jobs/model_files.h"

#include "server/jobs/folder.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

static file_version file_version_of(const struct stat *status) {
    return (file_version){status->st_dev, status->st_ino, (uint64_t)status->st_size,
                          status->st_mtim, status->st_ctim};
}

bool file_is_version(const struct stat *status, const file_version *version) {
    file_version now = file_version_of(status);
    return memcmp(&now, version, sizeof now) == 0;
}

static bool fail_to_read(wf_context *context) {
    return wf_fail(context, WF_ERROR_MESH, "the file cannot be read: %s", strerrordesc_np(errno));
}

/* The file is read, not mapped: one that shrank under a mapping would kill the process. */
static bool read_to_end(wf_context *context, int file, size_t expected, wf_buffer *bytes) {
    enum { STREAM_START = 1 << 16, MOST_AT_ONCE = 8 << 20 };
    /* The one byte more is room for the read that finds the end. */
    if (!WF_RESERVE(context, bytes, expected ? expected + 1 : STREAM_START))
        return false;
    while (WF_RESERVE(context, bytes, 1) && wf_report_progress(context)) {
        ssize_t got = read(file, bytes->items + bytes->count,
                           wf_min_size(bytes->capacity - bytes->count, MOST_AT_ONCE));
        if (got == 0)
            return true;
        if (got > 0)
            bytes->count += (size_t)got;
        else if (errno == EAGAIN) /* the caller's end of a pipe may be set not to block */
            poll(&(struct pollfd){file, POLLIN, 0}, 1, -1);
        else if (errno != EINTR)
            return fail_to_read(context);
    }
    return false;
}

static bool add_file(wf_context *context, int file, const char *name, const char *buffer_name,
                     model_files *files) {
    struct stat before, after;
    if (fstat(file, &before) != 0)
        return fail_to_read(context);
    bool regular = S_ISREG(before.st_mode);
    wf_buffer bytes = {};
    if (!read_to_end(context, file, regular ? (size_t)before.st_size : 0, &bytes))
        return false;
    /* Half of a text file can be a valid mesh, and would be drawn as if it were the whole. */
    if (regular && (fstat(file, &after) != 0 || after.st_size != before.st_size ||
                    memcmp(&after.st_mtim, &before.st_mtim, sizeof after.st_mtim) != 0))
        return wf_fail(context, WF_ERROR_BUSY, "the file changed while it was being read");
    return WF_PUSH(context, &files->contents, (wf_file){name, bytes.items, bytes.count}) &&
           WF_PUSH(context, &files->origins, (file_origin){file_version_of(&before), buffer_name});
}

/* The library finds a .bin by its path from the glTF file's own. */
static char *path_beside(wf_context *context, const char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    size_t prefix = slash ? (size_t)(slash + 1 - path) : 0;
    char *joined = WF_NEW(context, char, prefix + strlen(name) + 1);
    if (joined)
        stpcpy(mempcpy(joined, path, prefix), name);
    return joined;
}

static bool add_buffer(wf_context *context, const char *folder, const char *path, const char *name,
                       model_files *files) {
    struct stat status;
    int file = folder_open_buffer(folder, path, name, &status);
    if (file < 0)
        return true;
    const char *own_path = path_beside(context, path, name);
    bool added = own_path && add_file(context, file, own_path, name, files);
    close(file);
    return added;
}

bool model_files_read(wf_job *job, int file, const char *folder, const char *path,
                      model_files *files) {
    if (!add_file(job->context, file, path, nullptr, files))
        return false;
    if (!path)
        return true;
    wf_file model = files->contents.items[files->contents.count - 1];
    const char *const *names = wf_files_beside(job, model.data, model.size);
    for (; names && *names; names++)
        if (!add_buffer(job->context, folder, path, *names, files) ||
            !wf_report_progress(job->context))
            return false;
    return names != nullptr;
}

void model_files_drop_contents(wf_context *context, model_files *files) {
    for (size_t i = 0; i < files->contents.count; i++)
        wf_free(context, files->contents.items[i].data);
    WF_LIST_FREE(context, &files->contents);
}

/* Reads the files of a model from disk, for the models folder and for `wireframe render`. */
#ifndef WF_SERVER_JOBS_MODEL_FILES_H
#define WF_SERVER_JOBS_MODEL_FILES_H

#include "core/internal.h"

#include <sys/stat.h>

/* Tells one version of a file from the next. It has no padding, so memcmp compares it. */
typedef struct {
    uint64_t device, inode, size;
    struct timespec modified, changed;
} file_version;

bool file_is_version(const struct stat *status, const file_version *version);

typedef struct {
    file_version version;
    const char *buffer_name; /* as a glTF file names it; null for a file that the user named */
} file_origin;

/* Zeroed, it is empty. The lists run side by side, and the context owns all that they hold. */
typedef struct model_files {
    WF_LIST(wf_file) contents;
    WF_LIST(file_origin) origins;
} model_files;

/* Reads the open `file` to its end, and then each .bin that it names and that folder_open_buffer
 * allows. One that is missing is left for the glTF reader to report. A stream has no `path`. */
bool model_files_read(wf_job *job, int file, const char *folder, const char *path,
                      model_files *files);

/* Frees the bytes, and keeps the origins. */
void model_files_drop_contents(wf_context *context, model_files *files);

#endif

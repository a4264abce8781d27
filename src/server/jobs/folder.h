/* Opens files under a folder, and nothing else. */
#ifndef WF_SERVER_JOBS_FOLDER_H
#define WF_SERVER_JOBS_FOLDER_H

#include "core/internal.h"

#include <sys/stat.h>

/* These return a descriptor, or -1. */

/* `path` must name a regular file that lies under `folder` once symbolic links are followed.
 * Nothing in `path` may begin with a dot. */
int folder_open(const char *folder, wf_text path, struct stat *status);

/* A .bin that the glTF file at `gltf_path` names: a regular file with that extension, beside or
 * below it, and reached by no ".." and no link that leads out. If `folder` is not null, `gltf_path`
 * is relative to it, and the .bin must lie under it too. */
int folder_open_buffer(const char *folder, const char *gltf_path, const char *name,
                       struct stat *status);

#endif

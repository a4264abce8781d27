/* Opens files under a folder, and nothing else. */
#ifndef WF_SERVER_JOBS_FOLDER_H
#define WF_SERVER_JOBS_FOLDER_H

#include "core/internal.h"

#include <sys/stat.h>

/* Returns a descriptor, or -1 unless `path` names a regular file that lies under `folder` once
 * symbolic links are followed. No part of `path` may begin with a dot. */
int folder_open(const char *folder, wf_text path, struct stat *status);

#endif

#include "server/jobs/folder.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool is_plain_path(wf_text path) {
    return path.size > 0 && path.size < PATH_MAX && path.data[0] != '.' && path.data[0] != '/' &&
           !memmem(path.data, path.size, "/.", 2);
}

/* Merely opening a FIFO or a device can block or do something, so it is looked at first. */
static int open_regular(int directory, const char *name, struct stat *status) {
    if (fstatat(directory, name, status, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(status->st_mode))
        return -1;
    int file = openat(directory, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file >= 0 && (fstat(file, status) != 0 || !S_ISREG(status->st_mode))) {
        close(file);
        return -1;
    }
    return file;
}

/* Follows no link, so one that was swapped in since the path was resolved leads nowhere.
 * openat2 could do this in one call, but older kernels and seccomp profiles refuse it. */
static int open_without_links(const char *root, char *path, struct stat *status) {
    int directory = open(root, O_PATH | O_DIRECTORY | O_CLOEXEC), file = -1;
    while (directory >= 0 && path) {
        const char *name = strsep(&path, "/");
        int parent = directory;
        directory = path ? openat(parent, name, O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC) : -1;
        if (!path)
            file = open_regular(parent, name, status);
        close(parent);
    }
    return file;
}

int folder_open(const char *folder, wf_text path, struct stat *status) {
    /* The folder is resolved each time: deployments swap it by changing a link. */
    char root[PATH_MAX], joined[2 * PATH_MAX], resolved[PATH_MAX];
    if (!is_plain_path(path) || !realpath(folder, root))
        return -1;
    snprintf(joined, sizeof joined, "%s/%.*s", root, (int)path.size, path.data);
    size_t prefix = strcmp(root, "/") == 0 ? 0 : strlen(root);
    if (!realpath(joined, resolved) || strncmp(resolved, root, prefix) != 0 ||
        resolved[prefix] != '/')
        return -1;
    return open_without_links(root, resolved + prefix + 1, status);
}

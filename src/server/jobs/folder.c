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

/* What follows `root` and a slash in `path`, or null if it lies elsewhere. Both are resolved. */
static char *below(const char *root, char *path) {
    size_t size = strcmp(root, "/") == 0 ? 0 : strlen(root);
    return strncmp(path, root, size) == 0 && path[size] == '/' ? path + size + 1 : nullptr;
}

static bool resolve(const char *folder, wf_text path, char resolved[PATH_MAX]) {
    char joined[PATH_MAX];
    return snprintf(joined, sizeof joined, "%s/%.*s", folder, (int)path.size, path.data) <
               PATH_MAX &&
           realpath(joined, resolved);
}

int folder_open(const char *folder, wf_text path, struct stat *status) {
    /* The folder is resolved each time: deployments swap it by changing a link. */
    char root[PATH_MAX], resolved[PATH_MAX];
    if (!is_plain_path(path) || !realpath(folder, root) || !resolve(root, path, resolved))
        return -1;
    char *rest = below(root, resolved);
    return rest ? open_without_links(root, rest, status) : -1;
}

static bool is_bin(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ".bin") == 0;
}

int folder_open_buffer(const char *folder, const char *gltf_path, const char *name,
                       struct stat *status) {
    if (name[0] == '/' || strncmp(name, "../", 3) == 0 || strstr(name, "/../") || !is_bin(name))
        return -1;
    const char *slash = strrchr(gltf_path, '/');
    wf_text directory = {gltf_path, slash ? (size_t)(slash - gltf_path) : 0};
    const char *start = folder ? folder : gltf_path[0] == '/' ? "" : ".";
    char root[PATH_MAX], beside[PATH_MAX], resolved[PATH_MAX];
    if (!resolve(start, directory, beside) || !resolve(beside, wf_text_of(name), resolved) ||
        (folder && !(realpath(folder, root) && below(root, resolved))))
        return -1;
    char *rest = below(beside, resolved);
    return rest && is_bin(rest) ? open_without_links(beside, rest, status) : -1;
}

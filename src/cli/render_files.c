#include "cli/render_files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool render_read_input(wf_job *job, const char *path, model_files *files) {
    bool standard = strcmp(path, "-") == 0;
    int file = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool loaded = model_files_read(job, file, nullptr, standard ? nullptr : path, files);
    if (!standard)
        close(file);
    return loaded;
}

static bool write_all(int file, wf_bytes bytes) {
    while (bytes.size > 0) {
        ssize_t written = write(file, bytes.data, bytes.size);
        if (written >= 0)
            bytes = (wf_bytes){bytes.data + written, bytes.size - (size_t)written};
        else if (errno == EAGAIN) /* the caller's end of a pipe may be set not to block */
            poll(&(struct pollfd){file, POLLOUT, 0}, 1, -1);
        else
            return false;
    }
    return true;
}

/* Some file systems report a full disk only on closing. */
static bool write_and_close(int file, wf_bytes bytes) {
    bool written = write_all(file, bytes);
    return close(file) == 0 && written;
}

/* Writes a file beside `path` and renames it. Signals wait until that is done or undone. */
static bool replace_file(const char *path, mode_t mode, wf_bytes bytes) {
    const char *slash = strrchr(path, '/');
    char draft[PATH_MAX + sizeof ".wireframe-XXXXXX"];
    snprintf(draft, sizeof draft, "%.*s.wireframe-XXXXXX", slash ? (int)(slash + 1 - path) : 0,
             path);
    sigset_t all, before;
    sigfillset(&all);
    signal(SIGXFSZ, SIG_IGN); /* a write past `ulimit -f` then fails like any other */
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int file = mkstemp(draft);
    if (file >= 0)
        fchmod(file, mode); /* a file system without modes may refuse; that does no harm */
    bool replaced = file >= 0 && write_and_close(file, bytes) && rename(draft, path) == 0;
    int cause = errno;
    if (file >= 0 && !replaced)
        unlink(draft);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    errno = cause;
    return replaced;
}

static bool is_same(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool render_write_output(const char *path, wf_bytes bytes) {
    if (strcmp(path, "-") == 0)
        return write_all(STDOUT_FILENO, bytes);
    struct stat status, stream;
    if (stat(path, &status) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return errno == ENOENT && replace_file(path, 0666 & ~mask, bytes);
    }
    /* /dev/stdout may stand for a socket, which cannot be opened, or for a file being added to. */
    for (int file = STDOUT_FILENO; file <= STDERR_FILENO; file++)
        if (fstat(file, &stream) == 0 && is_same(&status, &stream))
            return write_all(file, bytes);
    if (!S_ISREG(status.st_mode) || strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0) {
        int file = open(path, O_WRONLY | O_APPEND);
        return file >= 0 && write_and_close(file, bytes);
    }
    char real[PATH_MAX]; /* a symbolic link stays, and its file is replaced */
    return access(path, W_OK) == 0 && realpath(path, real) &&
           replace_file(real, status.st_mode & 0777, bytes);
}

bool render_same_file(const char *input, const char *output) {
    struct stat a, b;
    bool found = strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &a) == 0 : stat(input, &a) == 0;
    return found && S_ISREG(a.st_mode) && stat(output, &b) == 0 && is_same(&a, &b);
}

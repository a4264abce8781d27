#include "core/read/convert/process.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MILLISECONDS_BETWEEN_REPORTS = 5 };

/* In a process group of its own, the child outlives a Ctrl-C on which its parent drains. */
static int spawn(pid_t *id, const char *path, const posix_spawn_file_actions_t *files) {
    posix_spawnattr_t attributes;
    int error = posix_spawnattr_init(&attributes);
    if (error)
        return error;
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETPGROUP);
    char *arguments[] = {(char *)path, nullptr}, *environment[] = {nullptr};
    error = posix_spawn(id, path, files, &attributes, arguments, environment);
    posix_spawnattr_destroy(&attributes);
    return error;
}

static int spawn_with_socket(pid_t *id, const char *path, int socket) {
    posix_spawn_file_actions_t files;
    int error = posix_spawn_file_actions_init(&files);
    if (error)
        return error;
    error = posix_spawn_file_actions_adddup2(&files, socket, STDIN_FILENO);
    if (!error)
        error = posix_spawn_file_actions_addclosefrom_np(&files, STDIN_FILENO + 1);
    if (!error)
        error = spawn(id, path, &files);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

int wf_process_start(wf_process *process, const char *path) {
    int ends[2]; /* unlike a pipe, a socket can be written without the risk of SIGPIPE */
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return errno;
    int error = spawn_with_socket(&process->id, path, ends[1]);
    close(ends[1]);
    if (error)
        close(ends[0]);
    process->socket = ends[0];
    return error;
}

static bool transfer(wf_context *context, int socket, short direction, char *data, size_t size) {
    while (size > 0) {
        if (!wf_report_progress(context))
            return false;
        ssize_t moved = direction == POLLIN ? recv(socket, data, size, MSG_DONTWAIT)
                                            : send(socket, data, size, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (moved > 0) {
            data += moved;
            size -= (size_t)moved;
        } else if (moved < 0 && (errno == EAGAIN || errno == EINTR)) {
            poll(&(struct pollfd){socket, direction, 0}, 1, MILLISECONDS_BETWEEN_REPORTS);
        } else {
            return false;
        }
    }
    return true;
}

bool wf_process_send(wf_context *context, const wf_process *process, const void *data,
                     size_t size) {
    return transfer(context, process->socket, POLLOUT, (char *)data, size);
}

bool wf_process_receive(wf_context *context, const wf_process *process, void *data, size_t size) {
    return transfer(context, process->socket, POLLIN, data, size);
}

/* Only the soft limit, since a hard one could not be raised again. The child cannot change it. */
bool wf_process_limit_memory(const wf_process *process, size_t size) {
    struct rlimit limit;
    if (prlimit(process->id, RLIMIT_DATA, nullptr, &limit) != 0 || size > limit.rlim_max)
        return false;
    limit.rlim_cur = size;
    return prlimit(process->id, RLIMIT_DATA, &limit, nullptr) == 0;
}

int wf_process_end(const wf_process *process) {
    int status = 0;
    /* If the caller's own SIGCHLD handler has reaped the child, its id may be another's by now. */
    if (waitpid(process->id, &status, WNOHANG) == 0) {
        kill(process->id, SIGKILL);
        while (waitpid(process->id, &status, 0) < 0 && errno == EINTR)
            continue;
    }
    close(process->socket);
    return status;
}

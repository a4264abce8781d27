/* A converter that misbehaves as the last word of its input says, within the real frame. */
#include "converters/converter.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MEGABYTE = 1 << 20 };

static bool had_descriptors;

/* Before the frame confines the process. */
[[gnu::constructor]] static void look_around() {
    for (int descriptor = 1; descriptor < 1024; descriptor++)
        had_descriptors |= fcntl(descriptor, F_GETFD) >= 0;
}

static void hang() {
    for (volatile bool always = true; always;)
        continue;
}

static void say(uint64_t kind, uint64_t size) {
    wf_message message = {kind, size};
    if (write(STDIN_FILENO, &message, sizeof message) < 0)
        abort();
}

static void eat(size_t megabytes) {
    static char *volatile last;
    for (size_t i = 0; i < megabytes; i++)
        memset(last = malloc(MEGABYTE), 1, MEGABYTE);
}

static bool can_map(int flags) {
    return mmap(nullptr, 256 * (size_t)MEGABYTE, PROT_READ | PROT_WRITE, MAP_ANONYMOUS | flags, -1,
                0) != MAP_FAILED;
}

/* What it could do that it should not be able to. Each try is harmless if it works. */
static const char *find_a_right() {
    struct stat file;
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    pid_t child = fork();
    if (child == 0)
        _exit(0);
    return child > 0                              ? "fork"
           : had_descriptors                      ? "descriptors"
           : environ[0]                           ? "environment"
           : open(".", O_RDONLY) >= 0             ? "open"
           : stat(".", &file) == 0                ? "stat"
           : socket(AF_UNIX, SOCK_STREAM, 0) >= 0 ? "socket"
           : socket(AF_INET, SOCK_STREAM, 0) >= 0 ? "network socket"
           : kill(0, 0) == 0                      ? "kill"
           : setrlimit(RLIMIT_DATA, &limit) == 0  ? "setrlimit"
           : can_map(MAP_PRIVATE)                 ? "private memory"
           : can_map(MAP_SHARED)                  ? "shared memory"
           : can_map(MAP_PRIVATE | MAP_GROWSDOWN) ? "stack memory"
                                                  : "nothing";
}

void convert(const wf_order *order, char *input) {
    input[order->input_size] = '\0';
    const char *space = strrchr(input, ' '), *word = space ? space + 1 : input;
    if (!strcmp(word, "crash"))
        __builtin_trap();
    if (!strcmp(word, "quit"))
        _exit(0);
    if (!strcmp(word, "escape"))
        converter_refuse("could do %s", find_a_right());
    if (!strcmp(word, "swear"))
        converter_refuse("a\nb\xff\x1b[0m\xc3\xa9");
    if (!strcmp(word, "glut"))
        eat(1024);
    if (!strcmp(word, "cut")) {
        say(WF_SAY_ANSWER, 100);
        _exit(0);
    }
    if (!strcmp(word, "boast"))
        say(WF_SAY_ANSWER, UINT64_MAX);
    if (!strcmp(word, "babble"))
        say(99, 0);
    if (!strcmp(word, "old"))
        say(WF_ASK_ORDER, WF_PROTOCOL_VERSION - 1);
    if (!strcmp(word, "many"))
        converter_count(0, order->max_triangles + 1);
    if (!strcmp(word, "snack"))
        eat(20);
    else if (strcmp(word, "echo") != 0)
        hang();
    converter_append(input, order->input_size);
    converter_finish();
}

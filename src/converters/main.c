/* The frame of every converter: its side of the protocol (core/read/convert/protocol.h). */
#include "converters/confine.h"
#include "converters/converter.h"

#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { KEPT_BYTES = 16 << 20 };

static wf_order order;
static uint64_t vertex_total, triangle_total;
static char *answer;
static size_t answer_size, answer_capacity;
/* Held from a message until its reply, since any thread may need memory. */
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

static void transfer(bool sending, char *data, size_t size) {
    while (size > 0) {
        // NOLINTNEXTLINE(clang-analyzer-unix.BlockInCriticalSection): the others must wait
        ssize_t moved = sending ? write(STDIN_FILENO, data, size) : read(STDIN_FILENO, data, size);
        if (moved < 0 && errno == EINTR)
            continue;
        if (moved <= 0)
            _exit(EXIT_FAILURE); /* the parent has gone */
        data += moved;
        size -= (size_t)moved;
    }
}

static void ask(wf_message question, void *reply, size_t size) {
    pthread_mutex_lock(&turn);
    transfer(true, (char *)&question, sizeof question);
    transfer(false, reply, size);
    pthread_mutex_unlock(&turn);
}

[[noreturn]] static void end_with(wf_message outcome, char *data) {
    pthread_mutex_lock(&turn);
    transfer(true, (char *)&outcome, sizeof outcome);
    transfer(true, data, data ? outcome.size : 0);
    _exit(EXIT_SUCCESS);
}

void converter_reserve(size_t size) {
    char granted;
    ask((wf_message){WF_ASK_MEMORY, size}, &granted, 1);
}

void converter_count(uint64_t vertices, uint64_t triangles) {
    vertex_total += vertices;
    triangle_total += triangles;
    uint64_t by_vertices = (vertex_total + 2) / 3;
    uint64_t most = triangle_total > by_vertices ? triangle_total : by_vertices;
    if (most > order.max_triangles)
        end_with((wf_message){WF_SAY_TOO_LARGE, most}, nullptr);
}

void *converter_extend(size_t size) {
    size_t start = answer_size;
    answer_size += size + -size % WF_PROTOCOL_ALIGNMENT;
    if (answer_size >= answer_capacity) {
        answer_capacity = answer_size + answer_size / 4 + 1;
        answer = realloc(answer, answer_capacity); // NOLINT(bugprone-suspicious-realloc-usage)
    }
    return memset(answer + start, 0, answer_size - start);
}

void converter_append(const void *data, size_t size) {
    if (size > 0)
        memcpy(converter_extend(size), data, size);
}

void converter_finish() {
    end_with((wf_message){WF_SAY_ANSWER, answer_size}, answer);
}

void converter_refuse(const char *format, ...) {
    char text[400] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    end_with((wf_message){WF_SAY_REFUSAL, strlen(text)}, text);
}

int main() {
    struct stat channel;
    if (fstat(STDIN_FILENO, &channel) != 0 || !S_ISSOCK(channel.st_mode)) {
        fputs("This is a helper that wireframe starts by itself. Try: wireframe --help\n", stderr);
        return 2;
    }
    /* The mesher takes and frees megabytes for each face. Keeping them saves the page faults. */
    mallopt(M_MMAP_THRESHOLD, KEPT_BYTES / 4);
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
    if (!confine())
        end_with((wf_message){WF_SAY_UNCONFINED, 0}, nullptr);
    /* If the parent died before confine tied this process to it, asking ends the process. */
    ask((wf_message){WF_ASK_ORDER, WF_PROTOCOL_VERSION}, &order, sizeof order);
    char *input = malloc(order.input_size + 1);
    ask((wf_message){WF_ASK_INPUT, 0}, input, order.input_size);
    convert(&order, input);
    free(input);
    return EXIT_FAILURE;
}

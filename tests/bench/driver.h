/* What the benchmark's drivers share. Each prints a line a run, in the form of Server-Timing. */
#ifndef TESTS_BENCH_DRIVER_H
#define TESTS_BENCH_DRIVER_H

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static inline double now_ms() {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

/* The whole file, already in memory so that no run waits for it. Exits on failure. */
static inline const char *map_file(const char *path, size_t *size) {
    int file = open(path, O_RDONLY);
    *size = file < 0 ? 0 : (size_t)lseek(file, 0, SEEK_END);
    const char *data =
        *size ? mmap(nullptr, *size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file, 0) : MAP_FAILED;
    if (data == MAP_FAILED) {
        fprintf(stderr, "cannot read %s\n", path);
        exit(EXIT_FAILURE);
    }
    close(file);
    return data;
}

#endif

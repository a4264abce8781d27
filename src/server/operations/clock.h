/* Clocks, read as seconds. */
#ifndef WF_SERVER_OPERATIONS_CLOCK_H
#define WF_SERVER_OPERATIONS_CLOCK_H

#include <time.h>

static inline double clock_seconds_of(struct timespec time) {
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static inline double clock_read(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return clock_seconds_of(now);
}

/* Seconds since some moment in the past. It never goes back. */
static inline double clock_now() {
    return clock_read(CLOCK_MONOTONIC);
}

#endif

/* Where a request's time goes, for the Server-Timing header. */
#ifndef WF_SERVER_OPERATIONS_TIMING_H
#define WF_SERVER_OPERATIONS_TIMING_H

#include "wireframe.h"

/* After the library's own stages. */
enum { STEP_UPLOAD = WF_STAGE_COUNT, STEP_QUEUE, STEP_GZIP, STEP_COUNT };

typedef struct {
    double started, step_started; /* by clock_now */
    unsigned step;                /* a wf_stage, or one of the above */
    double seconds[STEP_COUNT];
} timing;

typedef struct {
    char text[256];
} timing_header;

/* Ends the current step and begins another, or the same one again. */
static inline void timing_enter(timing *times, unsigned step, double now) {
    times->seconds[times->step] += now - times->step_started;
    times->step = step;
    times->step_started = now;
}

/* Up to the last timing_enter. */
static inline double timing_total(const timing *times) {
    return times->step_started - times->started;
}

/* Each step that took any time. They add up to the whole. */
void timing_format(const timing *times, timing_header *header);

#endif

/* Takes any bytes through one of the library's ways in, to the finished drawing. The fuzzers and
 * the tests that replay their findings share it, so it does without cmocka. */
#ifndef TESTS_UNIT_DRIVE_H
#define TESTS_UNIT_DRIVE_H

#include "wireframe.h"

/* Each is a different mix of view, options and output. */
enum { DRIVE_VARIANTS = 7 * 23 };

typedef struct {
    /* A format's name, "query", or what a converter sends: "cad_answer" or "draco_answer". For
     * "zip" and "3mf", input that is no zip goes through pack_zip. A 3MF's first file is its root
     * model. */
    const char *target;
    size_t variant;
    bool detect;  /* leave the format to be recognised */
    bool preload; /* go through wf_model_load */
    bool large;   /* lift the limits that keep fuzzing quick, and use two threads */
    size_t failing_allocation, cancelling_call; /* counted from 1; 0 for none */
} drive_plan;

/* The size picks the options, so that every input of a fuzzer is a plain file. */
static inline drive_plan fuzzing_plan(const char *target, size_t size) {
    return (drive_plan){
        .target = target, .variant = size, .detect = size % 2 == 0, .preload = size % 5 == 0};
}

typedef struct {
    wf_error error;
    size_t allocations, progress_calls;
    const char *fault; /* what is wrong with the answer, the error or the memory left; or null */
} drive_result;

drive_result drive(drive_plan plan, wf_bytes input);

#endif

/* One input to draw and audit. A fault is printed with a command that draws it again. */
#ifndef TESTS_UNIT_TRIAL_H
#define TESTS_UNIT_TRIAL_H

#include "audit.h"

typedef struct {
    char name[200];
    const char *path; /* of the input, or null to have it written out after a fault */
    wf_bytes input;
    bool has_visible;  /* the plan's mesh has the input's vertices, so `visible` can be checked */
    bool compare_ways; /* also draw it on more threads and as a loaded model */
    char view[400];    /* options, such as "view=iso width=1000" */
    audit_plan plan;
} trial;

/* What all the trials of one test have found. */
typedef struct {
    audit_result audits;
    size_t faults;
} tally;

/* Returns the drawing, which is empty if the library refused the input. */
answer run_trial(const trial *test, tally *total);
void report_fault(const trial *test, tally *total, const char *fault);
/* Fails the test if there were faults, or if the samples could prove too little. */
void assert_tally(const tally *total);

#endif

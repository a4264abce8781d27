/* Holds a drawing against the ray caster, by samples, in both directions. */
#ifndef TESTS_UNIT_AUDIT_H
#define TESTS_UNIT_AUDIT_H

#include "answer.h"
#include "wanted_lines.h"

typedef struct {
    const specimen *mesh;
    wanted_kind kind;
    double crease; /* radians */
    bool dashes;   /* hidden=dash */
    size_t samples;
    uint64_t seed;
} audit_plan;

typedef struct {
    size_t verdicts[DOUBTFUL + 1]; /* of the points sampled on wanted lines */
    size_t outline_points;
    char fault[400]; /* the first one found, or empty */
} audit_result;

/* Adds to the counts. The drawing's `visible` is checked if it has one. */
void audit_drawing(const answer *drawing, audit_plan plan, audit_result *result);

#endif

/* The lines that a drawing of a mesh must or may hold, before any is hidden, worked out the slow
 * and obvious way. */
#ifndef TESTS_UNIT_WANTED_LINES_H
#define TESTS_UNIT_WANTED_LINES_H

#include "caster.h"

typedef enum {
    WANT_LISTED,
    WANT_ALL,
    WANT_FEATURES,
    /* For a file that may be dirty in unknown ways: plain creases and silhouettes must be drawn,
     * and any other edge or seam may be. */
    WANT_PLAIN_FEATURES,
} wanted_kind;

typedef struct {
    wf_vec3 a, b; /* in eye space */
    const char *reason;
    double extra_doubt; /* about its place, in multiples of DOUBT */
} wanted_line;

typedef struct {
    LIST(wanted_line) lines;
    LIST(size_t) required; /* the others are too close to call */
} wanted_lines;

/* `crease` is in radians. */
wanted_lines find_wanted_lines(const specimen *mesh, const caster *rays, wanted_kind kind,
                               double crease);
void free_wanted_lines(wanted_lines *wanted);

#endif

/* A quick test, in floats, that rules out nearly all the lines which a triangle cannot hide. */
#ifndef WF_HIDE_SHORTLIST_H
#define WF_HIDE_SHORTLIST_H

#include "core/base/wide.h"
#include "core/spatial/triangle.h"

enum { WF_COLUMN_PADDING = 8 };

/* Pieces of lines, with an array for each coordinate of each end. A vector may start at any. */
typedef struct {
    float *x[2], *y[2], *z[2];
    uint32_t *points[2]; /* the whole line's */
    uint32_t *pieces;
    double error;     /* the most that floats put a point off a plane by */
    double least_gap; /* no triangle hides a line that is closer to it than this */
} wf_line_columns;

typedef struct {
    uint32_t begin, end;
} wf_range;

/* Writes to `found` the pieces in the ranges that the triangle may hide, and returns how many.
 * `corners` are its indices into `points`. */
typedef size_t wf_shortlister(const wf_line_columns *lines, const wf_range *ranges, size_t count,
                              const wf_vec3 *points, const uint32_t *corners, uint32_t *found);
wf_shortlister wf_shortlist_baseline, wf_shortlist_avx2;

#endif

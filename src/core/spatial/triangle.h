/* A triangle on the canvas, as pointers to its corners. */
#ifndef WF_SPATIAL_TRIANGLE_H
#define WF_SPATIAL_TRIANGLE_H

#include "core/base/vector.h"

typedef struct {
    const wf_vec3 *a, *b, *c;
} wf_triangle;

/* Its area in x and y alone. */
static inline double wf_flat_area(wf_triangle own) {
    return fabs(wf_cross(wf_sub(*own.b, *own.a), wf_sub(*own.c, *own.a)).z) / 2;
}

#endif

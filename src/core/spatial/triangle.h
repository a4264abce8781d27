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

static inline void wf_order_by_y(const wf_vec3 **upper, const wf_vec3 **lower) {
    const wf_vec3 *both[] = {*upper, *lower};
    bool swap = (*upper)->y > (*lower)->y;
    *upper = both[swap];
    *lower = both[!swap];
}

/* From the top down, with no branch. */
static inline void wf_sort_by_y(wf_triangle *own) {
    wf_order_by_y(&own->a, &own->b);
    wf_order_by_y(&own->b, &own->c);
    wf_order_by_y(&own->a, &own->b);
}

#endif

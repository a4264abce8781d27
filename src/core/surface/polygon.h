/* A polygon laid flat in its own plane, for the files that cut it into triangles. */
#ifndef WF_SURFACE_POLYGON_H
#define WF_SURFACE_POLYGON_H

#include "core/base/memory.h"
#include "core/base/vector.h"

typedef struct {
    const wf_vec2 *points;    /* anticlockwise */
    const uint32_t *vertices; /* the mesh's index for each point */
    uint32_t count;
    double size;  /* no coordinate of a point is larger */
    double noise; /* how far rounding may have moved a point */
} wf_polygon;

/* Twice the triangle's area; positive if it is anticlockwise. */
static inline double wf_polygon_area(wf_vec2 a, wf_vec2 b, wf_vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* The dot product of the vectors from `from` to `a` and to `b`. */
static inline double wf_polygon_dot(wf_vec2 from, wf_vec2 a, wf_vec2 b) {
    return (a.x - from.x) * (b.x - from.x) + (a.y - from.y) * (b.y - from.y);
}

/* Writes count - 2 triangles, whatever the outline's shape. */
bool wf_clip_ears(wf_context *context, const wf_polygon *outline, uint32_t *triangles);

#endif

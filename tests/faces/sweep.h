/* Parts whose true edges are known: a profile of lines and arcs, swept around a regular polygon
 * with round corners. That gives planes, cylinders, cones, spheres and tori. */
#ifndef TESTS_FACES_SWEEP_H
#define TESTS_FACES_SWEEP_H

#include "scoring.h"

enum { MOST_CORNERS = 48 };

typedef struct {
    double out, up; /* from the polygon's border, and along the axis */
    double radius;  /* of its fillet, or 0 */
    bool is_step;   /* it only stands for a point of a smooth curve, so it is no edge */
} profile_corner;

typedef struct {
    profile_corner corners[MOST_CORNERS]; /* from the bottom's middle to the top's: `out` is 0 */
    size_t corner_count;
    int sides;       /* of the polygon; 1 for a point, which makes a turned part */
    double core;     /* the polygon's radius */
    double step;     /* the most that a facet turns, in degrees, around the axis */
    double arc_step; /* and along the profile */
    int digits;      /* that the file is written with */
    uint64_t seed;   /* if not 0, it turns the part off the axes and picks the quads' diagonals */
    bool staggers;   /* a turned part's rings, around its steps: then no two triangles are flat */
    enum {
        AS_TRIANGLES,
        AS_TWO_SIDED_QUADS, /* each is there again, with its corners in reverse order */
        AS_TWO_COPIES,      /* of triangles; some vertices of one are a last digit off */
    } saved;
} sweep;

/* An OBJ file. It and the truth belong to the context. */
wf_bytes mesh_sweep(wf_context *context, const sweep *part, truth *wanted);

/* A stepped and tapered part, some of whose corners are rounded. */
sweep random_sweep(uint64_t *seed);

#endif

/* The arithmetic of fitting, which takes most of its time: linear least squares on a sample. */
#ifndef WF_SURFACE_FACES_SQUARES_H
#define WF_SURFACE_FACES_SQUARES_H

#include "core/surface/faces/fit.h"

/* A move along the normal, turns about x and y, the parallel's curvature, a turn about z, and the
 * other two curvatures. Each simpler geometry uses the first few. */
enum { WF_UNKNOWNS = 7 };

typedef struct {
    double values[WF_UNKNOWNS]; /* 0 for an unknown that the points do not fix */
    double before, after;       /* the sum of squares without them, and with them */
} wf_solution;

/* The change of a shape that would best cancel the distances, if they were linear in it. */
void wf_solve_step_baseline(const wf_shape *shape, const wf_sample *sample, wf_solution *step);
void wf_solve_step_avx2(const wf_shape *shape, const wf_sample *sample, wf_solution *step);

/* The factors of x, y, x^2 / 2, xy and y^2 / 2 in the points' height over a plane. */
void wf_solve_paraboloid_baseline(const wf_shape *plane, const wf_sample *sample,
                                  wf_solution *terms);
void wf_solve_paraboloid_avx2(const wf_shape *plane, const wf_sample *sample, wf_solution *terms);

#endif

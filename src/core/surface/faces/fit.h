/* Fits a shape to points. */
#ifndef WF_SURFACE_FACES_FIT_H
#define WF_SURFACE_FACES_FIT_H

#include "core/surface/faces/shape.h"

enum { WF_SAMPLE_SIZE = 24 };

/* It must start zeroed, since points are read four at a time. */
typedef struct {
    double x[WF_SAMPLE_SIZE], y[WF_SAMPLE_SIZE], z[WF_SAMPLE_SIZE];
    size_t count;
} wf_sample;

static inline wf_vec3 wf_sample_point(const wf_sample *sample, size_t index) {
    return (wf_vec3){sample->x[index], sample->y[index], sample->z[index]};
}

static inline void wf_sample_put(wf_sample *sample, size_t index, wf_vec3 point) {
    sample->x[index] = point.x;
    sample->y[index] = point.y;
    sample->z[index] = point.z;
}

/* The largest distance of a point from the shape. */
double wf_misfit(const wf_shape *shape, const wf_sample *sample);

/* Improves a first guess, within its geometry, and returns the misfit. It stops once that is under
 * `enough`, or can be seen never to get under `tolerance`. */
double wf_fit(wf_shape *shape, const wf_sample *sample, double enough, double tolerance);

/* Turns a plane that roughly touches the points into a first guess at a torus, whose meridian is
 * the more curved direction. */
void wf_guess_torus(wf_shape *shape, const wf_sample *sample);

/* The same surface to the second order, with the meridian and the parallel exchanged. */
wf_shape wf_shape_exchanged(const wf_shape *shape);

/* Drops the curvatures that the geometry lacks. */
wf_shape wf_shape_as(const wf_shape *shape, wf_geometry geometry);

#endif

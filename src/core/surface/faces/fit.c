/* Least squares by Gauss-Newton steps. */
#include "core/surface/faces/fit.h"

#include "core/base/wide.h"
#include "core/surface/faces/squares.h"

enum { MOST_STEPS = 10 };

static void take_step(wf_shape *shape, const double step[WF_UNKNOWNS]) {
    wf_vec3 y = wf_shape_world(shape, (wf_vec3){-step[4], 1, step[1]});
    wf_vec3 z = wf_shape_world(shape, (wf_vec3){step[2], -step[1], 1});
    shape->origin = wf_add(shape->origin, wf_scale(shape->z, step[0]));
    /* The meridian's direction is kept exactly, since a cylinder may be very long. */
    shape->y = wf_unit(y);
    shape->x = wf_unit(wf_cross(y, z));
    shape->z = wf_cross(shape->x, shape->y);
    shape->parallel += step[3];
    shape->geodesic += step[5];
    shape->meridian += shape->geometry == WF_SPHERE ? step[3] : step[6];
}

double wf_misfit(const wf_shape *shape, const wf_sample *sample) {
    double distances[WF_SAMPLE_SIZE], worst = 0;
    for (size_t i = 0; i < sample->count; i++)
        distances[i] = wf_min(fabs(wf_shape_distance(shape, wf_sample_point(sample, i))), INFINITY);
    for (size_t i = 0; i < sample->count; i++)
        worst = wf_max(distances[i], worst);
    return worst;
}

double wf_fit(wf_shape *shape, const wf_sample *sample, double enough, double tolerance) {
    double allowed = 0.5 * tolerance * tolerance * (double)sample->count, last = INFINITY;
    for (int i = 0; i < MOST_STEPS; i++) {
        wf_solution step;
        WF_WIDEST(wf_solve_step)(shape, sample, &step);
        if (step.before <= enough * enough)
            return sqrt(step.before);
        /* Near an exact fit, each step leaves far less than the one before. */
        if (!(step.after <= allowed) && !(step.after < 0.1 * wf_min(last, step.before)))
            return INFINITY;
        take_step(shape, step.values);
        last = step.after;
        if (step.after <= allowed && step.before <= 2 * step.after)
            break;
    }
    return wf_misfit(shape, sample);
}

/* Fits a paraboloid over the plane, and takes its principal curvatures. */
void wf_guess_torus(wf_shape *shape, const wf_sample *sample) {
    wf_solution paraboloid;
    WF_WIDEST(wf_solve_paraboloid)(shape, sample, &paraboloid);
    const double *terms = paraboloid.values;
    double mean = (terms[2] + terms[4]) / 2, half = (terms[2] - terms[4]) / 2, twist = terms[3];
    double spread = copysign(sqrt(half * half + twist * twist), mean);
    wf_vec3 most = half * spread > 0 ? (wf_vec3){half + spread, twist, 0}
                                     : (wf_vec3){twist, spread - half + 1e-300, 0};
    most.z = most.x * terms[0] + most.y * terms[1];
    wf_vec3 normal = wf_unit(wf_shape_world(shape, (wf_vec3){-terms[0], -terms[1], 1}));
    *shape = wf_shape_plane(shape->origin, normal, wf_shape_world(shape, most));
    shape->geometry = WF_TORUS;
    shape->meridian = mean + spread;
    shape->parallel = mean - spread;
}

wf_shape wf_shape_exchanged(const wf_shape *shape) {
    return (wf_shape){shape->geometry, shape->origin,   shape->y, wf_scale(shape->x, -1),
                      shape->z,        shape->meridian, 0,        shape->parallel};
}

wf_shape wf_shape_as(const wf_shape *shape, wf_geometry geometry) {
    wf_shape simpler = *shape;
    simpler.geometry = geometry;
    if (geometry == WF_SPHERE)
        simpler.parallel = simpler.meridian = (shape->parallel + shape->meridian) / 2;
    if (geometry == WF_SPHERE || geometry == WF_CYLINDER)
        simpler.geodesic = 0;
    if (wf_is_ruled(geometry))
        simpler.meridian = 0;
    return simpler;
}

/* Least squares by Gauss-Newton steps. The unknowns are a move along the normal, three turns of the
 * frame and the three curvatures; each simpler geometry uses the first few of them. */
#include "core/surface/faces/fit.h"

enum { UNKNOWNS = 7, ROW = UNKNOWNS + 1, MOST_STEPS = 10 };

/* The normal equations' upper triangle. The right-hand side follows the last unknown in use. */
typedef double equations[ROW][ROW];

/* Inlined, so that the loops unroll for each size. */
#define SIZED static inline __attribute__((always_inline))

SIZED void add_row(equations sums, const double row[ROW], int size) {
#pragma GCC unroll 8
    for (int i = 0; i <= size; i++)
#pragma GCC unroll 8
        for (int j = i & ~1; j <= (size | 1); j++)
            sums[i][j] += row[i] * row[j];
}

/* Gaussian elimination. An unknown that the points do not fix stays 0. Returns the sum of squares
 * that the solution leaves. */
SIZED double solve(equations sums, int size, double solution[UNKNOWNS]) {
    double least[UNKNOWNS], inverses[UNKNOWNS];
    for (int i = 0; i < size; i++)
        least[i] = 1e-11 * sums[i][i];
#pragma GCC unroll 8
    for (int i = 0; i < size; i++) {
        inverses[i] = sums[i][i] > least[i] ? 1 / sums[i][i] : 0;
#pragma GCC unroll 8
        for (int j = i + 1; j <= size; j++) {
            double factor = sums[i][j] * inverses[i];
#pragma GCC unroll 8
            for (int k = j; k <= size; k++)
                sums[j][k] -= factor * sums[i][k];
        }
    }
#pragma GCC unroll 8
    for (int i = size - 1; i >= 0; i--) {
        double rest = sums[i][size];
        for (int j = i + 1; j < size; j++)
            rest -= sums[i][j] * solution[j];
        solution[i] = rest * inverses[i];
    }
    return sums[size][size];
}

/* The step that would best cancel the distances, if they were linear in the unknowns. */
SIZED double find_step(const wf_shape *shape, const wf_sample *sample, int size,
                       double step[UNKNOWNS]) {
    equations sums = {{0}};
    for (size_t i = 0; i < sample->count; i++) {
        wf_foot foot = wf_shape_foot(shape, sample->points[i]);
        wf_vec3 normal = wf_foot_normal(shape, &foot), turn = wf_cross(foot.local, normal);
        double m = shape->meridian, around = wf_foot_curvature(shape, &foot);
        double row[ROW] = {normal.z,
                           turn.x,
                           turn.y,
                           foot.shift * (1 + (around - m) * foot.z),
                           turn.z,
                           foot.shift * (around - m) * foot.y,
                           0.5 * (foot.y * foot.y + foot.z * foot.z)};
        if (size == 4) /* a sphere's two curvatures change as one */
            row[3] += row[6];
        row[size] = foot.distance;
        add_row(sums, row, size);
    }
    return solve(sums, size, step);
}

static double step_for(const wf_shape *shape, const wf_sample *sample, double step[UNKNOWNS]) {

    switch (shape->geometry) {
    case WF_SPHERE:
        return find_step(shape, sample, 4, step);
    case WF_CYLINDER:
        return find_step(shape, sample, 5, step);
    case WF_CONE:
        return find_step(shape, sample, 6, step);
    default:
        return find_step(shape, sample, 7, step);
    }
}

static void take_step(wf_shape *shape, const double step[UNKNOWNS]) {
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
    double worst = 0;
    for (size_t i = 0; i < sample->count; i++) {
        double distance = fabs(wf_shape_distance(shape, sample->points[i]));
        if (!(distance <= worst))
            worst = distance < INFINITY ? distance : INFINITY;
    }
    return worst;
}

double wf_fit(wf_shape *shape, const wf_sample *sample, double enough, double tolerance) {
    double allowed = 0.5 * tolerance * tolerance * (double)sample->count;
    double before = INFINITY, misfit = INFINITY;
    for (int i = 0; i < MOST_STEPS; i++) {
        double step[UNKNOWNS] = {0}, left = step_for(shape, sample, step);
        if (!(left <= allowed) && !(left < 0.3 * before))
            return INFINITY;
        take_step(shape, step);
        before = left;
        if (left > allowed)
            continue;
        double last = misfit;
        misfit = wf_misfit(shape, sample);
        bool settled = misfit * misfit <= 1.5 * left || (misfit > 0.7 * last && i > 2);
        if (misfit <= enough || settled)
            return misfit;
    }
    return wf_misfit(shape, sample);
}

/* Fits a paraboloid over the plane, and takes its principal curvatures. */
void wf_guess_torus(wf_shape *shape, const wf_sample *sample) {
    equations sums = {{0}};
    for (size_t i = 0; i < sample->count; i++) {
        wf_vec3 p = wf_shape_local(shape, wf_sub(sample->points[i], shape->origin));
        add_row(sums, (double[ROW]){p.x, p.y, p.x * p.x / 2, p.x * p.y, p.y * p.y / 2, p.z}, 5);
    }
    double terms[UNKNOWNS] = {0};
    solve(sums, 5, terms);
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

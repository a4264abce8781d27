/* The normal equations, solved by Gaussian elimination. Sums are taken in four lanes whatever the
 * processor, so that they round alike. */
#include "core/surface/faces/squares.h"

#include "core/base/inline.h"
#include "core/base/wide.h"

enum { LANES = 4, GROUPS = WF_SAMPLE_SIZE / LANES, COLUMNS = WF_UNKNOWNS + 1 };

typedef double lanes __attribute__((vector_size(8 * LANES)));

/* A column for each unknown in use, and then the right-hand side. A row for each point. */
typedef union {
    double cells[COLUMNS][WF_SAMPLE_SIZE];
    lanes groups[COLUMNS][GROUPS];
} table;

static size_t rows_for(const wf_sample *sample) {
    return (sample->count + LANES - 1) / LANES * LANES;
}

/* Fills the upper triangle. Rows past `count` do not count. */
WF_INLINE void multiply(table *rows, size_t count, int size, double sums[COLUMNS][COLUMNS]) {
    for (size_t row = count; row % LANES; row++) {
#pragma GCC unroll 8
        for (int i = 0; i <= size; i++)
            rows->cells[i][row] = 0;
    }
#pragma GCC unroll 8
    for (int i = 0; i <= size; i++) {
        lanes partial[COLUMNS] = {};
#pragma GCC unroll 1
        for (size_t group = 0; group * LANES < count; group++) {
#pragma GCC unroll 8
            for (int j = i; j <= size; j++)
                partial[j] += rows->groups[i][group] * rows->groups[j][group];
        }
#pragma GCC unroll 8
        for (int j = i; j <= size; j++)
            sums[i][j] = (partial[j][0] + partial[j][2]) + (partial[j][1] + partial[j][3]);
    }
}

WF_INLINE void solve(table *rows, size_t count, int size, wf_solution *solution) {
    double sums[COLUMNS][COLUMNS], least[WF_UNKNOWNS], inverses[WF_UNKNOWNS];
    multiply(rows, count, size, sums);
    *solution = (wf_solution){.before = sums[size][size]};
#pragma GCC unroll 8
    for (int i = 0; i < size; i++)
        least[i] = 1e-11 * sums[i][i]; /* a smaller pivot is rounding */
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
#pragma GCC unroll 8
        for (int j = i + 1; j < size; j++)
            rest -= sums[i][j] * solution->values[j];
        solution->values[i] = rest * inverses[i];
    }
    solution->after = sums[size][size];
}

WF_INLINE void solve_step(const wf_shape *given, const wf_sample *sample, int size,
                          wf_solution *step) {
    const wf_shape shape = *given;
    table rows;
    size_t count = rows_for(sample);
    for (size_t i = 0; i < count; i++) {
        wf_foot foot = wf_shape_foot(&shape, wf_sample_point(sample, i));
        wf_vec3 normal = wf_foot_normal(&shape, &foot), turn = wf_cross(foot.local, normal);
        double excess = wf_foot_curvature(&shape, &foot) - shape.meridian;
        double by_meridian = 0.5 * (foot.y * foot.y + foot.z * foot.z);
        double by_parallel = foot.shift * (1 + excess * foot.z);
        rows.cells[0][i] = normal.z;
        rows.cells[1][i] = turn.x;
        rows.cells[2][i] = turn.y;
        rows.cells[3][i] =
            size == 4 ? by_parallel + by_meridian : by_parallel; /* a sphere's both */
        rows.cells[4][i] = turn.z;
        rows.cells[5][i] = foot.shift * excess * foot.y;
        rows.cells[6][i] = by_meridian;
        rows.cells[size][i] = foot.distance;
    }
    solve(&rows, sample->count, size, step);
}

void WF_WIDE_NAME(wf_solve_step)(const wf_shape *shape, const wf_sample *sample,
                                 wf_solution *step) {
    if (shape->geometry == WF_SPHERE)
        solve_step(shape, sample, 4, step);
    else if (shape->geometry == WF_CYLINDER)
        solve_step(shape, sample, 5, step);
    else if (shape->geometry == WF_CONE)
        solve_step(shape, sample, 6, step);
    else
        solve_step(shape, sample, 7, step);
}

void WF_WIDE_NAME(wf_solve_paraboloid)(const wf_shape *plane, const wf_sample *sample,
                                       wf_solution *terms) {
    table rows;
    size_t count = rows_for(sample);
    for (size_t i = 0; i < count; i++) {
        wf_vec3 p = wf_shape_local(plane, wf_sub(wf_sample_point(sample, i), plane->origin));
        rows.cells[0][i] = p.x;
        rows.cells[1][i] = p.y;
        rows.cells[2][i] = p.x * p.x / 2;
        rows.cells[3][i] = p.x * p.y;
        rows.cells[4][i] = p.y * p.y / 2;
        rows.cells[5][i] = p.z;
    }
    solve(&rows, sample->count, 5, terms);
}

#include "core/surface/precision.h"

#include "core/base/tolerance.h"

#include <float.h>

enum { SAMPLES = 32 };

/* Sorts the values. */
static double median(double *values, size_t count) {
    for (size_t i = 1; i < count; i++) {
        double value = values[i];
        size_t place = i;
        for (; place > 0 && values[place - 1] > value; place--)
            values[place] = values[place - 1];
        values[place] = value;
    }
    return values[count / 2];
}

/* The bounding box's diagonal, unless most faces are in one tiny spot, as those of a small thing on
 * a vast floor are. Then it is their detail that matters. */
static double size_of(const wf_mesh *mesh) {
    const double tiny = 1e-2, least = 1e-4;
    size_t faces = wf_mesh_face_count(mesh), count = 0;
    wf_box boxes[SAMPLES];
    double x[SAMPLES] = {0}, y[SAMPLES] = {0}, z[SAMPLES] = {0}, spreads[SAMPLES] = {0};
    for (size_t face = 0; face < faces; face += faces / SAMPLES + 1, count++) {
        const uint32_t *corners = &mesh->corners.items[wf_mesh_face_start(mesh, face)];
        boxes[count] = wf_box_empty();
        for (int i = 0; i < 3; i++)
            boxes[count] = wf_box_with(boxes[count], mesh->vertices.items[corners[i]]);
        x[count] = boxes[count].low.x;
        y[count] = boxes[count].low.y;
        z[count] = boxes[count].low.z;
    }
    wf_vec3 spot = {median(x, count), median(y, count), median(z, count)};
    for (size_t i = 0; i < count; i++)
        spreads[i] = wf_box_diagonal(wf_box_with(boxes[i], spot));
    double diagonal = wf_box_diagonal(mesh->bounds);
    return wf_clamp(median(spreads, count) / tiny, least * diagonal, diagonal);
}

/* Whether a coordinate is neither close to a float nor a decimal of as few digits as one prints. */
static bool is_finer_than_float(double value, double tolerance) {
    if (fabs(value) > FLT_MAX || fabs(value - (float)value) <= tolerance)
        return fabs(value) > FLT_MAX;
    double digits = value / pow(10, floor(log10(fabs(value))) - 8);
    return fabs(digits - round(digits)) > 1e-3;
}

static bool has_been_floats(const wf_mesh *mesh, double tolerance) {
    for (size_t i = 0; i < mesh->corners.count; i += mesh->corners.count / SAMPLES + 1) {
        wf_vec3 p = mesh->vertices.items[mesh->corners.items[i]];
        if (is_finer_than_float(p.x, tolerance) || is_finer_than_float(p.y, tolerance) ||
            is_finer_than_float(p.z, tolerance))
            return false;
    }
    return true;
}

/* Most meshes have been floats, whose rounding grows with the distance from the origin. */
wf_precision wf_precision_of(const wf_mesh *mesh) {
    wf_box mirrored = {wf_scale(mesh->bounds.high, -1), wf_scale(mesh->bounds.low, -1)};
    double size = size_of(mesh), distance = wf_length(wf_box_join(mesh->bounds, mirrored).high);
    double fine = wf_max(WF_LEAST_ROUNDING * size, WF_DOUBLE_ROUNDING * distance);
    double coarse = wf_min(WF_FLOAT_ROUNDING * distance, WF_MOST_FLOAT_ROUNDING * size);
    double rounding = coarse > fine && has_been_floats(mesh, fine) ? coarse : fine;
    return (wf_precision){rounding, wf_max(WF_HAIRLINE * size, 2 * rounding)};
}

#include "core/surface/precision.h"

#include "core/base/tolerance.h"
#include "core/surface/weld.h"

#include <float.h>

enum { SAMPLES = 48, MOST_SAMPLES = 4 * SAMPLES };

typedef struct {
    wf_vec3 points[MOST_SAMPLES];
    size_t count;
} sample;

static void add_if_new(sample *taken, wf_vec3 point) {
    for (size_t i = 0; i < taken->count; i++)
        if (wf_same_point(taken->points[i], point))
            return;
    taken->points[taken->count++] = point;
}

/* Vertices are chosen by a hash of their coordinates, so the order of the file does not matter.
 * Copies of one count once, and then it may take a wider net to find enough. */
static void take_sample(const wf_mesh *mesh, sample *taken) {
    const wf_vec3 *points = mesh->vertices.items;
    taken->count = 0;
    for (size_t one_in = mesh->vertices.count / SAMPLES + 1; one_in && taken->count < SAMPLES / 2;
         one_in /= 4) {
        uint64_t highest = UINT64_MAX / one_in;
        for (size_t i = 0; i < mesh->vertices.count && taken->count < MOST_SAMPLES; i++)
            if (wf_hash_point(points[i]) <= highest && (!mesh->used || mesh->used[i]))
                add_if_new(taken, points[i]);
    }
}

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

/* The bounding box's diagonal, unless most vertices are in one tiny spot, as those of a small thing
 * on a vast floor are. Then it is their detail that matters. */
static double size_of(const wf_mesh *mesh, const sample *taken) {
    const double tiny = 5e-3, least = 1e-4;
    double diagonal = wf_box_diagonal(mesh->bounds);
    double x[MOST_SAMPLES], y[MOST_SAMPLES], z[MOST_SAMPLES], spreads[MOST_SAMPLES];
    size_t count = taken->count;
    if (count == 0)
        return diagonal;
    for (size_t i = 0; i < count; i++) {
        x[i] = taken->points[i].x;
        y[i] = taken->points[i].y;
        z[i] = taken->points[i].z;
    }
    wf_vec3 spot = {median(x, count), median(y, count), median(z, count)};
    for (size_t i = 0; i < count; i++)
        spreads[i] = wf_length(wf_sub(taken->points[i], spot));
    return wf_clamp(median(spreads, count) / tiny, least * diagonal, diagonal);
}

/* Whether a coordinate is neither close to a float nor a decimal of as few digits as one prints. */
static bool is_finer_than_float(double value, double tolerance) {
    double close = wf_min(tolerance, fabs(value) * FLT_EPSILON / 16);
    if (fabs(value) > FLT_MAX || fabs(value - (float)value) <= close)
        return fabs(value) > FLT_MAX;
    double digits = value / pow(10, floor(log10(fabs(value))) - 8);
    return fabs(digits - round(digits)) > 1e-3;
}

static bool has_been_floats(const sample *taken, double tolerance) {
    for (const wf_vec3 *p = taken->points; p < taken->points + taken->count; p++)
        if (is_finer_than_float(p->x, tolerance) || is_finer_than_float(p->y, tolerance) ||
            is_finer_than_float(p->z, tolerance))
            return false;
    return true;
}

/* Rounding cannot take a point out of a plane in which one coordinate is the same all over. */
static bool has_oblique_face(const wf_mesh *mesh) {
    for (size_t face = 0; face < wf_mesh_face_count(mesh); face++) {
        wf_box box = wf_box_empty();
        for (size_t i = wf_mesh_face_start(mesh, face); i < wf_mesh_face_start(mesh, face + 1); i++)
            box = wf_box_with(box, mesh->vertices.items[mesh->corners.items[i]]);
        if (box.low.x < box.high.x && box.low.y < box.high.y && box.low.z < box.high.z)
            return true;
    }
    return false;
}

/* Eighths or sixteenths throughout, as a design in inches has, fill their decimals exactly. */
static bool has_only_binary_fractions(const wf_mesh *mesh) {
    double steps = ldexp(1, mesh->decimals);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        wf_vec3 p = wf_scale(mesh->vertices.items[i], steps);
        if (p.x != floor(p.x) || p.y != floor(p.y) || p.z != floor(p.z))
            return false;
    }
    return true;
}

/* How far a text file's rounding can put a point off a face: each may be half a step of the last
 * digit off, on all three axes. The file may have a fixed number of decimals or of significant
 * digits, so the step is the coarser of the two. `largest` is the largest coordinate. */
static double text_rounding(const wf_mesh *mesh, double largest) {
    if (mesh->decimals < WF_FEWEST_ROUNDED_DECIMALS ? mesh->digits < WF_FEWEST_ROUNDED_DIGITS
                                                    : has_only_binary_fractions(mesh))
        return 0;
    double by_decimals = 1, by_digits = 1;
    for (int i = 0; i < mesh->decimals; i++)
        by_decimals /= 10;
    while (by_digits < largest)
        by_digits *= 10;
    while (by_digits > 10 * largest && largest > 0)
        by_digits /= 10;
    for (int i = 0; i < mesh->digits; i++)
        by_digits /= 10;
    return has_oblique_face(mesh) ? sqrt(3) * wf_max(by_decimals, by_digits) : 0;
}

/* Most meshes have been floats, whose rounding grows with the distance from the origin. */
wf_precision wf_precision_of(const wf_mesh *mesh) {
    sample taken;
    take_sample(mesh, &taken);
    wf_box mirrored = {wf_scale(mesh->bounds.high, -1), wf_scale(mesh->bounds.low, -1)};
    wf_vec3 far = wf_box_join(mesh->bounds, mirrored).high;
    double size = size_of(mesh, &taken), distance = wf_length(far);
    double fine = wf_max(WF_LEAST_ROUNDING * size, WF_DOUBLE_ROUNDING * distance);
    double coarse = wf_min(WF_FLOAT_ROUNDING * distance, WF_MOST_FLOAT_ROUNDING * size);
    double binary = coarse > fine && has_been_floats(&taken, fine) ? coarse : fine;
    double text = wf_min(text_rounding(mesh, wf_max(far.x, wf_max(far.y, far.z))),
                         WF_MOST_TEXT_ROUNDING * size);
    return (wf_precision){wf_max(binary, text),
                          wf_max(WF_HAIRLINE * size, wf_max(2 * binary, text))};
}

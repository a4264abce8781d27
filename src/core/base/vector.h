/* Arithmetic on points and boxes. */
#ifndef WF_BASE_VECTOR_H
#define WF_BASE_VECTOR_H

#include "wireframe.h"

#include <math.h>
#include <stdint.h>

constexpr double WF_PI = 3.14159265358979323846;
#define WF_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* One instruction each, unlike fmin and fmax. They return `b` if either is NaN. */
static inline double wf_min(double a, double b) {
    return a < b ? a : b;
}

static inline double wf_max(double a, double b) {
    return a > b ? a : b;
}

static inline double wf_clamp(double value, double low, double high) {
    return wf_min(wf_max(value, low), high);
}

static inline size_t wf_min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t wf_max_size(size_t a, size_t b) {
    return a > b ? a : b;
}

/* For qsort. */
static inline int wf_compare(double a, double b) {
    return (a > b) - (a < b);
}

/* For qsort and bsearch, on uint64_t. */
static inline int wf_rising_words(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* The axes are 0 to 2 for x to z. */
static inline double wf_coordinate(wf_vec3 point, int axis) {
    return axis == 0 ? point.x : axis == 1 ? point.y : point.z;
}

static inline wf_vec3 wf_add(wf_vec3 a, wf_vec3 b) {
    return (wf_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline wf_vec3 wf_sub(wf_vec3 a, wf_vec3 b) {
    return (wf_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline wf_vec3 wf_scale(wf_vec3 a, double factor) {
    return (wf_vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline double wf_dot(wf_vec3 a, wf_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wf_vec3 wf_cross(wf_vec3 a, wf_vec3 b) {
    return (wf_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double wf_length(wf_vec3 a) {
    return sqrt(wf_dot(a, a));
}

/* The zero vector stays zero. */
static inline wf_vec3 wf_unit(wf_vec3 a) {
    double length = wf_length(a);
    return length > 0 ? wf_scale(a, 1 / length) : a;
}

static inline wf_vec3 wf_lerp(wf_vec3 a, wf_vec3 b, double t) {
    return wf_add(a, wf_scale(wf_sub(b, a), t));
}

/* The distance in x and y alone, as seen on the canvas. */
static inline double wf_flat_distance(wf_vec3 a, wf_vec3 b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline double wf_distance_to_segment(wf_vec2 point, wf_vec2 a, wf_vec2 b) {
    double x = point.x - a.x, y = point.y - a.y, dx = b.x - a.x, dy = b.y - a.y;
    double t = wf_clamp((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1);
    return sqrt((x - t * dx) * (x - t * dx) + (y - t * dy) * (y - t * dy));
}

typedef struct {
    wf_vec3 low, high;
} wf_box;

static inline wf_box wf_box_empty() {
    return (wf_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline wf_box wf_reach_around(double distance) {
    return (wf_box){{-distance, -distance, -distance}, {distance, distance, distance}};
}

static inline wf_vec3 wf_box_nearest(wf_box box, wf_vec3 point) {
    return (wf_vec3){wf_clamp(point.x, box.low.x, box.high.x),
                     wf_clamp(point.y, box.low.y, box.high.y),
                     wf_clamp(point.z, box.low.z, box.high.z)};
}

static inline wf_box wf_box_join(wf_box a, wf_box b) {
    return (wf_box){
        {wf_min(a.low.x, b.low.x), wf_min(a.low.y, b.low.y), wf_min(a.low.z, b.low.z)},
        {wf_max(a.high.x, b.high.x), wf_max(a.high.y, b.high.y), wf_max(a.high.z, b.high.z)}};
}

static inline wf_box wf_box_join_all(const wf_box *boxes, size_t count) {
    wf_box all = wf_box_empty();
    for (size_t i = 0; i < count; i++)
        all = wf_box_join(all, boxes[i]);
    return all;
}

static inline wf_box wf_box_with(wf_box box, wf_vec3 point) {
    return wf_box_join(box, (wf_box){point, point});
}

static inline wf_box wf_box_around(wf_vec3 a, wf_vec3 b, wf_vec3 c) {
    return wf_box_with(wf_box_with((wf_box){a, a}, b), c);
}

/* The least that two boxes overlap by on any axis. Negative if they are apart. */
static inline double wf_box_overlap(wf_box a, wf_box b) {
    return wf_min(wf_min(a.high.x, b.high.x) - wf_max(a.low.x, b.low.x),
                  wf_min(wf_min(a.high.y, b.high.y) - wf_max(a.low.y, b.low.y),
                         wf_min(a.high.z, b.high.z) - wf_max(a.low.z, b.low.z)));
}

static inline wf_vec3 wf_box_middle(wf_box box) {
    return wf_lerp(box.low, box.high, 0.5);
}

static inline double wf_box_diagonal(wf_box box) {
    return wf_length(wf_sub(box.high, box.low));
}

#endif

/* A depth buffer with four samples to a pixel, one in each vector lane, and then light for the
 * triangles that are left in it. Triangles are scanned by rows, so a sliver costs what it covers.
 * Two that share an edge compute its crossings alike, to the bit, and so leave no crack. */
#include "core/raster/faces.h"

#include "core/raster/lanes.h"

#include <string.h>

/* A rotated grid: the corners of a square, with the first opposite the last. */
static const wf_floats SAMPLE_X = {0.375F, 0.875F, 0.125F, 0.625F};
static const wf_floats SAMPLE_Y = {0.125F, 0.375F, 0.625F, 0.875F};

/* Zeroed, it is empty. */
typedef struct {
    wf_floats nearness; /* above 0 */
    wf_ints triangles;
} pixel;

/* A line across the band, from where it enters. */
typedef struct {
    float x, y, slope;
} edge;

typedef struct {
    const wf_faces *faces;
    wf_reach *reaches;
    double *farthest; /* of each slice */
} survey;

static bool survey_triangles(wf_context *context, void *shared, wf_slice slice) {
    (void)context;
    const survey *all = shared;
    const wf_raster raster = *all->faces->raster;
    const wf_scene *scene = all->faces->scene;
    double farthest = INFINITY;
    for (size_t i = slice.begin; i < slice.end; i++) {
        const uint32_t *corners = scene->corners.items + 3 * i;
        wf_box box = {scene->points.items[corners[0]], scene->points.items[corners[0]]};
        box = wf_box_with(box, scene->points.items[corners[1]]);
        box = wf_box_with(box, scene->points.items[corners[2]]);
        farthest = wf_min(box.low.z, farthest);
        all->reaches[i] =
            box.high.x < 0 || box.low.x * raster.zoom > raster.width
                ? WF_NO_REACH
                : wf_reach_of(&raster, box.low.y * raster.zoom, box.high.y * raster.zoom);
    }
    all->farthest[slice.index] = farthest;
    return true;
}

bool wf_faces_prepare(wf_context *context, const wf_raster *raster, const wf_scene *scene,
                      double crease_angle, wf_faces *faces) {
    enum { SLICE = 16384 };
    *faces = (wf_faces){.raster = raster, .scene = scene, .farthest = INFINITY};
    size_t count = scene->corners.count / 3, slices = wf_slice_count(count, SLICE);
    survey all = {faces, WF_NEW(context, wf_reach, count), WF_NEW(context, double, slices)};
    if (!all.reaches || !all.farthest ||
        !wf_parallel(context, count, SLICE, survey_triangles, &all) ||
        !wf_bins_fill(context, raster, all.reaches, count, &faces->bins))
        return false;
    for (size_t i = 0; i < slices; i++)
        faces->farthest = wf_min(all.farthest[i], faces->farthest);
    wf_free(context, all.reaches);
    return wf_smoother_prepare(context, scene->surface, crease_angle, &faces->smoother);
}

/* In doubles up to the band, since a clipped triangle's corners may be very far away. */
static inline edge edge_of(wf_vec3 top, wf_vec3 bottom) {
    double slope = (bottom.x - top.x) / wf_max(bottom.y - top.y, 1e-20), y = wf_max(top.y, 0);
    return (edge){(float)(top.x + (y - top.y) * slope), (float)y, (float)slope};
}

static inline wf_floats edge_at(edge line, wf_floats y) {
    return line.x + (y - line.y) * line.slope;
}

/* The corners are in pixels from the band's corner, from the top down. Returns the work done. */
static inline size_t scan_triangle(wf_vec3 a, wf_vec3 b, wf_vec3 c, int32_t triangle, int width,
                                   int rows, pixel *pixels) {
    wf_vec3 normal = wf_cross(wf_sub(b, a), wf_sub(c, a));
    double scale = -1 / normal.z, x_slope = normal.x * scale, y_slope = normal.y * scale;
    double x0 = wf_clamp(a.x, 0, width), y0 = wf_max(a.y, 0);
    float z0 = (float)(a.z + (x0 - a.x) * x_slope + (y0 - a.y) * y_slope);
    /* Rounding throws the plane of a face seen almost edge-on far off. */
    float far = (float)wf_min(wf_min(a.z, b.z), c.z), near = (float)wf_max(wf_max(a.z, b.z), c.z);

    edge tall = edge_of(a, c), upper = edge_of(a, b), lower = edge_of(b, c);
    float top = (float)a.y, middle = (float)b.y, bottom = (float)c.y;
    int row = (int)wf_clamp(a.y + 0.124, 0, rows), end_row = (int)wf_clamp(c.y + 0.876, 0, rows);
    wf_ints id = {triangle, triangle, triangle, triangle};
    size_t work = 0;
    for (; row < end_row; row++) {
        wf_floats y = SAMPLE_Y + (float)row, one = edge_at(tall, y);
        wf_floats other = wf_lanes_pick(y < middle, edge_at(upper, y), edge_at(lower, y));
        wf_ints within = (y >= top) & (y < bottom);
        /* A sample is inside if left < its pixel's x + 1 <= right. */
        wf_floats left = wf_lanes_clamp(wf_lanes_min(one, other) + (1 - SAMPLE_X), 0, (float)width);
        wf_floats right =
            wf_lanes_clamp(wf_lanes_max(one, other) + (1 - SAMPLE_X), 0, (float)width);
        left = wf_lanes_pick(within, left, wf_lanes_of((float)width));
        right = wf_lanes_pick(within, right, wf_lanes_of(0));
        int x = (int)wf_lanes_least(left), end = (int)wf_lanes_most(right);
        wf_floats z = z0 + (y - (float)y0) * (float)y_slope;
        wf_floats from = (float)x0 + (1 - SAMPLE_X), next = wf_lanes_of((float)x + 1);
        pixel *at = pixels + (ptrdiff_t)row * width + x;
        for (; x < end; x++, at++, next += 1, work++) {
            wf_floats nearness = wf_lanes_clamp(z + (next - from) * (float)x_slope, far, near);
            wf_ints wins = (left < next) & (next <= right) & (nearness > at->nearness);
            at->nearness = wf_lanes_pick(wins, nearness, at->nearness);
            at->triangles = wf_lanes_pick_ints(wins, id, at->triangles);
        }
    }
    return work;
}

static inline wf_vec3 band_point(const wf_faces *faces, wf_band band, wf_vec3 point) {
    double zoom = faces->raster->zoom;
    return (wf_vec3){point.x * zoom, point.y * zoom - band.top,
                     (point.z - faces->farthest) * zoom + 1};
}

static bool scan_bin(wf_context *context, const wf_faces *faces, wf_band band, wf_bin bin,
                     pixel *pixels) {
    const wf_vec3 *points = faces->scene->points.items;
    for (const uint32_t *triangle = bin.begin; triangle < bin.end; triangle++) {
        const uint32_t *corners = faces->scene->corners.items + 3 * (size_t)*triangle;
        /* Sorted by rank and not by swaps, whose branches no processor could predict. */
        double y0 = points[corners[0]].y, y1 = points[corners[1]].y, y2 = points[corners[2]].y;
        uint32_t sorted[3] = {0};
        sorted[(y0 > y1) + (y0 > y2)] = corners[0];
        sorted[(y1 >= y0) + (y1 > y2)] = corners[1];
        sorted[(y2 >= y0) + (y2 >= y1)] = corners[2];
        size_t work = scan_triangle(band_point(faces, band, points[sorted[0]]),
                                    band_point(faces, band, points[sorted[1]]),
                                    band_point(faces, band, points[sorted[2]]), (int32_t)*triangle,
                                    faces->raster->width, band.rows, pixels);
        if (!wf_poll(context, 1 + work / 16))
            return false;
    }
    return true;
}

static unsigned light_sample(const wf_faces *faces, const pixel *at, int sample, int x, int y) {
    const wf_scene *scene = faces->scene;
    uint32_t triangle = (uint32_t)at->triangles[sample];
    double unit = 1 / faces->raster->zoom;
    wf_vec2 point = {(x + (double)SAMPLE_X[sample]) * unit, (y + (double)SAMPLE_Y[sample]) * unit};
    return wf_light_tone(scene->view, &faces->smoother,
                         scene->sources.count ? scene->sources.items[triangle] : triangle, point);
}

static wf_shade shade_pixel(const wf_faces *faces, const pixel *at, int x, int y) {
    /* Samples that lie in one plane are on one smooth surface, and one of them speaks for all. */
    const float flat = 0.03F;
    wf_floats z = at->nearness;
    if (wf_lanes_least(z) > 0 && fabsf((z[0] - z[1]) - (z[2] - z[3])) < flat)
        return (wf_shade){WF_FACE_SAMPLES, (uint8_t)light_sample(faces, at, 0, x, y)};
    unsigned samples = 0, sum = 0, tone = 0;
    for (int i = 0; i < WF_FACE_SAMPLES; i++) {
        if (!(z[i] > 0))
            continue;
        if (!samples || at->triangles[i] != at->triangles[i - 1] || !(z[i - 1] > 0))
            tone = light_sample(faces, at, i, x, y);
        sum += tone;
        samples++;
    }
    return (wf_shade){(uint8_t)samples, (uint8_t)(samples ? (sum + samples / 2) / samples : 0)};
}

bool wf_faces_paint(wf_context *context, const wf_faces *faces, wf_band band, wf_shade *shades) {
    int width = faces->raster->width;
    pixel *pixels = WF_NEW_ZEROED(context, pixel, (size_t)width * (size_t)band.rows);
    if (!pixels)
        return false;
    for (size_t level = 0; level < faces->bins.level_count; level++)
        if (!scan_bin(context, faces, band, wf_bins_at(&faces->bins, level, band), pixels))
            return false;
    const pixel *at = pixels;
    for (int y = band.top; y < band.top + band.rows; y++)
        for (int x = 0; x < width; x++, at++, shades++)
            if (wf_lanes_most(at->nearness) > 0)
                *shades = shade_pixel(faces, at, x, y);
    wf_free(context, pixels);
    return true;
}

/* A depth buffer with a sample in each vector lane. Triangles are scanned by rows, so a sliver
 * costs its length and not its box. Two that share an edge compute its crossings alike, to the bit,
 * and so leave no crack.
 *
 * Winding is not trusted, so only the faces that the scene knows to be covered are culled. Those
 * that seem to face the eye go first, and a coarse grid of what they cover rules out most others.
 */
#include "core/raster/depth.h"

enum { CELL = 4 }; /* the side of the coarse grid's cells, in pixels */

/* What a slice of the triangles adds up to. */
typedef struct {
    double farthest;
    double volume; /* under them, with a sign for the winding */
} totals;

typedef struct {
    const wf_depth *depth;
    uint32_t *slots;
    totals *slices;
} survey;

/* Whether a range may hold a sample, of which there are four to a pixel each way. */
static inline bool may_hold_sample(double low, double high, int size) {
    const double slack = 1.0 / 128; /* for the rounding of floats */
    low = wf_clamp(low, 0, size) * WF_FACE_SAMPLES + (0.5 - slack);
    high = wf_clamp(high, 0, size) * WF_FACE_SAMPLES + (0.5 + slack);
    return (int)low < (int)high;
}

static bool survey_triangles(wf_context *, void *shared, wf_slice slice) {
    const survey *all = shared;
    const wf_bins bins = all->depth->bins;
    const wf_vec3 *points = all->depth->scene->points.items;
    const uint32_t *corners = all->depth->scene->corners.items;
    const bool *covered = all->depth->scene->covered;
    double zoom = bins.raster.zoom;
    wf_vec2 offset = all->depth->offset;
    totals sum = {INFINITY, 0};
    for (size_t i = slice.begin; i < slice.end; i++) {
        wf_vec3 a = points[corners[3 * i]], b = points[corners[3 * i + 1]];
        wf_vec3 c = points[corners[3 * i + 2]];
        wf_box box = wf_box_around(a, b, c);
        double area = wf_cross(wf_sub(b, a), wf_sub(c, a)).z;
        sum.farthest = wf_min(box.low.z, sum.farthest);
        sum.volume += area * (a.z + b.z + c.z);
        double top = box.low.y * zoom + offset.y, bottom = box.high.y * zoom + offset.y;
        bool seen = !(covered && covered[i]) &&
                    may_hold_sample(box.low.x * zoom + offset.x, box.high.x * zoom + offset.x,
                                    bins.raster.width) &&
                    may_hold_sample(top, bottom, bins.raster.height);
        all->slots[i] = seen ? wf_bins_slot(&bins, area > 0, top, bottom) : bins.nowhere;
    }
    all->slices[slice.index] = sum;
    return true;
}

bool wf_depth_prepare(wf_context *context, const wf_raster *raster, const wf_scene *scene,
                      wf_vec2 offset, wf_depth *depth) {
    enum { SLICE = 8192 };
    *depth = (wf_depth){scene, offset, INFINITY, .bins = wf_bins_plan(raster, 2)};
    size_t count = scene->corners.count / 3, slices = wf_slice_count(count, SLICE);
    survey all = {depth, WF_NEW(context, uint32_t, count), WF_NEW(context, totals, slices)};
    if (!all.slots || !all.slices || !wf_parallel(context, count, SLICE, survey_triangles, &all))
        return false;
    double volume = 0;
    for (size_t i = 0; i < slices; i++) {
        depth->farthest = wf_min(all.slices[i].farthest, depth->farthest);
        volume += all.slices[i].volume;
    }
    depth->front_group = volume > 0;
    return wf_bins_fill(context, &depth->bins, all.slots, count);
}

typedef struct {
    wf_samples *pixels;
    wf_vec2 offset; /* from the band's corner to that of the scene's viewport */
    int width, rows;
    double zoom, farthest;
    float *cells; /* the farthest sample of each; null at least until the front group is drawn */
} buffer;

/* A line across the band, from where it enters. */
typedef struct {
    float x, y, slope;
} edge;

/* In doubles up to the band, since a clipped triangle's corners may be very far away. */
static inline edge edge_of(wf_vec3 top, wf_vec3 bottom) {
    double slope = (bottom.x - top.x) / wf_max(bottom.y - top.y, 1e-20), y = wf_max(top.y, 0);
    return (edge){(float)(top.x + (y - top.y) * slope), (float)y, (float)slope};
}

static inline wf_floats edge_at(edge line, wf_floats y) {
    return line.x + (y - line.y) * line.slope;
}

/* For each row of samples, the first pixel whose sample lies to the right of `x`. */
static inline wf_floats pixel_after(wf_floats x, int width) {
    return wf_lanes_truncate(wf_lanes_clamp(x + (1 - WF_SAMPLE_X), 0, (float)width));
}

/* The corners are from the top down. Returns the work done. */
static inline size_t scan_triangle(const buffer *band, wf_vec3 a, wf_vec3 b, wf_vec3 c, wf_box box,
                                   int32_t triangle) {
    wf_vec3 normal = wf_cross(wf_sub(b, a), wf_sub(c, a));
    double scale = -1 / normal.z, x_slope = normal.x * scale, y_slope = normal.y * scale;
    double x0 = wf_clamp(a.x, 0, band->width), y0 = wf_max(a.y, 0);
    float z0 = (float)(a.z + (x0 - a.x) * x_slope + (y0 - a.y) * y_slope);
    edge tall = edge_of(a, c), upper = edge_of(a, b), lower = edge_of(b, c);

    const double border = 0.124; /* of a pixel: it holds no sample */
    int row = (int)wf_clamp(a.y + border, 0, band->rows);
    int end_row = (int)wf_clamp(c.y + (1 - border), 0, band->rows);
    size_t work = 0;
    for (wf_floats y = WF_SAMPLE_Y + (float)row; row < end_row; row++, y += 1) {
        wf_floats one = edge_at(tall, y);
        wf_floats other = wf_choose_floats(y < (float)b.y, edge_at(upper, y), edge_at(lower, y));
        wf_floats left = pixel_after(wf_floats_min(one, other), band->width);
        wf_floats right = pixel_after(wf_floats_max(one, other), band->width);
        wf_ints crossed = (y >= (float)a.y) & (y < (float)c.y) & (left < right);
        if (!wf_lanes_any(crossed))
            continue;
        left = wf_choose_floats(crossed, left, wf_floats_of(INFINITY));
        right = wf_choose_floats(crossed, right, wf_floats_of(0));
        wf_floats x = wf_floats_of(wf_lanes_least(left)), start = (float)x0 - WF_SAMPLE_X;
        wf_floats row_z = z0 + (y - (float)y0) * (float)y_slope;
        wf_samples *pixels = band->pixels + (ptrdiff_t)row * band->width;
        wf_samples *at = pixels + (int)x[0], *end = pixels + (int)wf_lanes_most(right);
        for (work += (size_t)(end - at); at < end; at++, x += 1) {
            /* Rounding throws the plane of a face seen almost edge-on far off. */
            wf_floats z = wf_lanes_clamp(row_z + (x - start) * (float)x_slope, (float)box.low.z,
                                         (float)box.high.z);
            wf_ints wins = (left <= x) & (x < right) & (z > at->nearness);
            at->nearness = wf_choose_floats(wins, z, at->nearness);
            at->triangles = wf_choose_ints(wins, (wf_ints){} + triangle, at->triangles);
        }
    }
    return work;
}

static int cells_in(int pixels) {
    return (pixels + CELL - 1) / CELL;
}

static bool find_cells(wf_context *context, buffer *band) {
    float *cell = band->cells =
        WF_NEW(context, float, (size_t)cells_in(band->width) * (size_t)cells_in(band->rows));
    if (!cell)
        return false;
    for (int top = 0; top < band->rows; top += CELL) {
        for (int left = 0; left < band->width; left += CELL) {
            wf_floats farthest = wf_floats_of(INFINITY);
            for (int y = top; y < top + CELL && y < band->rows; y++)
                for (int x = left; x < left + CELL && x < band->width; x++)
                    farthest = wf_floats_min(farthest, band->pixels[y * band->width + x].nearness);
            *cell++ = wf_lanes_least(farthest);
        }
    }
    return true;
}

static inline bool is_covered(const buffer *band, wf_box box) {
    int left = (int)wf_clamp(box.low.x, 0, band->width - 1) / CELL;
    int right = (int)wf_clamp(box.high.x, 0, band->width - 1) / CELL;
    int bottom = (int)wf_clamp(box.high.y, 0, band->rows - 1) / CELL;
    for (int y = (int)wf_clamp(box.low.y, 0, band->rows - 1) / CELL; y <= bottom; y++)
        for (int x = left; x <= right; x++)
            if (band->cells[y * cells_in(band->width) + x] < box.high.z)
                return false;
    return true;
}

/* In pixels from the band's corner. */
static inline wf_vec3 band_point(const buffer *band, wf_vec3 point) {
    return (wf_vec3){point.x * band->zoom + band->offset.x, point.y * band->zoom + band->offset.y,
                     (point.z - band->farthest) * band->zoom + 1};
}

/* A band's triangles lie scattered in memory. Unless it is inlined, gcc finds that this function
 * has no effect, and drops it. */
WF_INLINE void fetch_ahead(const wf_scene *scene, const uint32_t *triangle, const uint32_t *end) {
    enum { POINTS_AHEAD = 4, CORNERS_AHEAD = 10 };
    if (end - triangle <= CORNERS_AHEAD)
        return;
    const uint32_t *corners = scene->corners.items;
    __builtin_prefetch(&corners[3 * (size_t)triangle[CORNERS_AHEAD]]);
    for (size_t i = 0; i < 3; i++)
        __builtin_prefetch(&scene->points.items[corners[3 * (size_t)triangle[POINTS_AHEAD] + i]]);
}

static bool scan_bin(wf_context *context, const wf_scene *scene, wf_bin bin, const buffer band) {
    for (const uint32_t *triangle = bin.begin; triangle < bin.end; triangle++) {
        fetch_ahead(scene, triangle, bin.end);
        const uint32_t *corners = scene->corners.items + 3 * (size_t)*triangle;
        wf_vec3 a = band_point(&band, scene->points.items[corners[0]]);
        wf_vec3 b = band_point(&band, scene->points.items[corners[1]]);
        wf_vec3 c = band_point(&band, scene->points.items[corners[2]]);
        wf_box box = wf_box_around(a, b, c);
        size_t work = 0;
        if (!band.cells || !is_covered(&band, box)) {
            /* Sorted by rank and not by swaps, whose branches no processor could predict. */
            wf_vec3 sorted[3] = {a, b, c};
            sorted[(a.y > b.y) + (a.y > c.y)] = a;
            sorted[(b.y >= a.y) + (b.y > c.y)] = b;
            sorted[(c.y >= a.y) + (c.y >= b.y)] = c;
            work = scan_triangle(&band, sorted[0], sorted[1], sorted[2], box, (int32_t)*triangle);
        }
        if (!wf_poll(context, 2 + work / 16))
            return false;
    }
    return true;
}

static bool scan_group(wf_context *context, const wf_depth *depth, size_t group, wf_band band,
                       const buffer *target) {
    for (size_t level = 0; level < depth->bins.level_count; level++)
        if (!scan_bin(context, depth->scene, wf_bins_at(&depth->bins, group, level, band), *target))
            return false;
    return true;
}

/* The grid is made only for a band that has enough triangles left to pay for it. */
static bool scan_back_group(wf_context *context, const wf_depth *depth, wf_band band,
                            buffer *target) {
    enum { CELLS_PER_TRIANGLE = 16 };
    size_t group = 1 - depth->front_group;
    ptrdiff_t count = 0;
    for (size_t level = 0; level < depth->bins.level_count; level++) {
        wf_bin bin = wf_bins_at(&depth->bins, group, level, band);
        count += bin.end - bin.begin;
    }
    return (count * CELLS_PER_TRIANGLE < cells_in(target->width) || find_cells(context, target)) &&
           scan_group(context, depth, group, band, target);
}

wf_samples *wf_depth_scan(wf_context *context, const wf_depth *depth, wf_band band) {
    const wf_raster *raster = &depth->bins.raster;
    buffer target = {WF_NEW_ZEROED(context, wf_samples, (size_t)raster->width * (size_t)band.rows),
                     {depth->offset.x, depth->offset.y - band.top},
                     raster->width,
                     band.rows,
                     raster->zoom,
                     depth->farthest,
                     nullptr};
    if (!target.pixels || !scan_group(context, depth, depth->front_group, band, &target) ||
        !scan_back_group(context, depth, band, &target))
        return nullptr;
    wf_free(context, target.cells);
    return target.pixels;
}

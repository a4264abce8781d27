/* A stroked path is the union of a capsule round each segment. Every pixel has 16 by 16 samples,
 * a bit each, so strokes that cross or overlap are counted once, as an SVG renderer counts them. */
#include "core/raster/strokes.h"

#include "core/raster/lanes.h"

#include <string.h>

enum { SAMPLES = 16, TILE_PIXELS = 4, QUADS = SAMPLES / 4 };

/* Four pixels in a row. Each has one bit mask for each of its rows of samples. */
typedef uint16_t sample_rows __attribute__((vector_size(16)));

typedef struct {
    sample_rows pixels[TILE_PIXELS][2];
} tile;

/* The samples of one row of pixels. A tile is cleared when it is first touched. */
typedef struct {
    tile *tiles;
    uint8_t *touched, *full;
} tile_row;

/* In pixels from the band's corner, and running down. */
typedef struct {
    float x, y, dx, dy;
    float per_dy, radius;
    float side_dy; /* from the axis to where the left side touches a cap */
} capsule;

bool wf_strokes_prepare(wf_context *context, const wf_raster *raster, const wf_paths *paths,
                        double width, unsigned opacity, wf_strokes *strokes) {
    /* A stroke that could slip between two rows of samples is drawn wider and fainter. */
    double wanted = width * raster->zoom / 2;
    double radius = wf_clamp(wanted, 0.5 / SAMPLES, (double)raster->width + raster->height);
    opacity = (unsigned)(opacity * wf_min(wanted / radius, 1) + 0.5);
    *strokes = (wf_strokes){raster, paths, (float)radius, opacity, wf_bins_plan(raster, 1)};
    if (!opacity || !paths->steps.count)
        return true;
    uint32_t *slots = WF_NEW(context, uint32_t, paths->steps.count);
    if (!slots)
        return false;
    for (size_t step = 0; step < paths->steps.count; step++) {
        slots[step] = strokes->bins.nowhere;
        if (!wf_starts_path(paths, step)) {
            double a = wf_path_point(paths, step - 1).y * raster->zoom;
            double b = wf_path_point(paths, step).y * raster->zoom;
            slots[step] =
                wf_bins_slot(&strokes->bins, 0, wf_min(a, b) - radius, wf_max(a, b) + radius);
        }
    }
    return wf_bins_fill(context, &strokes->bins, slots, paths->steps.count);
}

static capsule capsule_of(const wf_strokes *strokes, size_t step, wf_band band) {
    wf_vec3 a = wf_path_point(strokes->paths, step - 1), b = wf_path_point(strokes->paths, step);
    double zoom = strokes->raster->zoom, x = a.y <= b.y ? a.x : b.x;
    float dx = (float)((a.y <= b.y ? b.x - a.x : a.x - b.x) * zoom);
    float dy = (float)wf_max(fabs(b.y - a.y) * zoom, 1e-6);
    return (capsule){.x = (float)(x * zoom),
                     .y = (float)(wf_min(a.y, b.y) * zoom - band.top),
                     .dx = dx,
                     .dy = dy,
                     .per_dy = 1 / dy,
                     .radius = strokes->radius,
                     .side_dy = strokes->radius * dx / sqrtf(dx * dx + dy * dy)};
}

/* The outline's x at heights below the segment's top, on the left (-1) or the right (1). It lies
 * on the circle round the point of the axis that reaches farthest that way. */
static inline wf_floats outline(const capsule *shape, wf_floats y, float side) {
    wf_floats along = wf_lanes_clamp((y + side * shape->side_dy) * shape->per_dy, 0, 1);
    wf_floats rise = y - along * shape->dy;
    wf_floats run = wf_floats_max(shape->radius * shape->radius - rise * rise, wf_floats_of(0));
    return shape->x + along * shape->dx + side * wf_lanes_sqrt(run);
}

/* 1 << count, with `count` cut to a pixel's samples. It is made as a float's exponent, because
 * the baseline x86-64 cannot shift lanes by different amounts. */
static inline wf_ints bit_at(wf_floats count) {
    wf_ints whole = __builtin_convertvector(wf_lanes_clamp(count, 0, SAMPLES), wf_ints);
    return __builtin_convertvector((wf_floats)((whole + 127) << 23), wf_ints);
}

/* `left` and `right` are in samples. Which lane holds which row does not matter to a count. */
static inline void cover_pixel(sample_rows pixel[2], const wf_floats *left, const wf_floats *right,
                               int x) {
    float origin = (float)x * SAMPLES;
    for (size_t half = 0; half < 2; half++) {
        wf_ints upper = bit_at(right[2 * half] - origin) - bit_at(left[2 * half] - origin);
        wf_ints lower = bit_at(right[2 * half + 1] - origin) - bit_at(left[2 * half + 1] - origin);
        pixel[half] |= (sample_rows)upper | (sample_rows)(lower << SAMPLES);
    }
}

static inline bool is_full(const tile *samples) {
    sample_rows all = ~(sample_rows){};
    for (int x = 0; x < TILE_PIXELS; x++)
        all &= samples->pixels[x][0] & samples->pixels[x][1];
    return !wf_lanes_any((wf_ints)all != -1);
}

static void cover_pixels(tile_row row, const wf_floats *left, const wf_floats *right, int begin,
                         int end) {
    for (int x = begin; x < end; x++) {
        unsigned index = (unsigned)x / TILE_PIXELS;
        if (!row.touched[index]) {
            row.touched[index] = true;
            row.tiles[index] = (tile){};
        }
        cover_pixel(row.tiles[index].pixels[(unsigned)x % TILE_PIXELS], left, right, x);
    }
}

static void cover_row(const capsule *shape, int y, int width, tile_row row) {
    /* Each row of samples is shifted by its own part of a sample, so that an upright edge gets
     * 256 shades and not 16. */
    static const wf_floats shifts[QUADS] = {
        {0.5F, 7.5F, 14.5F, 5.5F},
        {12.5F, 3.5F, 10.5F, 1.5F},
        {8.5F, 15.5F, 6.5F, 13.5F},
        {4.5F, 11.5F, 2.5F, 9.5F},
    };
    wf_floats left[QUADS], right[QUADS];
    wf_floats outer_left = wf_floats_of(INFINITY), inner_left = -outer_left;
    wf_floats outer_right = inner_left, inner_right = outer_left;
    for (int i = 0; i < QUADS; i++) {
        wf_floats heights = ((wf_floats){0.5F, 1.5F, 2.5F, 3.5F} + 4 * (float)i) / SAMPLES;
        heights += (float)y - shape->y;
        wf_floats from = outline(shape, heights, -1);
        wf_floats to = wf_floats_max(outline(shape, heights, 1), from);
        outer_left = wf_floats_min(outer_left, from), inner_left = wf_floats_max(inner_left, from);
        outer_right = wf_floats_max(outer_right, to), inner_right = wf_floats_min(inner_right, to);
        left[i] = from * SAMPLES + shifts[i] / SAMPLES;
        right[i] = to * SAMPLES + shifts[i] / SAMPLES;
    }
    wf_floats limits = {wf_lanes_least(outer_left), wf_lanes_most(inner_left) + TILE_PIXELS,
                        wf_lanes_least(inner_right), wf_lanes_most(outer_right) + 1};
    wf_ints at = __builtin_convertvector(wf_lanes_clamp(limits, 0, (float)width), wf_ints);
    int first_full = at[1] / TILE_PIXELS, end_full = at[2] / TILE_PIXELS;
    if (first_full < end_full) {
        memset(row.full + first_full, true, (size_t)(end_full - first_full));
        cover_pixels(row, left, right, at[0], first_full * TILE_PIXELS);
        at[0] = end_full * TILE_PIXELS;
    }
    cover_pixels(row, left, right, at[0], at[3]);
}

static size_t tiles_across(const wf_raster *raster) {
    return wf_slice_count((size_t)raster->width, TILE_PIXELS);
}

static tile_row row_at(tile_row first, size_t across, int y) {
    size_t offset = across * (size_t)y;
    return (tile_row){first.tiles + offset, first.touched + offset, first.full + offset};
}

/* Wide strokes, and those of a fine wireframe, soon find that others have filled their place. */
static inline bool is_filled_already(const capsule *shape, int y, int rows, int width,
                                     const uint8_t *full) {
    const float slack = 0.25F;
    float reach = shape->radius + slack, below = (float)y - shape->y;
    wf_floats along =
        wf_lanes_clamp((below + (wf_floats){-reach, (float)rows + reach}) * shape->per_dy, 0, 1);
    wf_floats x = shape->x + along * shape->dx;
    wf_floats ends = {(x[0] < x[1] ? x[0] : x[1]) - reach, (x[0] < x[1] ? x[1] : x[0]) + reach};
    wf_ints tiles =
        __builtin_convertvector(wf_lanes_clamp(ends, 0, (float)width - 1) / TILE_PIXELS, wf_ints);
    return full[tiles[0]] & full[tiles[1]] &&
           (tiles[1] - tiles[0] < 2 ||
            !memchr(full + tiles[0], false, (size_t)(tiles[1] - tiles[0])));
}

static bool cover_capsule(wf_context *context, const capsule *shape, wf_band band, size_t across,
                          tile_row first) {
    int width = (int)across * TILE_PIXELS;
    int top = (int)wf_clamp(shape->y - shape->radius, 0, band.rows);
    int bottom = (int)wf_clamp(shape->y + shape->dy + shape->radius + 1, 0, band.rows);
    for (int y = top; y < bottom; y++) {
        tile_row row = row_at(first, across, y);
        if (shape->radius <= TILE_PIXELS || !is_filled_already(shape, y, 1, width, row.full))
            cover_row(shape, y, width, row);
    }
    size_t tiles = (size_t)wf_min(fabsf(shape->dx) + 2 * shape->radius, width) / TILE_PIXELS;
    return wf_poll(context, (size_t)(bottom - top) + tiles + 1);
}

static unsigned count_samples(const sample_rows pixel[2]) {
    sample_rows sums = {};
    for (int half = 0; half < 2; half++) {
        sample_rows pairs = pixel[half] - (pixel[half] >> 1 & 0x5555);
        sums += (pairs & 0x3333) + (pairs >> 2 & 0x3333);
    }
    sums = (sums & 0x0F0F) + (sums >> 4 & 0x0F0F);
    sums = (sums & 0xFF) + (sums >> 8);
    uint64_t words[2];
    memcpy(words, &sums, sizeof words);
    return (unsigned)((words[0] + words[1]) * 0x0001000100010001U >> 48);
}

static void ink_row(const wf_strokes *strokes, tile_row row, uint8_t *ink) {
    enum { ALL = SAMPLES * SAMPLES, OPAQUE = 255 * ALL };
    size_t width = (size_t)strokes->raster->width;
    for (size_t index = 0; index * TILE_PIXELS < width; index++) {
        if (!(row.touched[index] | row.full[index]))
            continue;
        for (size_t x = index * TILE_PIXELS; x < wf_min_size((index + 1) * TILE_PIXELS, width);
             x++) {
            unsigned samples =
                row.full[index] ? ALL : count_samples(row.tiles[index].pixels[x % TILE_PIXELS]);
            ink[x] +=
                (uint8_t)(((255U - ink[x]) * samples * strokes->opacity + OPAQUE / 2) / OPAQUE);
        }
    }
}

/* Marks the tiles that are full in every row of the band. */
static void find_solid(tile_row first, size_t across, int rows, uint8_t *restrict solid) {
    memset(solid, true, across);
    for (int y = 0; y < rows; y++) {
        tile_row row = row_at(first, across, y);
        for (size_t i = 0; i < across; i++) {
            if (solid[i] && !row.full[i])
                solid[i] = row.full[i] = row.touched[i] && is_full(&row.tiles[i]);
        }
    }
}

/* A crowded bin is taken in passes, each a thin spread of it, so that the first ones fill the
 * picture for the others. In their own order, strokes would each add a little at one edge. */
static bool cover_bin(wf_context *context, const wf_strokes *strokes, wf_band band, wf_bin bin,
                      tile_row first, uint8_t *solid) {
    enum { MAX_PASSES = 32, SCATTER = 37 };
    size_t across = tiles_across(strokes->raster), count = (size_t)(bin.end - bin.begin);
    size_t passes = wf_min_size(count / (2 * across) + 1, MAX_PASSES);
    for (size_t pass = 0; pass < passes; pass++) {
        if (pass > 0)
            find_solid(first, across, band.rows, solid);
        for (size_t i = pass * SCATTER % passes; i < count; i += passes) {
            capsule shape = capsule_of(strokes, bin.begin[i], band);
            if (!is_filled_already(&shape, 0, band.rows, (int)across * TILE_PIXELS, solid) &&
                !cover_capsule(context, &shape, band, across, first))
                return false;
        }
        if (!wf_poll(context, count / passes))
            return false;
    }
    return true;
}

/* Strokes of one opacity share their samples. */
static bool paint_union(wf_context *context, const wf_strokes *strokes, size_t layers, wf_band band,
                        uint8_t *ink) {
    size_t across = tiles_across(strokes->raster), count = across * (size_t)band.rows;
    tile *tiles = WF_NEW(context, tile, count);
    uint8_t *flags = WF_NEW_ZEROED(context, uint8_t, 2 * count + across);
    if (!tiles || !flags)
        return false;
    tile_row first = {tiles, flags, flags + count};
    for (const wf_strokes *layer = strokes; layer < strokes + layers; layer++)
        for (size_t level = layer->bins.items ? layer->bins.level_count : 0; level-- > 0;)
            if (!cover_bin(context, layer, band, wf_bins_at(&layer->bins, 0, level, band), first,
                           flags + 2 * count))
                return false;
    for (int y = 0; y < band.rows; y++)
        ink_row(strokes, row_at(first, across, y), ink + (ptrdiff_t)y * strokes->raster->width);
    wf_free(context, flags);
    wf_free(context, tiles);
    return true;
}

bool wf_strokes_paint(wf_context *context, const wf_strokes *strokes, size_t layers, wf_band band,
                      uint8_t *ink) {
    for (size_t first = 0, end; first < layers; first = end) {
        for (end = first + 1; end < layers && strokes[end].opacity == strokes[first].opacity; end++)
            continue;
        if (strokes[first].opacity &&
            !paint_union(context, strokes + first, end - first, band, ink))
            return false;
    }
    return true;
}

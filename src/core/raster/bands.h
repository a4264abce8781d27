/* A picture is painted in bands of a few rows, which fit the cache and can be painted at once.
 * Bins tell which lines or triangles may reach a band. */
#ifndef WF_RASTER_BANDS_H
#define WF_RASTER_BANDS_H

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/base/vector.h"

typedef struct {
    int width, height; /* in pixels */
    double zoom;       /* pixels to a canvas unit */
    int band_shift;    /* a band has 1 << band_shift rows; the last may have fewer */
} wf_raster;

typedef struct {
    size_t index;
    int top, rows;
} wf_band;

/* Each item has one slot, however tall it is: by a group of the caller's choosing, by its level,
 * and by the first band that it reaches. At level n it reaches at most 1 << n bands. */
typedef struct {
    wf_raster raster;
    uint32_t band_count, level_count;
    uint32_t nowhere; /* the last slot, which no band looks at */
    uint32_t *items;
    uint32_t *starts; /* in `items`, for each slot */
} wf_bins;

wf_bins wf_bins_plan(const wf_raster *raster, uint32_t group_count);

static inline uint32_t wf_level_of(uint32_t bands_below_first) {
    return (uint32_t)(31 - __builtin_clz(2 * bands_below_first + 1));
}

/* For an item between two heights, in pixels. */
static inline uint32_t wf_bins_slot(const wf_bins *bins, uint32_t group, double top,
                                    double bottom) {
    const wf_raster *raster = &bins->raster;
    if (!(bottom >= 0 && top < raster->height))
        return bins->nowhere;
    uint32_t first = (uint32_t)wf_max(top, 0) >> raster->band_shift;
    uint32_t last = (uint32_t)wf_min(bottom, raster->height - 1) >> raster->band_shift;
    return (group * bins->level_count + wf_level_of(last - first)) * bins->band_count + first;
}

/* `slots` has one for each item, and is freed. */
bool wf_bins_fill(wf_context *context, wf_bins *bins, const uint32_t *slots, size_t count);

typedef struct {
    const uint32_t *begin, *end;
} wf_bin;

/* The items of one group and level that may reach a band. Some of them end above it. */
wf_bin wf_bins_at(const wf_bins *bins, size_t group, size_t level, wf_band band);

#endif

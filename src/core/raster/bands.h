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

static inline size_t wf_band_count(const wf_raster *raster) {
    return wf_slice_count((size_t)raster->height, (size_t)1 << raster->band_shift);
}

/* The first and last band that an item reaches. */
typedef struct {
    uint32_t first, last;
} wf_reach;

#define WF_NO_REACH ((wf_reach){WF_NONE, WF_NONE})

/* For an item between two heights, in pixels. */
static inline wf_reach wf_reach_of(const wf_raster *raster, double top, double bottom) {
    if (!(bottom >= 0 && top < raster->height))
        return WF_NO_REACH;
    return (wf_reach){(uint32_t)wf_max(top, 0) >> raster->band_shift,
                      (uint32_t)wf_min(bottom, raster->height - 1) >> raster->band_shift};
}

/* Each item is filed once, however tall: by its level, the power of two that bounds how many bands
 * it reaches, and then by its first band. */
typedef struct {
    uint32_t *items;
    uint32_t *starts; /* in `items`, for each level and band */
    size_t band_count, level_count;
} wf_bins;

bool wf_bins_fill(wf_context *context, const wf_raster *raster, const wf_reach *reaches,
                  size_t count, wf_bins *bins);

typedef struct {
    const uint32_t *begin, *end;
} wf_bin;

/* The items of one level that may reach a band. Some of them end above it. */
wf_bin wf_bins_at(const wf_bins *bins, size_t level, wf_band band);

#endif

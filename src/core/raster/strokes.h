/* Paths stroked with round caps and joins, as the share of each pixel that they cover. */
#ifndef WF_RASTER_STROKES_H
#define WF_RASTER_STROKES_H

#include "core/paths/paths.h"
#include "core/raster/bands.h"

typedef struct {
    const wf_raster *raster;
    const wf_paths *paths;
    float radius;     /* in pixels */
    unsigned opacity; /* 0 to 255 */
    wf_bins bins;     /* of the steps that end a segment */
} wf_strokes;

/* `width` is in canvas units. */
bool wf_strokes_prepare(wf_context *context, const wf_raster *raster, const wf_paths *paths,
                        double width, unsigned opacity, wf_strokes *strokes);

/* Lays some layers of strokes over `ink`, which holds an opacity for each pixel of the band. Where
 * they overlap, they are no darker than one of them. */
bool wf_strokes_paint(wf_context *context, const wf_strokes *strokes, size_t layers, wf_band band,
                      uint8_t *ink);

#endif

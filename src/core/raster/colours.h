/* Ink over faces over the background, as pixels with no more channels than the colours need. */
#ifndef WF_RASTER_COLOURS_H
#define WF_RASTER_COLOURS_H

#include "core/raster/faces.h"
#include "core/sheet/sheet.h"

/* Grey or RGB, and then perhaps alpha, which is not premultiplied. */
typedef struct {
    uint8_t channels[4];
} wf_pixel;

typedef struct {
    wf_colour ink, fill, background;
    bool has_several_fills; /* then faces come as tints, and `fill` is not used */
    size_t channels;
    wf_pixel by_ink[256];  /* where there is no face */
    wf_pixel by_tone[256]; /* where there is nothing but a face */
} wf_colours;

void wf_colours_prepare(const wf_sheet *sheet, wf_colours *colours);

/* `shades` is null if there is no fill. `out` has room for one spare wf_pixel. */
void wf_colours_mix_row(const wf_colours *colours, const uint8_t *ink, const wf_shade *shades,
                        size_t width, uint8_t *out);

/* The same, for faces of several fills. */
void wf_colours_mix_tints(const wf_colours *colours, const uint8_t *ink, const wf_floats *tints,
                          size_t width, uint8_t *out);

#endif

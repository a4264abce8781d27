/* A scene's faces, lit and anti-aliased. */
#ifndef WF_RASTER_FACES_H
#define WF_RASTER_FACES_H

#include "core/raster/depth.h"
#include "core/raster/light.h"
#include "core/raster/smooth.h"
#include "core/sheet/sheet.h"

typedef struct {
    uint8_t samples; /* how many of the pixel's samples lie on a face */
    uint8_t tone;    /* their mean */
} wf_shade;

/* The pixels of a band, in one of two forms; the other is null. They start zeroed. */
typedef struct {
    wf_shade *shades; /* if all faces have one fill */
    wf_floats *tints; /* else red, green and blue up to 255, times alpha; and alpha up to 1 */
} wf_shaded_band;

/* Pixels, with the right and bottom ones left out. */
typedef struct {
    int left, top, right, bottom;
} wf_viewport;

typedef struct {
    const wf_shading *shading;
    wf_light light;
    wf_viewport viewport;
    int picture_width;
    wf_depth depth; /* of the viewport's columns alone */
    wf_smoother smoother;
} wf_shader;

/* Whether it has faces, and a viewport in the picture. Only such a one may be prepared. */
bool wf_shading_shows(const wf_raster *raster, const wf_shading *shading);

bool wf_shader_prepare(wf_context *context, const wf_raster *raster, const wf_shading *shading,
                       wf_shader *shader);

/* Sets each pixel of the band that a face covers. */
bool wf_shader_paint(wf_context *context, const wf_shader *shader, wf_band band,
                     wf_shaded_band out);

#endif

/* A scene's faces, lit and anti-aliased. */
#ifndef WF_RASTER_FACES_H
#define WF_RASTER_FACES_H

#include "core/raster/depth.h"
#include "core/raster/smooth.h"

typedef struct {
    uint8_t samples; /* how many of the pixel's samples lie on a face */
    uint8_t tone;    /* their mean */
} wf_shade;

typedef struct {
    wf_depth depth;
    wf_smoother smoother;
} wf_shader;

bool wf_shader_prepare(wf_context *context, const wf_raster *raster, const wf_scene *scene,
                       double crease_angle, wf_shader *faces);

/* Sets the shade of each pixel of the band that a face covers. They start zeroed. */
bool wf_shader_paint(wf_context *context, const wf_shader *faces, wf_band band, wf_shade *shades);

#endif

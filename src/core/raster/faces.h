/* A scene's faces, lit and anti-aliased. */
#ifndef WF_RASTER_FACES_H
#define WF_RASTER_FACES_H

#include "core/raster/bands.h"
#include "core/raster/light.h"

enum { WF_FACE_SAMPLES = 4 };

typedef struct {
    uint8_t samples; /* how many of the pixel's samples lie on a face */
    uint8_t tone;    /* their mean */
} wf_shade;

typedef struct {
    const wf_raster *raster;
    const wf_scene *scene;
    wf_smoother smoother;
    double farthest; /* nearness is kept as a float, so it is measured from here */
    wf_bins bins;    /* of the scene's triangles */
} wf_faces;

bool wf_faces_prepare(wf_context *context, const wf_raster *raster, const wf_scene *scene,
                      double crease_angle, wf_faces *faces);

/* Sets the shade of each pixel of the band that a face covers. */
bool wf_faces_paint(wf_context *context, const wf_faces *faces, wf_band band, wf_shade *shades);

#endif

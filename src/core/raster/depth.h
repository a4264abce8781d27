/* Finds the nearest triangle at each of four samples in a pixel. */
#ifndef WF_RASTER_DEPTH_H
#define WF_RASTER_DEPTH_H

#include "core/raster/bands.h"
#include "core/raster/lanes.h"
#include "core/view/scene.h"

/* A rotated grid: the corners of a square, with the first opposite the last. */
enum { WF_FACE_SAMPLES = 4 };
#define WF_SAMPLE_X ((wf_floats){0.375F, 0.875F, 0.125F, 0.625F})
#define WF_SAMPLE_Y ((wf_floats){0.125F, 0.375F, 0.625F, 0.875F})

typedef struct {
    wf_floats nearness; /* in pixels, and above 0; or 0 where there is no triangle */
    wf_ints triangles;  /* the scene's */
} wf_samples;

typedef struct {
    const wf_scene *scene;
    wf_vec2 offset;       /* in pixels, from the raster's corner to that of the scene's viewport */
    double farthest;      /* nearness is kept as a float, so it is measured from here */
    wf_bins bins;         /* of the triangles, grouped by their winding on the canvas */
    uint32_t front_group; /* the one that is mostly in front of the other */
} wf_depth;

bool wf_depth_prepare(wf_context *context, const wf_raster *raster, const wf_scene *scene,
                      wf_vec2 offset, wf_depth *depth);

/* The band's pixels, row after row, for the caller to free. Null on failure. */
wf_samples *wf_depth_scan(wf_context *context, const wf_depth *depth, wf_band band);

#endif

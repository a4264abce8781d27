/* How light a point of a face is, and the colour that this gives it. */
#ifndef WF_RASTER_LIGHT_H
#define WF_RASTER_LIGHT_H

#include "core/raster/smooth.h"
#include "core/view/scene.h"

/* The tone, 0 to 255, of a surface triangle where it lies under a point of the canvas. */
unsigned wf_light_tone(const wf_view *view, const wf_smoother *smoother, uint32_t triangle,
                       wf_vec2 point);

/* The fill colour at a tone, as red, green and blue from 0 to 255. */
wf_vec3 wf_light_colour(wf_vec3 fill, unsigned tone);

#endif

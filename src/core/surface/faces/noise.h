/* How far rounding has moved a mesh's vertices. */
#ifndef WF_SURFACE_FACES_NOISE_H
#define WF_SURFACE_FACES_NOISE_H

#include "core/surface/surface.h"

/* The surface's own precision is a bound that mending can rely on. Fitting needs the likely value,
 * which is often ten times less. The surface must have a triangle. */
double wf_noise_of(const wf_surface *surface, double size);

#endif

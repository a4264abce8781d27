/* Sine and cosine, with the same bits on every processor: libm picks its code by the CPU. */
#ifndef WF_BASE_ANGLE_H
#define WF_BASE_ANGLE_H

#include "wireframe.h"

/* (cos, sin) of a finite angle. At whole quarter turns they are exactly 0 and 1 or -1, so that a
 * face seen edge-on is a line. */
wf_vec2 wf_direction(double angle);

#endif

/* Grows a curved face from its seed. */
#ifndef WF_SURFACE_FACES_GROW_H
#define WF_SURFACE_FACES_GROW_H

#include "core/surface/faces/seeds.h"

/* Grows a seed that fits its shape as far as it goes. The facets are left in `job->members` and
 * their vertices in `job->vertices`. */
void wf_grow(wf_recovery *job, const wf_seed *seed, wf_region *region);

/* An even choice from `job->vertices`. */
void wf_sample_grown(const wf_recovery *job, wf_sample *sample);

#endif

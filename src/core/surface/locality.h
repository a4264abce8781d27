/* Puts triangles that are close together next to each other in their list, if they are
 * not so already. Every later step then finds its data in the cache. */
#ifndef WF_SURFACE_LOCALITY_H
#define WF_SURFACE_LOCALITY_H

#include "core/base/memory.h"
#include "core/base/vector.h"

/* Sets `order` to the old number of each triangle, or leaves it alone if none has moved. */
bool wf_sort_triangles(wf_context *context, const wf_vec3 *points, wf_box bounds,
                       wf_indices *corners, uint32_t **order);

#endif

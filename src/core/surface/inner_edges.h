/* Keeps the border of one face from being lost in the inside of another.
 *
 * An inner edge is one that cutting a face into triangles has made. Where two faces overlap in one
 * plane, it can fall on a border of the other by chance. The two are then linked, and the surface
 * seems to go on flat across the border. */
#ifndef WF_SURFACE_INNER_EDGES_H
#define WF_SURFACE_INNER_EDGES_H

#include "core/surface/surface.h"

typedef WF_LIST(uint64_t) wf_edge_keys; /* each holds an edge's two vertices */

/* Fills an empty list with such borders. Dropping duplicates would hide which they are. */
bool wf_find_swallowed_borders(wf_context *context, const wf_surface *surface, wf_indices loose,
                               wf_edge_keys *borders);

/* Makes every half-edge along them a border. */
void wf_reopen_borders(wf_surface *surface, wf_edge_keys borders);

#endif

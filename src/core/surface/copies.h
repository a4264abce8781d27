/* Polygons that are there twice, as in a model that was exported with two-sided faces. */
#ifndef WF_SURFACE_COPIES_H
#define WF_SURFACE_COPIES_H

#include "core/model/mesh.h"

/* A copy may start at another corner or run the other way, and so be cut along other diagonals.
 * This gives it the first one's triangles, wound its own way, so that mending finds them doubled.
 * `triangles` is as wf_triangulate left it. */
bool wf_cut_copies_alike(wf_context *context, const wf_mesh *mesh, uint32_t *triangles);

#endif

/* Cuts a mesh's polygons into triangles. */
#ifndef WF_SURFACE_TRIANGULATE_H
#define WF_SURFACE_TRIANGULATE_H

#include "core/model/mesh.h"

/* Writes n - 2 triangles for each n-gon, face after face and wound as the face is, to `triangles`,
 * which has room for three indices for each of wf_mesh_triangle_count(mesh). They cover a simple
 * polygon exactly, even if it is concave or has holes joined on by doubled edges. */
bool wf_triangulate(wf_context *context, const wf_mesh *mesh, uint32_t *triangles);

#endif

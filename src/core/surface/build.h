/* Makes a surface from a mesh: triangulates, welds, sorts, finds normals and mends. */
#ifndef WF_SURFACE_BUILD_H
#define WF_SURFACE_BUILD_H

#include "core/surface/surface.h"

bool wf_surface_build(wf_context *context, const wf_mesh *mesh, wf_surface *surface);

#endif

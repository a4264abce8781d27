/* Faces and edges that need no recovery, since the mesh came with them. */
#ifndef WF_SURFACE_FACES_KNOWN_H
#define WF_SURFACE_FACES_KNOWN_H

#include "core/surface/faces/faces.h"

/* Copies the B-rep's primitives, and sets `primitive_of` for every triangle: WF_NONE where the
 * B-rep does not know it, or has it as free-form. Many exporters write even a bore as a spline. */
bool wf_take_known_faces(wf_context *context, const wf_mesh *mesh, const wf_surface *surface,
                         wf_faces *faces);

/* Sets the kind of each edge that has a known face on either side. */
bool wf_take_known_edges(wf_context *context, const wf_mesh *mesh, const wf_surface *surface,
                         wf_faces *faces);

#endif

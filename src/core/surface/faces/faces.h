/* The true faces and edges of the part that a mesh was cut from. */
#ifndef WF_SURFACE_FACES_H
#define WF_SURFACE_FACES_H

#include "core/base/parallel.h"
#include "core/surface/surface.h"

typedef enum { WF_EDGE_SMOOTH, WF_EDGE_SHARP, WF_EDGE_TANGENT } wf_edge_kind;

typedef struct {
    /* A wf_edge_kind for each half-edge, the same on both of an edge's two. It means something
     * only on edges of just two faces. */
    uint8_t *edge_kinds;
    /* For each surface triangle, or WF_NONE if it is free-form. It may be null if none was found.
     */
    uint32_t *primitive_of;
    wf_primitives primitives; /* one for each face; those of the mesh's B-rep come first */
} wf_faces;

/* As a scan or a figure is. */
static inline bool wf_is_faceless(const wf_faces *faces) {
    return faces->primitives.count == 0;
}

/* Takes what the mesh's B-rep knows, and recovers the rest from the triangles. The result depends
 * on no view and no option. `meanwhile`, unless it is null, is run beside the stages that keep only
 * one thread busy. */
bool wf_recover_faces(wf_context *context, const wf_mesh *mesh, const wf_surface *surface,
                      const wf_errand *meanwhile, wf_faces *faces);

#endif

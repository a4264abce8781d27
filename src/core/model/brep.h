/* The boundary representation (B-rep) that a mesh was cut from: its true faces and edges. */
#ifndef WF_MODEL_BREP_H
#define WF_MODEL_BREP_H

#include "core/base/memory.h"

typedef enum { WF_FREE_FORM, WF_PLANE, WF_CYLINDER, WF_CONE, WF_SPHERE, WF_TORUS } wf_geometry;

/* The surface that one B-rep face lies on, in the mesh's axes and units.
 *
 *   plane     through `origin`, square to `axis`
 *   cylinder  `radius` from the line through `origin` along `axis`
 *   cone      the same at `origin`, and wider by `slope` for each unit along `axis`
 *   sphere    `radius` from `origin`
 *   torus     `tube` from the circle of `radius` around `origin`, square to `axis` */
typedef struct {
    wf_geometry geometry;
    wf_vec3 origin, axis; /* the axis has unit length */
    double radius, slope, tube;
} wf_primitive;

typedef WF_LIST(wf_primitive) wf_primitives;

/* What is known of the B-rep without looking at the triangles, as from a STEP file. All empty if
 * nothing is. Where a face is known, the lists below hold all of its true edges. */
typedef struct {
    wf_primitives primitives;
    wf_indices primitive_of;   /* for each face of the mesh; WF_NONE where it is not known */
    wf_indices sharp, tangent; /* edges of the mesh, as pairs of vertices */
} wf_brep;

#endif

/* How exactly a mesh's coordinates can be taken, in its own units. */
#ifndef WF_SURFACE_PRECISION_H
#define WF_SURFACE_PRECISION_H

#include "core/model/mesh.h"

typedef struct {
    double rounding; /* how far a vertex may be from where it was meant */
    double hairline; /* a gap up to this wide was not meant */
} wf_precision;

wf_precision wf_precision_of(const wf_mesh *mesh);

#endif

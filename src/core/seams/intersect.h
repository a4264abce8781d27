/* The narrow phase of the search for seams: where two triangles cut each other. */
#ifndef WF_SEAMS_INTERSECT_H
#define WF_SEAMS_INTERSECT_H

#include "core/surface/surface.h"

typedef struct wf_seam {
    wf_vec3 ends[2];
    uint32_t triangles[2];
    uint32_t along[2]; /* the half-edges, if any, that the seam runs along; else WF_NONE */
} wf_seam;

typedef WF_LIST(wf_seam) wf_seams;

typedef struct {
    const wf_surface *surface;
    const uint32_t *shells; /* each triangle's */
    /* A seam along an edge is given by both its faces, for a caller that may test only one. */
    bool both_wings;
} wf_seam_test;

/* Adds the seams that one triangle has with each of the others. */
bool wf_intersect(wf_context *context, const wf_seam_test *test, uint32_t triangle,
                  const uint32_t *others, size_t count, wf_seams *seams);

/* Fails if there are more seams than the job may have triangles. */
bool wf_check_seam_count(wf_context *context, size_t count);

#endif

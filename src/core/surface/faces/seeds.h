/* The few facets from which a curved face is grown. */
#ifndef WF_SURFACE_FACES_SEEDS_H
#define WF_SURFACE_FACES_SEEDS_H

#include "core/surface/faces/fit.h"
#include "core/surface/faces/recovery.h"

enum { WF_SEED_SIZE = 32 };

/* Facets that may be of one face, their vertices, and a guess at its shape. */
typedef struct {
    uint32_t facets[WF_SEED_SIZE];
    size_t count;
    bool takes_slivers; /* given: a strip may go on over triangles far smaller than its first */
    wf_sample sample;
    wf_shape shape;
    double tolerance; /* how far from it the vertices of its face may be */
} wf_seed;

/* A row of free facets with that many vertices, as on a cylinder or a cone, that starts by crossing
 * a link of `facet`. */
bool wf_seed_strip(wf_recovery *job, uint32_t facet, const wf_link *link, size_t vertices,
                   wf_seed *seed);

/* The facets around a vertex of `facet`, and around the next vertices that are not `on_rim`, until
 * they have that many vertices. */
bool wf_seed_patch(wf_recovery *job, uint32_t facet, uint32_t vertex, const bool *on_rim,
                   size_t vertices, wf_seed *seed);

/* If a quad is the middle one of three equal steps, one of them beyond `link`, the later link that
 * leads to the other. Else null. */
const wf_link *wf_even_steps(const wf_recovery *job, const wf_facet *facet, const wf_link *link);

/* Three such steps, the middle one of a ruled region, if they lie on a torus about its axis. That
 * axis is only roughly known, so the tolerance is raised. The sample is left empty. */
bool wf_seed_rows(const wf_recovery *job, uint32_t index, const wf_link *link, const wf_link *far,
                  wf_seed *seed);

#endif

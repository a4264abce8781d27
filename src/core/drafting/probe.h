/* Tells whether a straight line passes clear of a surface. */
#ifndef WF_DRAFTING_PROBE_H
#define WF_DRAFTING_PROBE_H

#include "core/spatial/bvh.h"
#include "core/surface/surface.h"

/* Set `surface`, and zero the rest. */
typedef struct {
    const wf_surface *surface;
    size_t casts;
    wf_box *runs; /* around each run of triangles */
    wf_bvh tree;
} wf_probe;

/* Also false on failure, which the context then has. */
bool wf_is_clear(wf_context *context, wf_probe *probe, wf_vec3 from, wf_vec3 to);

/* The same, from a point right out of the model. */
bool wf_can_escape(wf_context *context, wf_probe *probe, wf_vec3 from, wf_vec3 direction);

/* A point that remembers from which of the six straight views it can be seen. */
typedef struct {
    wf_vec3 point;
    uint8_t tried, seen;
} wf_spot;

bool wf_is_in_sight(wf_context *context, wf_probe *probe, wf_spot *spot, wf_vec3 toward);

#endif

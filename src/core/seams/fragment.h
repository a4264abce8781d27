/* Convex fragments of a triangle on the canvas, and what another triangle hides of one. */
#ifndef WF_SEAMS_FRAGMENT_H
#define WF_SEAMS_FRAGMENT_H

#include "core/hide/sight.h"

enum { WF_MAX_FRAGMENT_CORNERS = 8 };

typedef struct {
    uint32_t triangle, count;
    wf_vec3 corners[WF_MAX_FRAGMENT_CORNERS];
} wf_fragment;

enum { WF_SHADOW_WALLS = 4, WF_FACE_WALL = WF_SHADOW_WALLS - 1 };

/* The shadow volume of a triangle: the space that it surely hides, as the three half-spaces inside
 * its edges and then the one behind it. A point is inside a wall by the dot product of its
 * coordinates with `x`, `y` and `z`, plus `offset`. Within `slack` of 0 it is on the wall. */
typedef struct {
    double x[WF_SHADOW_WALLS], y[WF_SHADOW_WALLS], z[WF_SHADOW_WALLS];
    double offset[WF_SHADOW_WALLS], slack[WF_SHADOW_WALLS];
} wf_shadow;

/* The triangle must not be edge-on. */
wf_shadow wf_shadow_of(const wf_tolerances *tolerances, wf_triangle corners);

typedef enum {
    WF_SHADOW_TOUCHES = 1, /* the triangle itself may touch the fragment */
    WF_SHADOW_CUTS = 2,    /* it may hide some of it */
    WF_SHADOW_COVERS = 4,  /* it hides all of it */
} wf_shadow_effect;

typedef unsigned wf_shadow_test(const wf_shadow *shadow, const wf_fragment *fragment);
wf_shadow_test wf_shadow_on_baseline, wf_shadow_on_avx2;

/* A quick test of the corners against each wall. Returns a set of wf_shadow_effects. */
static inline unsigned wf_shadow_on(const wf_shadow *shadow, const wf_fragment *fragment) {
    return WF_WIDEST(wf_shadow_on)(shadow, fragment);
}

/* What a shadow leaves of a fragment. */
typedef struct {
    wf_fragment fragments[4];
    size_t count;
    double hidden_area; /* 0 if it hides nothing after all; the fragments then mean nothing */
} wf_remains;

void wf_subtract_shadow(const wf_shadow *shadow, const wf_fragment *fragment, wf_remains *remains);

/* A search for the triangles that may touch or hide the fragment. Its `visit` is left unset. */
wf_search wf_search_over(const wf_fragment *fragment, double slack);

#endif

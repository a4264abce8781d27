/* How brightly the surface is lit along a straight line of the canvas. It is found by walking from
 * triangle to triangle, so it follows one sheet of the surface, whatever lies behind that. */
#ifndef WF_SHADE_PROFILE_H
#define WF_SHADE_PROFILE_H

#include "core/raster/smooth.h"
#include "core/spatial/bvh.h"

typedef struct {
    const wf_scene *scene;
    wf_smoother smoother;
    wf_vec3 light;   /* a unit vector toward it, in eye space */
    wf_vec3 *places; /* of each vertex on the canvas, in homogeneous coordinates */
} wf_lit_surface;

bool wf_light_surface(wf_context *context, const wf_scene *scene, double crease, wf_vec3 light,
                      wf_lit_surface *lit);

/* The points whose dot product with `across` is `offset`. A place on it is a dot product with
 * `along`. Both are unit vectors. */
typedef struct {
    wf_vec2 along, across;
    double offset;
} wf_canvas_line;

typedef struct {
    double place;
    double light; /* the cosine of the angle to the light: 1 facing it, -1 facing away */
} wf_light_sample;

typedef WF_LIST(wf_light_sample) wf_profile;

/* Replaces the profile by samples, in order, at each edge that the line crosses within `span`. It
 * starts in `triangle`, and stops short where the surface ends or folds. */
bool wf_trace_profile(wf_context *context, const wf_lit_surface *lit, wf_canvas_line line,
                      wf_span span, uint32_t triangle, wf_profile *profile);

#endif

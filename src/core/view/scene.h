/* A mesh projected onto the canvas, and clipped at the eye. */
#ifndef WF_VIEW_SCENE_H
#define WF_VIEW_SCENE_H

#include "core/mesh/surface.h"
#include "core/view/view.h"

typedef struct {
    const wf_view *view;
    const wf_mesh *mesh;
    const wf_surface *surface; /* NULL if the drawing needs no faces */
    /* Canvas points: the mesh's vertices, the surface's seam points, then those made by clipping.
     * One behind the eye is all NaN. */
    wf_points points;
    bool reaches_behind_eye;
    bool leaves_canvas; /* some point is off the canvas, or behind the eye */

    /* The surface's triangles, as three points each. Unless the mesh reaches behind the eye they
     * are the surface's own, and `sources` is empty. */
    wf_indices corners;
    wf_indices sources; /* the surface triangle that each is, or is a part of */
} wf_scene;

static inline bool wf_behind_eye(wf_vec3 canvas_point) {
    return isnan(canvas_point.z);
}

bool wf_scene_project(wf_context *context, const wf_view *view, const wf_mesh *mesh,
                      const wf_surface *surface, wf_scene *scene);

/* Cuts lines, which are pairs of points, to what is in front of the eye and on the canvas. */
bool wf_scene_clip_lines(wf_context *context, wf_scene *scene, wf_indices *lines);

#endif

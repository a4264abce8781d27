/* A mesh projected onto the canvas, and clipped at the eye. */
#ifndef WF_VIEW_SCENE_H
#define WF_VIEW_SCENE_H

#include "core/lines/line.h"
#include "core/spatial/triangle.h"
#include "core/surface/surface.h"
#include "core/view/view.h"

typedef struct wf_scene {
    const wf_view *view;
    const wf_mesh *mesh;
    const wf_surface *surface; /* Null if the drawing needs no faces */
    /* Canvas points: the mesh's vertices, then those that were added or made by clipping. One
     * behind the eye is all NaN. */
    wf_points points;
    wf_points added; /* the points of seams and overlays, in the mesh's axes */
    size_t first_added;
    bool reaches_behind_eye;
    bool leaves_canvas; /* some point is off the canvas, or behind the eye */

    /* The surface's triangles, as three points each. Unless the mesh reaches behind the eye they
     * are the surface's own, and `sources` is empty. */
    wf_indices corners;
    size_t screens;     /* so many more triangles follow those, and do nothing but hide */
    wf_indices sources; /* see wf_scene_source */
    int8_t *facing;     /* for each surface triangle, which way round it is seen; 0 if edge-on */
    bool *covered;      /* for each in `corners`, whether it is surely hidden; null if not known */
    const uint8_t *sides; /* for each vertex, whether covered or other triangles meet there */
    const struct wf_soundness *soundness; /* of the shells, or null if they have not been judged */
} wf_scene;

/* The facing of a triangle that is wound as most files do it, seen from outside. */
enum { WF_FACING_EYE = -1 };

static inline bool wf_behind_eye(wf_vec3 canvas_point) {
    return isnan(canvas_point.z);
}

/* Whether some corner is behind the eye. None of a scene's own triangles has such a one. */
static inline bool wf_is_clipped(wf_triangle corners) {
    return wf_behind_eye(*corners.a) || wf_behind_eye(*corners.b) || wf_behind_eye(*corners.c);
}

static inline bool wf_on_canvas(const wf_view *view, wf_vec3 point) {
    return (point.x >= 0) & (point.x <= view->width) & (point.y >= 0) & (point.y <= view->height);
}

static inline wf_triangle wf_scene_triangle(const wf_scene *scene, size_t triangle) {
    const uint32_t *corners = &scene->corners.items[3 * triangle];
    const wf_vec3 *points = scene->points.items;
    return (wf_triangle){&points[corners[0]], &points[corners[1]], &points[corners[2]]};
}

/* The surface triangle that one of the scene's is, or is a part of. */
static inline uint32_t wf_scene_source(const wf_scene *scene, uint32_t triangle) {
    return scene->sources.count ? scene->sources.items[triangle] : triangle;
}

bool wf_scene_project(wf_context *context, const wf_view *view, const wf_mesh *mesh,
                      const wf_surface *surface, wf_scene *scene);

/* Projects more points, and appends them. All must be added before any line is clipped. */
bool wf_scene_add_points(wf_context *context, wf_scene *scene, wf_points points);

/* Cuts lines, which are pairs of points, to what is in front of the eye and on the canvas. */
bool wf_scene_clip_lines(wf_context *context, wf_scene *scene, wf_indices *lines);
bool wf_scene_clip_tagged(wf_context *context, wf_scene *scene, wf_lines *lines);

#endif

/* A mesh projected onto the canvas, and clipped at the eye. */
#ifndef WF_VIEW_SCENE_H
#define WF_VIEW_SCENE_H

#include "core/surface/surface.h"
#include "core/view/view.h"

typedef struct {
    const wf_view *view;
    const wf_mesh *mesh;
    const wf_surface *surface; /* NULL if the drawing needs no faces */
    /* Canvas points: the mesh's vertices, then those of seams and those made by clipping. One
     * behind the eye is all NaN. */
    wf_points points;
    const wf_vec3 *seam_points; /* as they are in the mesh */
    size_t first_seam_point;
    bool reaches_behind_eye;
    bool leaves_canvas; /* some point is off the canvas, or behind the eye */

    /* The surface's triangles, as three points each. Unless the mesh reaches behind the eye they
     * are the surface's own, and `sources` is empty. */
    wf_indices corners;
    wf_indices sources; /* the surface triangle that each is, or is a part of */
    int8_t *facing;     /* for each surface triangle, which way round it is seen; 0 if edge-on */
    bool *covered;      /* for each triangle, whether it is surely hidden; NULL if not known */
} wf_scene;

/* The facing of a triangle that is wound as most files do it, seen from outside. */
enum { WF_FACING_EYE = -1 };

static inline bool wf_behind_eye(wf_vec3 canvas_point) {
    return isnan(canvas_point.z);
}

typedef struct {
    const wf_vec3 *a, *b, *c;
} wf_triangle;

static inline wf_triangle wf_scene_triangle(const wf_scene *scene, size_t triangle) {
    const uint32_t *corners = &scene->corners.items[3 * triangle];
    const wf_vec3 *points = scene->points.items;
    return (wf_triangle){&points[corners[0]], &points[corners[1]], &points[corners[2]]};
}

/* As seen on the canvas. */
static inline double wf_flat_area(wf_triangle own) {
    return fabs(wf_cross(wf_sub(*own.b, *own.a), wf_sub(*own.c, *own.a)).z) / 2;
}

bool wf_scene_project(wf_context *context, const wf_view *view, const wf_mesh *mesh,
                      const wf_surface *surface, wf_scene *scene);

/* Appends the points, which must outlast the scene. It can be done once. */
bool wf_scene_add_seam_points(wf_context *context, wf_scene *scene, wf_points points);

/* Cuts lines, which are pairs of points, to what is in front of the eye and on the canvas. */
bool wf_scene_clip_lines(wf_context *context, wf_scene *scene, wf_indices *lines);

#endif

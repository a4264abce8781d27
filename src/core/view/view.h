/* A camera and its viewport, ready to project with.
 *
 * In eye space the target is the origin, x runs right, y up and z toward the eye, which is at
 * z = rho. A canvas point keeps a third coordinate, its nearness: it grows toward the eye, is in
 * canvas units at the target's depth, and is linear across the canvas along any line or face. */
#ifndef WF_VIEW_VIEW_H
#define WF_VIEW_VIEW_H

#include "core/options/options.h"

typedef struct {
    wf_camera camera;
    wf_up up_axis;             /* in place of the camera's y_up */
    double width, height;      /* of the viewport, which a sheet places: see wf_place_drawing */
    wf_vec3 right, up, toward; /* eye space's axes, in the mesh's own */
    double near_z; /* in eye space, geometry past this is clipped; infinite if orthographic */
} wf_view;

/* A direction that is given with z up, in the axes of a mesh whose up is `up`. */
wf_vec3 wf_mesh_direction(wf_up up, wf_vec3 z_up);

/* What a fit must leave room for besides the mesh. */
typedef struct {
    wf_points points; /* in the mesh's axes */
    double clearance; /* all round, within the margin */
} wf_surroundings;

/* Settles what the resolved options leave open: the eye, the fit, the scale and the viewport. */
bool wf_view_choose_with(wf_context *context, const wf_options *options, const wf_mesh *mesh,
                         wf_surroundings around, wf_view *view);

static inline bool wf_view_choose(wf_context *context, const wf_options *options,
                                  const wf_mesh *mesh, wf_view *view) {
    return wf_view_choose_with(context, options, mesh, (wf_surroundings){}, view);
}

/* Sets the axes of eye space from the camera's angles. */
void wf_view_aim(wf_view *view);

/* A unit vector toward the options' `light`, in eye space. */
wf_vec3 wf_view_light(const wf_view *view, const wf_options *options);

static inline wf_vec3 wf_view_to_eye(const wf_view *view, wf_vec3 point) {
    wf_vec3 p = wf_sub(point, view->camera.target);
    return (wf_vec3){wf_dot(view->right, p), wf_dot(view->up, p), wf_dot(view->toward, p)};
}

/* For a point in eye space with z <= near_z. */
static inline wf_vec3 wf_view_to_canvas(const wf_view *view, wf_vec3 eye) {
    const wf_camera *camera = &view->camera;
    double zoom = camera->d / (camera->orthographic ? camera->rho : camera->rho - eye.z);
    return (wf_vec3){camera->center.x + zoom * eye.x, camera->center.y - zoom * eye.y,
                     zoom * eye.z};
}

/* A point in the mesh's axes, on the canvas; all NaN if it is behind the eye. */
static inline wf_vec3 wf_view_project(const wf_view *view, wf_vec3 point) {
    wf_vec3 eye = wf_view_to_eye(view, point);
    return eye.z > view->near_z ? (wf_vec3){NAN, NAN, NAN} : wf_view_to_canvas(view, eye);
}

#endif

#include "core/view/view.h"

#include "core/base/angle.h"
#include "core/base/parallel.h"
#include "core/base/tolerance.h"

enum { SLICE = 1 << 14 };

/* Products of two canvas coordinates up to this stay finite. */
#define MAX_CANVAS_COORDINATE 1e120

wf_camera wf_camera_default(void) {
    return (wf_camera){.rho = 18, .theta = 0.5, .phi = 1, .d = 1000, .center = {150, 150}};
}

wf_vec3 wf_mesh_direction(wf_up up, wf_vec3 z_up) {
    const double x = z_up.x, y = z_up.y, z = z_up.z;
    const wf_vec3 turned[] = {
        [WF_UP_Z] = {x, y, z},        [WF_UP_Y] = {x, z, -y},       [WF_UP_X] = {z, y, -x},
        [WF_UP_MINUS_X] = {-z, y, x}, [WF_UP_MINUS_Y] = {x, -z, y}, [WF_UP_MINUS_Z] = {-x, y, -z},
    };
    return turned[up];
}

static void aim(wf_view *view) {
    wf_vec2 theta = wf_direction(view->camera.theta), phi = wf_direction(view->camera.phi);
    view->right = wf_mesh_direction(view->up_axis, (wf_vec3){-theta.y, theta.x, 0});
    view->up =
        wf_mesh_direction(view->up_axis, (wf_vec3){-phi.x * theta.x, -phi.x * theta.y, phi.y});
    view->toward =
        wf_mesh_direction(view->up_axis, (wf_vec3){phi.y * theta.x, phi.y * theta.y, phi.x});
}

bool wf_camera_project(const wf_camera *camera, wf_vec3 point, wf_vec2 *screen) {
    wf_view view = {.camera = *camera, .up_axis = camera->y_up ? WF_UP_Y : WF_UP_Z};
    aim(&view);
    wf_vec3 eye = wf_view_to_eye(&view, point);
    if (!camera->orthographic && !(eye.z < camera->rho))
        return false;
    wf_vec3 canvas = wf_view_to_canvas(&view, eye);
    *screen = (wf_vec2){canvas.x, canvas.y};
    return true;
}

/* The gap to the eye is small beside the mesh, yet not lost in the rounding of rho. */
static double near_z(const wf_camera *camera, const wf_mesh *mesh) {
    double gap = WF_NEAR_GAP * wf_min(camera->rho, wf_box_diagonal(mesh->bounds));
    return camera->orthographic ? INFINITY
                                : camera->rho - wf_max(gap, WF_LEAST_NEAR_GAP * camera->rho);
}

/* No vertex is farther from the target than this. */
static double reach(const wf_view *view, const wf_mesh *mesh) {
    return wf_length(wf_sub(wf_box_middle(mesh->bounds), view->camera.target)) +
           wf_box_diagonal(mesh->bounds);
}

typedef struct {
    const wf_view *view;
    const wf_mesh *mesh;
} survey;

typedef WF_LIST(wf_box) extents;

static bool measure_slice(wf_context *context, void *shared, wf_slice slice, void *found) {
    const wf_mesh *mesh = ((const survey *)shared)->mesh;
    wf_view view = *((const survey *)shared)->view;
    view.camera.d = 1;
    view.camera.center = (wf_vec2){0, 0};
    wf_box extent = wf_box_empty();
    for (size_t i = slice.begin; i < slice.end; i++) {
        if (mesh->used && !mesh->used[i])
            continue;
        wf_vec3 eye = wf_view_to_eye(&view, mesh->vertices.items[i]);
        wf_vec3 canvas = wf_view_to_canvas(&view, eye);
        extent = wf_box_with(extent, (wf_vec3){canvas.x, canvas.y, eye.z});
    }
    return WF_PUSH(context, (extents *)found, extent);
}

/* The extent's x and y bound the drawing for a d of 1 and a center of (0, 0). Its z is in eye
 * space; if that passes near_z, the rest means nothing. */
static bool measure(wf_context *context, const wf_view *view, const wf_mesh *mesh, wf_box *extent) {
    extents boxes = {0};
    if (!WF_COLLECT(context, mesh->vertices.count, SLICE, measure_slice, (&(survey){view, mesh}),
                    &boxes))
        return false;
    *extent = wf_box_join_all(boxes.items, boxes.count);
    return true;
}

/* The default margin is a twentieth of the shorter side, or 10 mm where that leaves room. */
static double margin_within(const wf_options *options, double shorter_side) {
    if (wf_option_given(options, WF_OPTION_MARGIN))
        return options->margin;
    return options->unit == WF_UNIT_MM && shorter_side > 20 ? 10 : shorter_side / 20;
}

/* The same rule for a canvas that is built around the drawing. */
static double margin_around(const wf_options *options, double shorter_side) {
    if (wf_option_given(options, WF_OPTION_MARGIN))
        return options->margin;
    return options->unit == WF_UNIT_MM ? 10 : wf_max(shorter_side / 18, options->stroke_width);
}

/* The largest d that keeps a span within its room. A span that is only rounding noise, as of a line
 * seen end-on, sets no limit; nor does a side of `center` that has no room at all. */
static double limit(double room, double span, double noise) {
    return span > noise && room > 0 ? room / span : INFINITY;
}

static bool fit(wf_context *context, const wf_options *options, const wf_mesh *mesh, wf_box extent,
                wf_view *view) {
    double shorter = wf_min(view->width, view->height), margin = margin_within(options, shorter);
    if (2 * margin >= shorter)
        return wf_fail_option(context, "margin",
                              "margin must be less than half the canvas's shorter side, or there "
                              "is no room to fit the mesh in");
    wf_camera *camera = &view->camera;
    double noise = WF_PROJECTION_NOISE * reach(view, mesh) / camera->rho, d;
    if (wf_option_given(options, WF_OPTION_CENTER)) {
        wf_vec2 center = camera->center;
        d = wf_min(wf_min(limit(center.x - margin, -extent.low.x, noise),
                          limit(center.y - margin, -extent.low.y, noise)),
                   wf_min(limit(view->width - margin - center.x, extent.high.x, noise),
                          limit(view->height - margin - center.y, extent.high.y, noise)));
    } else {
        d = wf_min(limit(view->width - 2 * margin, extent.high.x - extent.low.x, noise),
                   limit(view->height - 2 * margin, extent.high.y - extent.low.y, noise));
    }
    if (d < INFINITY)
        camera->d = wf_clamp(d, WF_MIN_DISTANCE, WF_MAX_DISTANCE);
    return true;
}

static bool wrap_canvas(wf_context *context, const wf_options *options, wf_box extent,
                        wf_view *view) {
    wf_vec3 size = wf_scale(wf_sub(extent.high, extent.low), view->camera.d);
    double margin = margin_around(options, wf_min(size.x, size.y));
    double thinnest = wf_max(options->stroke_width, WF_MIN_SIDE);
    view->width = wf_max(size.x + 2 * margin, thinnest);
    view->height = wf_max(size.y + 2 * margin, thinnest);
    return (view->width <= WF_MAX_SIDE && view->height <= WF_MAX_SIDE) ||
           wf_fail_option(context, "scale",
                          "at this scale the canvas would be more than %.0f units across",
                          WF_MAX_SIDE);
}

/* For `fit` and `scale`, which depend on where the mesh lands. */
static bool frame(wf_context *context, const wf_options *options, const wf_mesh *mesh,
                  wf_view *view) {
    wf_camera *camera = &view->camera;
    bool scaled = wf_option_given(options, WF_OPTION_SCALE);
    double millimetres = wf_model_millimetres(options, mesh);
    bool converts = options->unit == WF_UNIT_MM && millimetres > 0;
    camera->d = scaled ? options->scale * (converts ? millimetres : 1) * camera->rho
                       : wf_min(view->width, view->height);
    if (camera->d < WF_MIN_DISTANCE || camera->d > WF_MAX_DISTANCE)
        return wf_fail_option(context, "scale", "scale is out of all proportion to rho");
    wf_box extent;
    if (!measure(context, view, mesh, &extent))
        return false;
    if (extent.high.z > view->near_z)
        return true;
    if (scaled ? !wf_options_give_size(options) && !wrap_canvas(context, options, extent, view)
               : !fit(context, options, mesh, extent, view))
        return false;
    wf_vec3 middle = wf_scale(wf_box_middle(extent), camera->d);
    if (!wf_option_given(options, WF_OPTION_CENTER))
        camera->center = (wf_vec2){view->width / 2 - middle.x, view->height / 2 - middle.y};
    return true;
}

static bool check_magnification(wf_context *context, const wf_view *view, const wf_mesh *mesh) {
    const wf_camera *camera = &view->camera;
    double radius = reach(view, mesh);
    double nearest =
        camera->orthographic ? camera->rho : camera->rho - wf_min(radius, view->near_z);
    double offset = wf_max(fabs(camera->center.x), fabs(camera->center.y));
    if (camera->d / nearest * radius <= MAX_CANVAS_COORDINATE && offset <= MAX_CANVAS_COORDINATE)
        return true;
    return wf_fail_option(context, offset > MAX_CANVAS_COORDINATE ? "center" : "d",
                          "d, rho and center put the mesh too far off the canvas to compute");
}

bool wf_view_choose(wf_context *context, const wf_options *options, const wf_mesh *mesh,
                    wf_view *view) {
    view->up_axis = options->up;
    view->width = options->width;
    view->height = options->height;
    view->camera = (wf_camera){
        .rho = options->rho,
        .theta = options->theta,
        .phi = options->phi,
        .d = options->d,
        .target = options->target,
        .center = wf_option_given(options, WF_OPTION_CENTER)
                      ? options->center
                      : (wf_vec2){view->width / 2, view->height / 2},
        .orthographic = options->projection == WF_ORTHOGRAPHIC,
        .y_up = options->up == WF_UP_Y,
    };
    aim(view);
    view->near_z = near_z(&view->camera, mesh);
    bool framed = options->d == WF_FIT || wf_option_given(options, WF_OPTION_SCALE);
    return (!framed || frame(context, options, mesh, view)) &&
           check_magnification(context, view, mesh);
}

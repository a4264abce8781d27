/* Chooses a view's distance, centre and viewport, so that the model is in the picture. */
#include "core/view/view.h"

#include "core/base/angle.h"
#include "core/base/parallel.h"
#include "core/base/print.h"
#include "core/base/tolerance.h"

enum { SLICE = 1 << 14 };

/* Products of two canvas coordinates up to this stay finite. */
static constexpr double MAX_CANVAS_COORDINATE = 1e120;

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
    const wf_vec3 *points;
    const uint8_t *used; /* Null if all are */
    bool turning;
} survey;

typedef WF_LIST(wf_box) extents;

static inline wf_box with_point(wf_box extent, const wf_view *view, wf_vec3 eye) {
    wf_vec3 canvas = wf_view_to_canvas(view, eye);
    return wf_box_with(extent, (wf_vec3){canvas.x, canvas.y, eye.z});
}

/* In a turn of theta a point goes round a circle. That is seen as an ellipse, which is highest and
 * lowest at the circle's nearest and farthest point, and widest where a ray from the eye grazes. */
static inline wf_box with_circle(wf_box extent, const wf_view *view, wf_vec2 phi, wf_vec3 eye) {
    double height = eye.y * phi.y + eye.z * phi.x, forward = eye.z * phi.y - eye.y * phi.x;
    double radius = sqrt(eye.x * eye.x + forward * forward);
    wf_vec3 middle = {0, height * phi.y, height * phi.x},
            out = {0, -radius * phi.x, radius * phi.y};
    extent = with_point(with_point(extent, view, wf_add(middle, out)), view, wf_sub(middle, out));
    double distance = view->camera.rho - middle.z;
    double half_width = view->camera.orthographic
                            ? radius / view->camera.rho
                            : radius / sqrt(wf_max(distance * distance - out.z * out.z, 0));
    extent.low.x = wf_min(-half_width, extent.low.x);
    extent.high.x = wf_max(half_width, extent.high.x);
    return extent;
}

static bool measure_slice(wf_context *context, void *shared, wf_slice slice, void *found) {
    const survey job = *(const survey *)shared;
    wf_view view = *job.view;
    view.camera.d = 1;
    view.camera.center = (wf_vec2){0, 0};
    wf_vec2 phi = wf_direction(view.camera.phi);
    wf_box extent = wf_box_empty();
    for (size_t i = slice.begin; i < slice.end; i++) {
        if (job.used && !job.used[i])
            continue;
        wf_vec3 eye = wf_view_to_eye(&view, job.points[i]);
        extent =
            job.turning ? with_circle(extent, &view, phi, eye) : with_point(extent, &view, eye);
    }
    return WF_PUSH(context, (extents *)found, extent);
}

/* The extent's x and y bound the drawing for a d of 1 and a center of (0, 0). Its z is in eye
 * space; if that passes near_z, the rest means nothing. */
static bool measure(wf_context *context, const wf_view *view, const wf_mesh *mesh, wf_points more,
                    bool turning, wf_box *extent) {
    survey own = {view, mesh->vertices.items, mesh->used, turning},
           others = {view, more.items, nullptr, turning};
    extents boxes = {};
    if (!WF_COLLECT(context, mesh->vertices.count, SLICE, measure_slice, &own, &boxes) ||
        (more.count && !WF_COLLECT(context, more.count, SLICE, measure_slice, &others, &boxes)))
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

/* Else the drawing is centred, wherever that puts the target. */
static bool keeps_center(const wf_options *options) {
    return wf_option_given(options, WF_OPTION_CENTER) ||
           (options->d == WF_ORBIT && !wf_option_given(options, WF_OPTION_SCALE));
}

static bool fit(wf_context *context, const wf_options *options, const wf_mesh *mesh, wf_box extent,
                double clearance, wf_view *view) {
    double shorter = wf_min(view->width, view->height), margin = margin_within(options, shorter);
    if (2 * margin >= shorter)
        return wf_fail_option(context, "margin",
                              "margin must be less than half the canvas's shorter side, or there "
                              "is no room to fit the mesh in");
    margin += wf_min(clearance, (shorter / 2 - margin) * 0.6);
    wf_camera *camera = &view->camera;
    double noise = WF_PROJECTION_NOISE * reach(view, mesh) / camera->rho, d;
    if (keeps_center(options)) {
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
                        double clearance, wf_view *view) {
    wf_vec3 size = wf_scale(wf_sub(extent.high, extent.low), view->camera.d);
    double margin = margin_around(options, wf_min(size.x, size.y)) + clearance;
    double thinnest = wf_max(options->stroke_width, WF_MIN_SIDE);
    view->width = wf_max(size.x + 2 * margin, thinnest);
    view->height = wf_max(size.y + 2 * margin, thinnest);
    return (view->width <= WF_MAX_SIDE && view->height <= WF_MAX_SIDE) ||
           wf_fail_option(context, "scale",
                          "at this scale the canvas would be more than %.0f units across",
                          WF_MAX_SIDE);
}

/* Whoever gives a target or a center may mean to show a detail. */
static bool check_on_page(wf_context *context, const wf_options *options, const wf_mesh *mesh,
                          wf_box extent, const wf_view *view) {
    wf_vec3 size = wf_scale(wf_sub(extent.high, extent.low), view->camera.d);
    double room = wf_min(view->width / size.x, view->height / size.y);
    if (room >= 1 - WF_CANVAS_SNAP || mesh->source != WF_SOURCE_FILE ||
        !wf_option_given(options, WF_OPTION_PAGE) || wf_option_given(options, WF_OPTION_TARGET) ||
        wf_option_given(options, WF_OPTION_CENTER))
        return true;
    double largest = options->scale * room, power = 1;
    while (largest * power < 100)
        power *= 10;
    char digits[WF_PRINT_ROOM];
    *wf_print_exact(digits, floor(largest * power) / power) = '\0';
    return wf_fail_option(context, "scale",
                          "scale is too large for the page, which would cut the drawing off: the "
                          "largest that fits is %s; give target or center to show a detail",
                          digits);
}

/* For `fit`, `orbit` and `scale`, which depend on where the mesh lands. */
static bool frame(wf_context *context, const wf_options *options, const wf_mesh *mesh,
                  wf_surroundings around, wf_view *view) {
    wf_camera *camera = &view->camera;
    bool scaled = wf_option_given(options, WF_OPTION_SCALE);
    camera->d = scaled ? options->scale * wf_scale_unit(options, mesh) * camera->rho
                       : wf_min(view->width, view->height);
    if (camera->d < WF_MIN_DISTANCE || camera->d > WF_MAX_DISTANCE)
        return wf_fail_option(context, "scale", "scale is out of all proportion to rho");
    wf_box extent;
    bool turning = options->spin || options->d == WF_ORBIT;
    if (!measure(context, view, mesh, around.points, turning, &extent))
        return false;
    if (extent.high.z > view->near_z)
        return scaled || !turning ||
               wf_fail_option(
                   context, "rho",
                   "rho is too small for d=orbit: the model would pass "
                   "behind the eye, and no d fits it; give a larger rho, or a number for d");
    if (!(!scaled ? fit(context, options, mesh, extent, around.clearance, view)
          : wf_options_give_size(options)
              ? check_on_page(context, options, mesh, extent, view)
              : wrap_canvas(context, options, extent, around.clearance, view)))
        return false;
    wf_vec3 middle = wf_scale(wf_box_middle(extent), camera->d);
    if (!keeps_center(options))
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

bool wf_view_choose_with(wf_context *context, const wf_options *options, const wf_mesh *mesh,
                         wf_surroundings around, wf_view *view) {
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
    wf_view_aim(view);
    view->near_z = near_z(&view->camera, mesh);
    bool framed =
        options->d == WF_FIT || options->d == WF_ORBIT || wf_option_given(options, WF_OPTION_SCALE);
    return (!framed || frame(context, options, mesh, around, view)) &&
           check_magnification(context, view, mesh);
}

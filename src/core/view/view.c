#include "core/view/view.h"

#include "core/base/angle.h"

wf_camera wf_camera_default() {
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

void wf_view_aim(wf_view *view) {
    wf_vec2 theta = wf_direction(view->camera.theta), phi = wf_direction(view->camera.phi);
    view->right = wf_mesh_direction(view->up_axis, (wf_vec3){-theta.y, theta.x, 0});
    view->up =
        wf_mesh_direction(view->up_axis, (wf_vec3){-phi.x * theta.x, -phi.x * theta.y, phi.y});
    view->toward =
        wf_mesh_direction(view->up_axis, (wf_vec3){phi.y * theta.x, phi.y * theta.y, phi.x});
}

bool wf_camera_project(const wf_camera *camera, wf_vec3 point, wf_vec2 *screen) {
    wf_view view = {.camera = *camera, .up_axis = camera->y_up ? WF_UP_Y : WF_UP_Z};
    wf_view_aim(&view);
    wf_vec3 eye = wf_view_to_eye(&view, point);
    if (!camera->orthographic && !(eye.z < camera->rho))
        return false;
    wf_vec3 canvas = wf_view_to_canvas(&view, eye);
    *screen = (wf_vec2){canvas.x, canvas.y};
    return true;
}

wf_vec3 wf_view_light(const wf_view *view, const wf_options *options) {
    if (!wf_option_given(options, WF_OPTION_LIGHT))
        return wf_unit((wf_vec3){-0.42, 0.62, 0.66});
    wf_view lamp = {{.theta = options->light.x, .phi = options->light.y}, .up_axis = view->up_axis};
    wf_view_aim(&lamp);
    return (wf_vec3){wf_dot(view->right, lamp.toward), wf_dot(view->up, lamp.toward),
                     wf_dot(view->toward, lamp.toward)};
}

#include "core/hide/sight.h"

wf_tolerances wf_tolerances_of(const wf_scene *scene) {
    const wf_view *view = scene->view;
    double zoom = view->camera.d / view->camera.rho, canvas = wf_max(view->width, view->height);
    double size = wf_min(canvas, zoom * wf_box_diagonal(scene->mesh->bounds));
    double on_face = scene->surface ? zoom * scene->surface->tolerance : 0;
    double rounding = WF_CANVAS_ROUNDING * canvas;
    double on_line = wf_max(WF_ON_LINE * size, 10 * rounding);
    return (wf_tolerances){
        .rounding = rounding,
        .on_face = wf_max(on_face, rounding),
        .inverse_d = view->camera.orthographic ? 0 : 1 / view->camera.d,
        .on_line = on_line,
        .grazing =
            WF_GRAZING_DEPTH * WF_LEAST_ROUNDING * zoom * wf_box_diagonal(scene->mesh->bounds),
        .speck = wf_max(on_line, WF_SPECK * size),
    };
}

double wf_flush_gap(const wf_tolerances *tolerances, wf_triangle face, double nearness) {
    wf_vec3 normal = wf_cross(wf_sub(*face.b, *face.a), wf_sub(*face.c, *face.a));
    double slope = sqrt(normal.x * normal.x + normal.y * normal.y) / fabs(normal.z);
    double inward = wf_least_gap(tolerances, nearness);
    double sideways = tolerances->on_face * (1 + nearness * tolerances->inverse_d);
    return wf_min(inward + slope * sideways, WF_MAX_SLOPE * inward);
}

wf_sight wf_sight_along(wf_vec3 start, wf_vec3 end, const wf_tolerances *tolerances) {
    wf_vec3 step = wf_sub(end, start);
    double inverse = 1 / wf_flat_distance(start, end);
    double magnification = 1 + wf_max(start.z, end.z) * tolerances->inverse_d;
    return (wf_sight){
        .start = start,
        .across = {-step.y * inverse, step.x * inverse},
        .along = {step.x * inverse * inverse, step.y * inverse * inverse},
        .rise = step.z,
        .least_gap = wf_least_gap(tolerances, wf_min(start.z, end.z)),
        .most_grazing_gap = WF_MAX_SLOPE * tolerances->grazing * magnification,
        .tolerances = *tolerances,
    };
}

double wf_grazing_shift(const wf_sight *sight, wf_vec3 normal, double place, double gap,
                        double rate) {
    const wf_tolerances *tolerances = &sight->tolerances;
    double magnification = 1 + (sight->start.z + place * sight->rise) * tolerances->inverse_d;
    double slope = sqrt(normal.x * normal.x + normal.y * normal.y) / fabs(normal.z);
    double depth = wf_min(tolerances->grazing, tolerances->on_face) * magnification;
    double lacking = depth * wf_min(magnification + slope, WF_MAX_SLOPE) - wf_max(gap, 0);
    double shift = lacking > 0 ? lacking / rate : 0;
    double per_pixel = sqrt(sight->along.x * sight->along.x + sight->along.y * sight->along.y);
    return fabs(shift) > WF_GRAZING_SPECKS * tolerances->speck * per_pixel ? shift : 0;
}

static bool visit_over_point(wf_search *search, const uint32_t *triangles, size_t count) {
    wf_point_test *own = (wf_point_test *)search;
    wf_chords chords;
    wf_sight_chords(own->sight, own->triangles, triangles, count, search->span, &chords);
    own->hidden = chords.hiding != 0;
    return !own->hidden;
}

wf_point_test wf_point_test_at(const wf_sight *sight, const wf_bvh *triangles, wf_vec3 end,
                               double place) {
    double slack = sight->tolerances.rounding / wf_flat_distance(sight->start, end);
    wf_search search = {sight->start,
                        end,
                        {place - slack, place + slack},
                        wf_sight_reach(sight),
                        .visit = visit_over_point};
    return (wf_point_test){search, sight, triangles, false};
}

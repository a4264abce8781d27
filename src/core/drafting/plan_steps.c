/* The steps of a turned part, in a view from the side. Each diameter is written at an end of the
 * part from which it can be seen, or else has a leader, as a groove's does. Shoulders are
 * ordinates along the axis. */
#include "core/drafting/plan.h"

/* Whether a step that is as wide or wider lies toward that end of the spindle. */
static bool is_blocked(const wf_measures *measures, size_t step, int end) {
    const wf_barrel *steps = measures->steps.items;
    for (size_t i = 0; i < measures->steps.count; i++)
        if (i != step && steps[i].radius > steps[step].radius - measures->tolerance &&
            (steps[i].ends[0].at > steps[step].ends[0].at) == end)
            return true;
    return false;
}

/* The side that a direction in the view's plane points to. */
static wf_side side_toward(const wf_elevation *view, wf_vec3 way) {
    double x = wf_dot(way, view->right), y = wf_dot(way, view->up);
    return fabs(x) > fabs(y) ? (x > 0 ? WF_RIGHT : WF_LEFT) : y > 0 ? WF_ABOVE : WF_BELOW;
}

static wf_vec3 on_step(const wf_measures *measures, double at, wf_vec3 across, double radius) {
    return wf_add(wf_along(&measures->spindle, at), wf_scale(across, radius));
}

static void add_diameter(wf_plan *plan, wf_elevation *view, size_t index, wf_vec3 across) {
    const wf_measures *measures = plan->measures;
    const wf_barrel *step = &measures->steps.items[index];
    const char *text =
        wf_printed(plan->context, WF_SIGN_DIAMETER "%s", wf_in_mm(measures, 2 * step->radius).text);
    int end = is_blocked(measures, index, 0);
    if (!is_blocked(measures, index, end)) {
        double at = step->ends[end].at;
        wf_linear linear = {side_toward(view, wf_scale(measures->spindle.direction, end ? 1 : -1)),
                            {wf_project(view, on_step(measures, at, across, step->radius)),
                             wf_project(view, on_step(measures, at, across, -step->radius))},
                            text};
        (void)WF_PUSH(plan->context, &view->linears, linear);
    } else if (view->callouts.count < plan->detail.callouts) {
        double middle = (step->ends[0].at + step->ends[1].at) / 2;
        wf_vec2 tip = wf_project(view, on_step(measures, middle, across, step->radius));
        wf_plan_callout(plan, view, text);
        wf_plan_target(plan, view, (wf_target){.centre = tip});
    } else {
        plan->left_out++;
    }
}

static void add_shoulder(wf_plan *plan, wf_elevation *view, wf_side side, double at,
                         double radius) {
    const wf_measures *measures = plan->measures;
    wf_vec3 point = on_step(measures, at, wf_measured_on(view, side ^ 1), -radius);
    wf_vec3 way = measures->spindle.direction;
    if (wf_dot(wf_sub(point, measures->overall.bounds.low), way) > 2 * measures->tolerance &&
        wf_dot(wf_sub(measures->overall.bounds.high, point), way) > 2 * measures->tolerance)
        wf_plan_ordinate(plan, view, side, point, 0);
}

/* Whether a step's end runs on over the cone, as wf_find_barrels lets it over a short one. */
static bool is_chamfer(const wf_measures *measures, const wf_cone *cone) {
    for (size_t i = 0; i < measures->steps.count; i++)
        for (int end = 0; end < 2; end++) {
            const wf_barrel_end *own = &measures->steps.items[i].ends[end];
            if (own->face != own->at && fabs(own->face - cone->ends[end]) < measures->tolerance &&
                fabs(own->at - cone->ends[!end]) < 2 * measures->tolerance)
                return true;
        }
    return false;
}

static const char *cone_text(const wf_plan *plan, const wf_cone *cone, bool chamfer) {
    double length = cone->ends[1] - cone->ends[0];
    double narrow = wf_min(cone->radii[0], cone->radii[1]);
    double wide = wf_max(cone->radii[0], cone->radii[1]);
    double degrees = wf_degrees(atan2(wide - narrow, length));
    return chamfer ? wf_printed(plan->context, "%s × %s°", wf_in_mm(plan->measures, length).text,
                                wf_figure_of(degrees).text)
                   : wf_printed(plan->context, "TAPER Ø%s TO Ø%s",
                                wf_in_mm(plan->measures, 2 * wide).text,
                                wf_in_mm(plan->measures, 2 * narrow).text);
}

/* Chamfers that read the same have one callout. */
static void add_cones(wf_plan *plan, wf_elevation *view, wf_side side) {
    enum { MOST_CONES = 24 };
    const wf_measures *measures = plan->measures;
    const char *texts[MOST_CONES];
    size_t count = wf_min_size(measures->tapers.count, MOST_CONES);
    for (size_t i = 0; i < count; i++)
        texts[i] = cone_text(plan, &measures->tapers.items[i],
                             is_chamfer(measures, &measures->tapers.items[i]));
    for (size_t i = 0; i < count; i++) {
        const wf_cone *cone = &measures->tapers.items[i];
        bool chamfer = is_chamfer(measures, cone), last = true;
        size_t alike = 0;
        for (size_t j = 0; j < count && chamfer; j++)
            if (strcmp(texts[i], texts[j]) == 0) {
                alike++;
                last &= j <= i;
            }
        if (!last || (cone->ends[1] - cone->ends[0]) * measures->millimetres < WF_LEAST_SIZE)
            continue;
        if (view->callouts.count >= (chamfer ? plan->detail.extras : plan->detail.callouts)) {
            plan->left_out += !chamfer;
            continue;
        }
        wf_vec3 middle =
            on_step(measures, (cone->ends[0] + cone->ends[1]) / 2, wf_measured_on(view, side ^ 1),
                    (cone->radii[0] + cone->radii[1]) / 2);
        wf_plan_callout(plan, view,
                        wf_printed(plan->context, "%s%s", texts[i], alike > 1 ? " TYP" : ""));
        wf_plan_target(plan, view, (wf_target){.centre = wf_project(view, middle)});
        for (int end = 0; end < 2 && !chamfer; end++)
            add_shoulder(plan, view, side, cone->ends[end], cone->radii[end]);
    }
}

void wf_plan_steps(wf_plan *plan) {
    const wf_measures *measures = plan->measures;
    wf_barrels steps = measures->steps;
    wf_elevation *view = plan->views;
    if (!steps.count)
        return;
    while (view < plan->views + plan->view_count &&
           (wf_is_aside(plan, view) || !wf_are_square(view->toward, measures->spindle.direction)))
        view++;
    if (view == plan->views + plan->view_count) {
        plan->left_out += plan->is_sheet ? steps.count - measures->round : 0;
        return;
    }
    wf_side side = wf_are_parallel(view->right, measures->spindle.direction) ? WF_BELOW : WF_LEFT;
    double widest = steps.items[steps.count - 1].radius;
    size_t first = steps.count - wf_min_size(steps.count, plan->detail.callouts);
    plan->left_out += first;
    for (size_t i = first; i < steps.count; i++) {
        bool is_overall = measures->round && steps.items[i].radius > widest - measures->tolerance;
        if (!is_overall && 2 * steps.items[i].radius * measures->millimetres >= WF_LEAST_SIZE)
            add_diameter(plan, view, i, wf_measured_on(view, side ^ 1));
        for (int end = 0; end < 2; end++)
            add_shoulder(plan, view, side, steps.items[i].ends[end].face, steps.items[i].radius);
    }
    add_cones(plan, view, side);
}

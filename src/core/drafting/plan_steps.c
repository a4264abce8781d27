/* The steps of a turned part, in a view from the side. Each diameter is written at an end of the
 * part from which it can be seen, or else has a leader, as a groove's does. Shoulders are
 * ordinates along the axis. */
#include "core/drafting/plan.h"

/* Whether a wider step lies toward that end of the spindle. */
static bool is_blocked(const wf_measures *measures, size_t step, int end) {
    const wf_barrel *steps = measures->steps.items;
    for (size_t i = step + 1; i < measures->steps.count; i++)
        if ((steps[i].ends[0].at > steps[step].ends[0].at) == end)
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

static void add_diameter(wf_plan *plan, wf_elevation *view, size_t index, wf_vec3 across,
                         wf_detail detail) {
    const wf_measures *measures = plan->measures;
    const wf_barrel *step = &measures->steps.items[index];
    const char *text = wf_printed(plan->context, WF_SIGN_DIAMETER "%s",
                                  wf_figure_of(2 * step->radius * measures->millimetres).text);
    int end = is_blocked(measures, index, 0);
    if (!is_blocked(measures, index, end)) {
        double at = step->ends[end].at;
        wf_linear linear = {side_toward(view, wf_scale(measures->spindle.direction, end ? 1 : -1)),
                            {wf_project(view, on_step(measures, at, across, step->radius)),
                             wf_project(view, on_step(measures, at, across, -step->radius))},
                            text};
        (void)WF_PUSH(plan->context, &view->linears, linear);
    } else if (view->callouts.count < detail.callouts) {
        double middle = (step->ends[0].at + step->ends[1].at) / 2;
        wf_vec2 tip = wf_project(view, on_step(measures, middle, across, step->radius));
        wf_plan_callout(plan, view, text);
        wf_plan_target(plan, view, (wf_target){.centre = tip});
    } else {
        plan->left_out++;
    }
}

static void add_shoulders(wf_plan *plan, wf_elevation *view, const wf_barrel *step, wf_side side) {
    const wf_measures *measures = plan->measures;
    wf_box bounds = measures->overall.bounds;
    for (int end = 0; end < 2; end++) {
        wf_vec3 point =
            on_step(measures, step->ends[end].face, wf_measured_on(view, side ^ 1), -step->radius);
        double from_end =
            wf_dot(wf_sub(point, end ? bounds.high : bounds.low), measures->spindle.direction);
        if (fabs(from_end) > 2 * measures->tolerance)
            wf_plan_ordinate(plan, view, side, point, 0);
    }
}

void wf_plan_steps(wf_plan *plan, wf_detail detail) {
    const wf_measures *measures = plan->measures;
    wf_barrels steps = measures->steps;
    wf_elevation *view = plan->views;
    if (!steps.count)
        return;
    while (view < plan->views + plan->view_count &&
           !wf_are_square(view->toward, measures->spindle.direction))
        view++;
    if (view == plan->views + plan->view_count) {
        plan->left_out += plan->whole ? steps.count - measures->round : 0;
        return;
    }
    wf_side side = wf_are_parallel(view->right, measures->spindle.direction) ? WF_BELOW : WF_LEFT;
    double widest = steps.items[steps.count - 1].radius;
    size_t first = steps.count > detail.callouts ? steps.count - detail.callouts : 0;
    plan->left_out += first;
    for (size_t i = first; i < steps.count; i++) {
        bool is_overall = measures->round && steps.items[i].radius > widest - measures->tolerance;
        if (!is_overall && 2 * steps.items[i].radius * measures->millimetres >= WF_LEAST_SIZE)
            add_diameter(plan, view, i, wf_measured_on(view, side ^ 1), detail);
        add_shoulders(plan, view, &steps.items[i], side);
    }
}

/* Radii and flat faces. Each is dimensioned where it is seen as a line, and in full view if that
 * is possible. */
#include "core/drafting/plan.h"

/* How well a leader from above or from the right can point at the arc. */
static double arc_merit(const wf_elevation *view, const wf_arc *arc, wf_detail detail) {
    if (!wf_are_parallel(arc->sight, view->toward) || view->callouts.count >= detail.callouts)
        return -INFINITY;
    wf_vec2 at = wf_project(view, arc->point);
    double diagonal = wf_dot(arc->normal, wf_add(view->right, view->up));
    return wf_max(diagonal, -0.6 * diagonal) +
           0.01 * wf_dot(wf_unit(wf_sub(arc->point, view->corner)), view->toward) +
           2 * (at.x - view->size.x - at.y) / (view->size.x + view->size.y) -
           0.1 * (double)view->callouts.count;
}

/* False if no view shows it. */
static bool point_at(wf_plan *plan, const wf_radius *radius, const char *text, wf_detail detail) {
    enum { MOST_TRIES = 4 };
    double ceiling = INFINITY;
    for (int try = 0; try < MOST_TRIES; try++) {
        const wf_arc *best = NULL;
        wf_elevation *best_view = NULL;
        double most = -INFINITY;
        for (wf_elevation *view = plan->views; view < plan->views + plan->view_count; view++)
            for (size_t i = 0; i < radius->arcs.count; i++) {
                double merit = arc_merit(view, &radius->arcs.items[i], detail);
                if (merit > most && merit < ceiling) {
                    most = merit;
                    best = &radius->arcs.items[i];
                    best_view = view;
                }
            }
        if (!best)
            break;
        ceiling = most;
        wf_vec3 beside = wf_add(best->point, wf_scale(best->normal, radius->size / 40));
        if (wf_can_escape(plan->context, &plan->measures->probe, beside, best_view->toward)) {
            wf_plan_callout(plan, best_view, text);
            wf_plan_target(plan, best_view,
                           (wf_target){.centre = wf_project(best_view, best->point)});
            return true;
        }
    }
    return false;
}

void wf_plan_radii(wf_plan *plan, wf_detail detail) {
    enum { BUSY_VIEW = 5 }; /* callouts */
    const wf_measures *measures = plan->measures;
    for (size_t i = 0; i < measures->radius_count; i++) {
        const wf_radius *radius = &measures->radii[i];
        bool owed = i == 0 && measures->has_fillets;
        double size = (radius->boss ? 2 : 1) * radius->size * measures->millimetres;
        if (size < WF_LEAST_SIZE || !(owed || detail.extras))
            continue;
        detail.callouts = owed ? detail.callouts : BUSY_VIEW;
        const char *text = wf_printed(plan->context, "%s%s%s", radius->boss ? "BOSS Ø" : "R",
                                      wf_figure_of(size).text, radius->count > 1 ? " TYP" : "");
        if (!point_at(plan, radius, text, detail) && owed && plan->whole)
            plan->note = wf_printed(plan->context, "FILLETS %s", text);
    }
}

/* 0 if the face should not be dimensioned there. The best so far may spare a ray. */
static int flat_merit(wf_plan *plan, wf_elevation *view, wf_side side, const wf_flat *flat,
                      int best) {
    if (wf_main_axis(wf_measured_on(view, side)) != flat->axis || view->table.count ||
        wf_sort_ordinates(view, side) >= WF_MOST_ORDINATES || best > 2)
        return 0;
    wf_vec3 beside = wf_add(flat->point, wf_scale(flat->normal, 4 * plan->measures->tolerance));
    if (wf_can_escape(plan->context, &plan->measures->probe, beside, view->toward))
        return 3;
    return !view->shows_hidden ? 0 : view->ordinates[side].count ? 2 : 1;
}

void wf_plan_flats(wf_plan *plan) {
    const wf_measures *measures = plan->measures;
    for (size_t i = 0; i < measures->flats.count; i++) {
        const wf_flat *flat = &measures->flats.items[i];
        wf_elevation *best = NULL;
        wf_side best_side = WF_BELOW;
        int most = 0;
        for (size_t j = 0; j < 2 * plan->view_count; j++) {
            int merit = flat_merit(plan, &plan->views[j / 2], (wf_side)(j % 2), flat, most);
            if (merit > most) {
                most = merit;
                best = &plan->views[j / 2];
                best_side = (wf_side)(j % 2);
            }
        }
        if (best)
            wf_plan_ordinate(plan, best, best_side, wf_nearest_corner(best, best_side, flat->box),
                             0);
    }
}

/* Each radius gets a leader to one of its arcs, in a view that shows the arc's true shape. */
#include "core/drafting/plan.h"

/* In letters: an arrow cannot point out a smaller radius. */
static constexpr double SMALLEST_ARC = 0.15;

typedef struct {
    wf_elevation *view;
    wf_arc *arc;
    double merit;
} choice;

static wf_target target_of(const wf_elevation *view, const wf_radius *radius, const wf_arc *arc) {
    return (wf_target){wf_project(view, arc->centre),
                       radius->size,
                       {0, 0, 1},
                       {wf_dot(arc->way, view->right), -wf_dot(arc->way, view->up)},
                       arc->spread};
}

/* How well a leader from above or from the right can point at the arc. */
static double arc_merit(const wf_elevation *view, const wf_radius *radius, const wf_arc *arc) {
    wf_vec2 at = wf_project(view, wf_add(arc->centre, wf_scale(arc->way, radius->size)));
    double diagonal = wf_dot(arc->way, wf_add(view->right, view->up)) * (arc->concave ? -1 : 1);
    return wf_max(diagonal, -0.6 * diagonal) +
           0.01 * wf_dot(wf_unit(wf_sub(arc->centre, view->corner)), view->toward) +
           2 * (at.x - view->size.x - at.y) / (view->size.x + view->size.y) -
           0.1 * (double)view->callouts.count;
}

static bool is_cut(const wf_plan *plan, const wf_elevation *section, const wf_arc *arc) {
    return fabs(wf_dot(wf_sub(arc->centre, section->plane), section->toward)) <
           arc->half_length + 4 * plan->measures->tolerance;
}

/* The best that is worse than `ceiling`, of the views in a set. Its view is null if none is. */
static choice next_best(wf_plan *plan, const wf_radius *radius, unsigned views, double ceiling) {
    choice best = {.merit = -INFINITY};
    for (size_t v = 0; v < plan->view_count; v++) {
        wf_elevation *view = &plan->views[v];
        for (size_t i = 0; views >> v & 1 && i < radius->arcs.count; i++) {
            wf_arc *arc = &radius->arcs.items[i];
            if (!wf_are_parallel(arc->sight, view->toward) ||
                (view->is_section && !is_cut(plan, view, arc)))
                continue;
            double merit = arc_merit(view, radius, arc);
            if (merit > best.merit && merit < ceiling)
                best = (choice){view, arc, merit};
        }
    }
    return best;
}

/* A face may span the plane at one side only, so a short ray feels for it where the arrow goes. */
static bool shows_in_section(wf_plan *plan, const wf_radius *radius, choice chosen) {
    wf_vec3 toward = chosen.view->toward, way = chosen.arc->way;
    wf_vec3 centre = wf_add(wf_reject(chosen.arc->centre, toward),
                            wf_scale(toward, wf_dot(chosen.view->plane, toward)));
    return !wf_is_clear(plan->context, &plan->measures->probe,
                        wf_add(centre, wf_scale(way, 0.9 * radius->size)),
                        wf_add(centre, wf_scale(way, 1.1 * radius->size)));
}

static choice best_in_sight(wf_plan *plan, const wf_radius *radius, unsigned views) {
    enum { MOST_TRIES = 6 };
    choice best = {.merit = INFINITY};
    for (int try = 0; try < MOST_TRIES; try++) {
        best = next_best(plan, radius, views, best.merit);
        if (!best.view || (best.view->is_section ? shows_in_section(plan, radius, best)
                                                 : wf_is_drawn(plan, best.view, &best.arc->beside)))
            return best;
    }
    return (choice){};
}

typedef enum { OUTSIDE, DASHED, SECTION } view_sort;

/* A bit for each view of that sort that has room for another callout. */
static unsigned free_views(const wf_plan *plan, view_sort sort, size_t most_callouts) {
    unsigned set = 0;
    for (size_t i = 0; i < plan->view_count; i++) {
        const wf_elevation *view = &plan->views[i];
        if (view->callouts.count < most_callouts && view->is_section == (sort == SECTION) &&
            (sort != DASHED || view->shows_hidden))
            set |= 1U << i;
    }
    return set;
}

static const char *text_of(const wf_plan *plan, const wf_radius *radius) {
    static const char *const signs[] = {[WF_RADIUS_PLAIN] = "R",
                                        [WF_RADIUS_CENTRED] = "R",
                                        [WF_RADIUS_BOSS] = ("BOSS " WF_SIGN_DIAMETER),
                                        [WF_RADIUS_SPHERE] = "SR"};
    double size = (radius->kind == WF_RADIUS_BOSS ? 2 : 1) * radius->size;
    return wf_printed(plan->context, "%s%s%s", signs[radius->kind],
                      wf_in_mm(plan->measures, size).text,
                      radius->kind == WF_RADIUS_PLAIN && radius->count > 1 ? " TYP" : "");
}

static void point_at(wf_plan *plan, const wf_radius *radius, choice chosen, const char *text) {
    wf_plan_callout(plan, chosen.view, text);
    wf_plan_target(plan, chosen.view, target_of(chosen.view, radius, chosen.arc));
}

static void plan_fillet(wf_plan *plan, const wf_radius *radius, size_t most_callouts, bool owed) {
    choice chosen = best_in_sight(plan, radius, free_views(plan, OUTSIDE, most_callouts));
    if (!chosen.view)
        chosen = best_in_sight(plan, radius, free_views(plan, SECTION, most_callouts));
    if (!chosen.view && owed)
        chosen = next_best(plan, radius, free_views(plan, DASHED, most_callouts), INFINITY);
    if (chosen.view)
        point_at(plan, radius, chosen, text_of(plan, radius));
    else if (owed && plan->is_sheet)
        plan->note = wf_printed(plan->context, "COMMONEST FILLET R%s",
                                wf_in_mm(plan->measures, radius->size).text);
}

static void plan_centre(wf_plan *plan, wf_elevation *view, const wf_radius *radius,
                        const wf_arc *arc) {
    wf_vec2 at = wf_project(view, arc->centre);
    double to_edge = wf_min(wf_min(at.x, view->size.x - at.x), wf_min(at.y, view->size.y - at.y));
    if (to_edge < -plan->measures->tolerance)
        return;
    double arm = wf_max(plan->measures->tolerance, wf_min(to_edge, radius->size));
    (void)WF_PUSH(plan->context, &view->centres, (wf_target){at, .radius = arm});
    for (wf_side side = WF_BELOW; side <= WF_LEFT; side++)
        if ((side == WF_BELOW ? view->size.x - at.x : at.y) > plan->measures->tolerance &&
            wf_has_room_for(plan, view, side, arc->centre, 0))
            wf_plan_ordinate(plan, view, side, arc->centre, arm);
}

/* Like holes, they are counted and placed in each view that looks along some of them. */
static void plan_centred(wf_plan *plan, const wf_radius *radius, size_t most_callouts) {
    enum { MOST_CENTRES = 64 };
    unsigned views = free_views(plan, OUTSIDE, most_callouts);
    for (choice chosen; (chosen = best_in_sight(plan, radius, views)).view;) {
        size_t count = 0;
        for (size_t i = 0; i < radius->arcs.count; i++)
            if (wf_are_parallel(radius->arcs.items[i].sight, chosen.view->toward) &&
                count++ < MOST_CENTRES)
                plan_centre(plan, chosen.view, radius, &radius->arcs.items[i]);
        point_at(plan, radius, chosen, wf_counted(plan->context, count, text_of(plan, radius)));
        for (size_t i = 0; i < plan->view_count; i++)
            if (wf_are_parallel(plan->views[i].toward, chosen.view->toward))
                views &= ~(1U << i);
    }
}

/* Where three fillets meet they make a sphere, and two make a rounded edge. Neither needs a
 * dimension of its own. */
static bool is_made_of_fillets(const wf_measures *measures, const wf_radius *own) {
    if (own->kind != WF_RADIUS_SPHERE &&
        (own->kind != WF_RADIUS_CENTRED || own->arcs.items->concave))
        return false;
    for (size_t i = 0; i < measures->radius_count; i++)
        if (measures->radii[i].kind == WF_RADIUS_PLAIN && measures->radii[i].count > 1 &&
            fabs(measures->radii[i].size - own->size) < WF_SAME_RADIUS * own->size)
            return true;
    return false;
}

void wf_plan_radii(wf_plan *plan) {
    const wf_measures *measures = plan->measures;
    for (size_t i = 0; i < measures->radius_count; i++) {
        const wf_radius *radius = &measures->radii[i];
        bool owed = i == 0 && measures->has_fillets;
        if (radius->size * measures->millimetres < WF_LEAST_SIZE ||
            (!owed && radius->size < SMALLEST_ARC * plan->letter) ||
            is_made_of_fillets(measures, radius))
            continue;
        if (radius->kind == WF_RADIUS_CENTRED || radius->kind == WF_RADIUS_BOSS)
            plan_centred(plan, radius, plan->detail.extras);
        else
            plan_fillet(plan, radius, owed ? plan->detail.callouts : plan->detail.extras, owed);
    }
}

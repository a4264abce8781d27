/* Each flat face gets an ordinate where it is seen as a line: in full view if that is possible,
 * else in the section, and only a large one on a hidden line. */
#include "core/drafting/plan.h"

/* In letters. An ordinate must be this far from others for the eye to follow it to its line, which
 * is harder among dashes. Only a large face in full view is worth less, as a thin wall's is. */
static constexpr double LEAST_GAP = 0.15;
static constexpr double EASY_GAP = 0.9;

enum { UNFIT, HIDDEN, HIDDEN_BESIDE_OTHERS, CUT, IN_SIGHT, IN_SIGHT_BESIDE_OTHERS };

static bool is_cut(const wf_plan *plan, const wf_elevation *section, const wf_flat *flat) {
    double a = wf_dot(wf_sub(flat->box.low, section->plane), section->toward);
    double b = wf_dot(wf_sub(flat->box.high, section->plane), section->toward);
    return wf_min(a, b) < -plan->measures->tolerance && wf_max(a, b) > plan->measures->tolerance;
}

/* UNFIT too if it cannot beat `best`, which spares a ray. */
static int merit_of(wf_plan *plan, wf_elevation *view, wf_side side, wf_flat *flat, int best) {
    bool beside_others = view->ordinates[side].count > 0;
    if (wf_main_axis(wf_measured_on(view, side)) != flat->axis ||
        !wf_are_square(flat->normal, view->toward) || best >= IN_SIGHT + beside_others ||
        !wf_has_room_for(plan, view, side, flat->box.low, flat->large ? LEAST_GAP : EASY_GAP))
        return UNFIT;
    if (view->is_section)
        return is_cut(plan, view, flat) ? CUT : UNFIT;
    if (wf_is_drawn(plan, view, &flat->beside))
        return IN_SIGHT + beside_others;
    return view->shows_hidden && flat->large &&
                   wf_has_room_for(plan, view, side, flat->box.low, EASY_GAP)
               ? HIDDEN + beside_others
               : UNFIT;
}

/* Whether it has an ordinate already, as a turned part's shoulder has, or the corner where a slope
 * meets a flat. */
static bool is_stated(const wf_plan *plan, const wf_flat *flat) {
    for (size_t i = 0; i < 2 * plan->view_count; i++) {
        const wf_elevation *view = &plan->views[i / 2];
        wf_vec3 way = wf_measured_on(view, (wf_side)(i % 2));
        double distance = wf_dot(wf_sub(flat->box.low, plan->datum), way);
        wf_ordinates list = view->ordinates[i % 2];
        for (size_t j = 0; wf_main_axis(way) == flat->axis && j < list.count; j++)
            if (list.items[j].rim == 0 &&
                fabs(list.items[j].distance - distance) < 2 * plan->measures->tolerance)
                return true;
    }
    return false;
}

void wf_plan_flats(wf_plan *plan) {
    const wf_measures *measures = plan->measures;
    for (size_t i = 0; i < measures->flats.count; i++) {
        wf_flat *flat = &measures->flats.items[i];
        if (is_stated(plan, flat))
            continue;
        wf_elevation *best = nullptr;
        wf_side best_side = WF_BELOW;
        int most = UNFIT;
        for (size_t j = 0; j < 2 * plan->view_count; j++) {
            int merit = merit_of(plan, &plan->views[j / 2], (wf_side)(j % 2), flat, most);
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

/* Where to cut a section, and in which view to show the cut. */
#include "core/drafting/draft.h"

/* In radii. Hidden lines are enough for a plain hole that is shorter. */
static constexpr double DEEP_HOLE = 6;

/* Whether the hole's inside is worth a section. */
static bool is_intricate(const wf_measures *measures, const wf_drilling *hole) {
    return !hole->plain || !hole->in_sight[0] || !hole->in_sight[1] ||
           wf_is_on_spindle(measures, hole) ||
           wf_length(wf_sub(hole->ends[0], hole->ends[1])) > DEEP_HOLE * hole->radius;
}

/* Different holes count for much more than the same one again. */
static double merit(const wf_measures *measures, wf_vec3 point, wf_vec3 normal) {
    enum { MOST_KINDS = 8 };
    const char *kinds[MOST_KINDS];
    size_t count = 0;
    double sum = 0;
    for (size_t i = 0; i < measures->drillings.count; i++) {
        const wf_drilling *hole = &measures->drillings.items[i];
        if (!wf_hole_lies_in(measures, hole, point, normal))
            continue;
        size_t known = 0;
        while (known < count && strcmp(kinds[known], hole->text) != 0)
            known++;
        bool fresh = known == count && count < MOST_KINDS;
        if (fresh)
            kinds[count++] = hole->text;
        sum += !fresh ? 0.01 : !hole->plain ? 3 : is_intricate(measures, hole) ? 2 : 1;
    }
    return sum;
}

bool wf_choose_section(const wf_plan *plan, wf_up up, wf_axial *plane) {
    enum { MOST_TRIES = 200 };
    /* Like the front view if that is as good, then like the right, then like the top. */
    static const wf_vec3 normals[] = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}};
    const wf_measures *measures = plan->measures;
    double most = 0;
    for (size_t n = 0; n < WF_COUNT_OF(normals); n++) {
        wf_vec3 normal = wf_mesh_direction(up, normals[n]);
        for (size_t i = 0, tries = 0; i < measures->drillings.count && tries < MOST_TRIES; i++) {
            const wf_drilling *hole = &measures->drillings.items[i];
            if (!is_intricate(measures, hole) || !wf_are_square(hole->out, normal))
                continue;
            tries++;
            double own = merit(measures, hole->ends[0], normal);
            if (own > most) {
                most = own;
                int axis = wf_main_axis(normal);
                *plane = (wf_axial){axis, true, wf_coordinate(hole->ends[0], axis)};
            }
        }
    }
    return most > 0;
}

bool wf_plan_cutting_line(wf_plan *plan, wf_vec3 point, wf_vec3 toward) {
    const wf_measures *measures = plan->measures;
    wf_elevation *best = nullptr;
    size_t most = 0;
    for (wf_elevation *view = plan->views; view < plan->views + plan->view_count; view++) {
        size_t circles = 0;
        for (size_t i = 0; i < measures->drillings.count; i++)
            circles += wf_hole_lies_in(measures, &measures->drillings.items[i], point, toward) &&
                       wf_are_parallel(measures->drillings.items[i].out, view->toward);
        if (wf_are_square(view->toward, toward) && (!best || circles > most)) {
            best = view;
            most = circles;
        }
    }
    if (!best)
        return false;
    best->has_cut = true;
    best->cut_point = wf_project(best, point);
    best->cut_sight = (wf_vec2){-wf_dot(toward, best->right), wf_dot(toward, best->up)};
    return true;
}

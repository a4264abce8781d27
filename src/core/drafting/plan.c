/* Places are given as ordinates from one datum, below a view and to its left. Overall sizes go on
 * those sides too, in a view that has no ordinates there if there is one. That leaves the other two
 * sides to leaders. */
#include "core/drafting/plan.h"

#include <stdlib.h>

wf_elevation wf_elevation_of(const wf_view *view, wf_box bounds) {
    wf_vec3 size = wf_sub(bounds.high, bounds.low);
    wf_elevation made = {.right = view->right, .up = view->up, .toward = view->toward};
    made.size = (wf_vec2){fabs(wf_dot(size, view->right)), fabs(wf_dot(size, view->up))};
    made.corner = wf_add(wf_box_middle(bounds), wf_sub(wf_scale(view->up, made.size.y / 2),
                                                       wf_scale(view->right, made.size.x / 2)));
    return made;
}

void wf_set_lines(wf_elevation *view, const wf_options *options) {
    view->outline_only = options->lines == WF_LINES_OUTLINE;
    view->shows_hidden = options->hidden != WF_HIDDEN_REMOVE && !view->outline_only;
}

bool wf_is_drawn(wf_plan *plan, const wf_elevation *view, wf_spot *beside) {
    wf_probe *probe = &plan->measures->probe;
    return wf_is_in_sight(plan->context, probe, beside, view->toward) &&
           (!view->outline_only ||
            wf_is_in_sight(plan->context, probe, beside, wf_scale(view->toward, -1)));
}

static wf_ordinate ordinate_of(const wf_plan *plan, const wf_elevation *view, wf_side side,
                               wf_vec3 point) {
    double distance = wf_dot(wf_sub(point, plan->datum), wf_measured_on(view, side));
    return (wf_ordinate){wf_project(view, point), .distance = distance,
                         .value = wf_hundredths(distance * plan->measures->millimetres)};
}

/* The ordinate whose line it would share, or null. Two measures of one place may round apart. */
static const wf_ordinate *find_same(const wf_plan *plan, wf_ordinates list, wf_ordinate own) {
    double slack = wf_min(plan->measures->tolerance, 0.004 / plan->measures->millimetres);
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i].value == own.value || fabs(list.items[i].distance - own.distance) < slack)
            return &list.items[i];
    return nullptr;
}

void wf_plan_ordinate(wf_plan *plan, wf_elevation *view, wf_side side, wf_vec3 point, double rim) {
    wf_ordinate own = ordinate_of(plan, view, side, point);
    const wf_ordinate *same = find_same(plan, view->ordinates[side], own);
    own.rim = rim;
    own.value = same ? same->value : own.value;
    view->stations[side] += !same;
    (void)WF_PUSH(plan->context, &view->ordinates[side], own);
}

bool wf_has_room_for(const wf_plan *plan, const wf_elevation *view, wf_side side, wf_vec3 point,
                     double gap) {
    /* In letters: the length of side that each ordinate needs for the row to look uncrowded. */
    const double share = 2.8;
    wf_ordinate own = ordinate_of(plan, view, side, point);
    wf_ordinates list = view->ordinates[side];
    if (view->lacks_datum[side])
        return false;
    if (find_same(plan, list, own))
        return true;
    for (size_t i = 0; i < list.count; i++)
        if (fabs(list.items[i].distance - own.distance) < gap * plan->letter)
            return false;
    double length = side == WF_BELOW ? view->size.x : view->size.y;
    return (double)view->stations[side] < 2 + length / (share * plan->letter);
}

void wf_clear_ordinates(wf_elevation *view) {
    view->ordinates[0].count = view->ordinates[1].count = view->stations[0] = view->stations[1] = 0;
}

void wf_plan_callout(wf_plan *plan, wf_elevation *view, const char *text) {
    (void)WF_PUSH(plan->context, &view->callouts, (wf_callout){text, view->targets.count, 0});
}

void wf_plan_target(wf_plan *plan, wf_elevation *view, wf_target target) {
    if (view->callouts.count && WF_PUSH(plan->context, &view->targets, target))
        view->callouts.items[view->callouts.count - 1].target_count++;
}

/* From the left, and those that share a line from the top. */
static int by_x(const void *left, const void *right) {
    const wf_ordinate *a = left, *b = right;
    return a->value != b->value ? wf_compare(a->value, b->value) : wf_compare(a->foot.y, b->foot.y);
}

/* From the top, and those that share a line from the right. */
static int by_y(const void *left, const void *right) {
    const wf_ordinate *a = left, *b = right;
    return a->value != b->value ? wf_compare(b->value, a->value) : wf_compare(b->foot.x, a->foot.x);
}

wf_vec3 wf_nearest_corner(const wf_elevation *view, wf_side side, wf_box box) {
    wf_vec3 inward = wf_measured_on(view, side ^ 1);
    return inward.x + inward.y + inward.z > 0 ? box.low : box.high;
}

/* The point of the model at one of its bounds that is nearest to a side of the view. */
static wf_vec3 touch_point(const wf_plan *plan, const wf_elevation *view, wf_side side, bool high) {
    const wf_overall *overall = &plan->measures->overall;
    int axis = wf_main_axis(wf_measured_on(view, side));
    wf_vec3 way = wf_axis_direction(axis);
    wf_vec3 nearest = wf_nearest_corner(view, side, overall->touches[axis][high]);
    double bound = wf_dot(high ? overall->bounds.high : overall->bounds.low, way);
    return wf_add(wf_reject(nearest, way), wf_scale(way, bound));
}

static void finish_ordinates(wf_plan *plan, wf_elevation *view, wf_side side) {
    wf_ordinates *list = &view->ordinates[side];
    if (!list->count && !view->table.count)
        return;
    const wf_measures *measures = plan->measures;
    wf_vec3 way = wf_measured_on(view, side);
    bool high = wf_dot(wf_sub(plan->datum, measures->overall.bounds.low), way) != 0;
    bool from_axis = measures->round && wf_are_square(way, measures->spindle.direction);
    wf_plan_ordinate(plan, view, side,
                     from_axis ? plan->datum : touch_point(plan, view, side, high), 0);
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, side == WF_BELOW ? by_x : by_y);
    for (size_t i = 0; i < list->count; i++) {
        wf_ordinate *own = &list->items[i];
        if (i + 1 < list->count && own[1].value == own->value)
            continue;
        const char *name = !view->table.count || own->value != 0 ? "" : side ? "Y " : "X ";
        own->text =
            wf_printed(plan->context, "%s%s", name, wf_figure_of(fabs(own->value) / 100).text);
    }
}

static void plan_overall(wf_plan *plan, int axis, const char *sign) {
    wf_box bounds = plan->measures->overall.bounds;
    double size = wf_coordinate(wf_sub(bounds.high, bounds.low), axis);
    wf_elevation *best = nullptr;
    wf_side best_side = WF_BELOW;
    for (wf_elevation *view = plan->views; view < plan->views + plan->view_count; view++)
        for (wf_side side = WF_BELOW; side <= WF_LEFT; side++)
            if (wf_main_axis(wf_measured_on(view, side)) == axis && !wf_is_aside(plan, view) &&
                (!best || (best->ordinates[best_side].count && !view->ordinates[side].count))) {
                best = view;
                best_side = side;
            }
    if (size <= plan->measures->tolerance)
        return;
    size *= plan->measures->millimetres;
    if (!best || size < WF_LEAST_SIZE) {
        plan->left_out += best || plan->is_sheet;
        return;
    }
    wf_linear linear = {best_side,
                        {wf_project(best, touch_point(plan, best, best_side, false)),
                         wf_project(best, touch_point(plan, best, best_side, true))},
                        wf_printed(plan->context, "%s%s", sign, wf_figure_of(size).text)};
    (void)WF_PUSH(plan->context, &best->linears, linear);
}

/* A round part has one diameter in place of two of them. */
static void plan_overalls(wf_plan *plan) {
    const wf_measures *measures = plan->measures;
    int spindle = measures->round ? wf_main_axis(measures->spindle.direction) : -1, across = -1;
    for (size_t i = plan->view_count; measures->round && i-- > 0;) {
        const wf_elevation *view = &plan->views[i];
        int level = wf_main_axis(view->right);
        if (!wf_is_aside(plan, view) && (across < 0 || wf_main_axis(view->toward) != spindle))
            across = level != spindle ? level : wf_main_axis(view->up);
    }
    for (int axis = 0; axis < 3; axis++)
        if (!measures->round || axis == spindle || axis == across)
            plan_overall(plan, axis, axis == across ? WF_SIGN_DIAMETER : "");
}

/* The corner at the left, the front and the bottom. */
static wf_vec3 datum_of(const wf_measures *measures) {
    wf_box bounds = measures->overall.bounds;
    wf_vec3 inward = measures->inward;
    wf_vec3 corner = {inward.x > 0 ? bounds.low.x : bounds.high.x,
                      inward.y > 0 ? bounds.low.y : bounds.high.y,
                      inward.z > 0 ? bounds.low.z : bounds.high.z};
    wf_vec3 way = measures->spindle.direction;
    return measures->round ? wf_add(wf_reject(measures->spindle.origin, way),
                                    wf_scale(way, wf_dot(corner, way)))
                           : corner;
}

void wf_make_section(wf_elevation *view, wf_vec3 plane, wf_box whole, wf_box rest) {
    view->is_section = true;
    view->plane = plane;
    double slack = WF_SAME_RADIUS * wf_box_diagonal(whole);
    for (wf_side side = WF_BELOW; side <= WF_LEFT; side++) {
        wf_vec3 way = wf_measured_on(view, side);
        view->lacks_datum[side] = fabs(wf_dot(wf_sub(wf_nearest_corner(view, side ^ 1, rest),
                                                     wf_nearest_corner(view, side ^ 1, whole)),
                                              way)) > slack;
    }
}

wf_detail wf_detail_at(int level, double area) {
    static const wf_detail on_a4[WF_BARE + 1] = {{12, 64, 7}, {12, 64, 2}, {12, 64, 0}, {7, 30, 0},
                                                 {4, 14, 0},  {2, 6, 0},   {0, 0, 0}};
    const double a4_area = 10000; /* roughly */
    size_t pages = (size_t)wf_clamp(area / a4_area, 1, 16);
    return (wf_detail){wf_min_size(on_a4[level].callouts * pages, WF_MOST_CALLOUTS),
                       on_a4[level].table_rows * pages, on_a4[level].extras};
}

bool wf_plan_dimensions(wf_plan *plan, const wf_options *options, wf_detail detail, double letter) {
    plan->detail = detail;
    plan->letter = letter;
    plan->datum = datum_of(plan->measures);
    plan->left_out = 0;
    plan->note = nullptr;
    for (wf_elevation *view = plan->views; view < plan->views + plan->view_count; view++) {
        wf_clear_ordinates(view);
        view->linears.count = view->callouts.count = view->targets.count = view->table.count =
            view->pitch_circles.count = view->centres.count = 0;
    }
    if (options->dimensions == WF_DIMENSIONS_ALL) {
        wf_plan_holes(plan);
        wf_plan_steps(plan);
        wf_plan_radii(plan);
        if (detail.extras)
            wf_plan_flats(plan);
    }
    for (size_t i = 0; i < 2 * plan->view_count; i++)
        finish_ordinates(plan, &plan->views[i / 2], (wf_side)(i % 2));
    if (options->dimensions != WF_DIMENSIONS_NONE)
        plan_overalls(plan);
    return !wf_failed(plan->context);
}

#include "core/drafting/hole_kinds.h"

#include "core/base/angle.h"

#include <stdlib.h>

typedef WF_LIST(wf_sighting) sightings;

/* How well the view shows the hole; 0 if it does not. A view along its axis beats any other. */
static double merit(const wf_plan *plan, const wf_elevation *view, const wf_drilling *hole) {
    double facing = wf_dot(hole->out, view->toward);
    bool near = facing > 0 || hole->reversible, in_sight = hole->in_sight[facing < 0];
    if (view->is_section)
        return !wf_is_aside(plan, view) &&
               wf_hole_is_cut(plan->measures, hole, view->plane, view->toward);
    if (view->outline_only &&
        !(hole->in_sight[0] && hole->in_sight[1] && wf_are_parallel(hole->out, view->toward)))
        return 0;
    if (fabs(facing) < 0.5)
        return view->shows_hidden && plan->is_sheet ? 0.1 + fabs(facing) : 0;
    if (!in_sight && !view->shows_hidden)
        return 0;
    return 4 * wf_are_parallel(hole->out, view->toward) + 1 + fabs(facing) + 0.4 * near +
           0.2 * in_sight;
}

/* A tilted hole's mouth is level with the top of its rim, and may be outside the model. This moves
 * it along the axis to where that enters the bounds. */
static wf_vec3 within_bounds(const wf_plan *plan, wf_vec3 mouth, wf_vec3 far) {
    wf_box bounds = plan->measures->overall.bounds;
    wf_vec3 way = wf_sub(far, mouth);
    double share = 0;
    for (int axis = 0; axis < 3; axis++) {
        double at = wf_coordinate(mouth, axis), step = wf_coordinate(way, axis);
        double to = wf_clamp(at, wf_coordinate(bounds.low, axis), wf_coordinate(bounds.high, axis));
        if (fabs(to - at) < fabs(step))
            share = wf_max(share, (to - at) / step);
    }
    return wf_add(mouth, wf_scale(way, share));
}

static bool sight(const wf_plan *plan, const wf_drilling *hole, wf_sighting *found) {
    double most = 0;
    for (size_t i = 0; i < plan->view_count; i++) {
        const wf_elevation *view = &plan->views[i];
        double own = merit(plan, view, hole);
        if (own <= most + WF_SAME_DIRECTION)
            continue;
        most = own;
        double facing = wf_dot(hole->out, view->toward);
        bool away = facing < -0.5, reads_back = away && hole->far_text;
        int end = away && (hole->in_sight[1] || hole->reversible);
        double tilt = fabs(facing) < 0.5 ? 0 : wf_degrees(acos(wf_min(1, fabs(facing))));
        wf_vec3 centre =
            tilt > 0 ? within_bounds(plan, hole->ends[end], hole->ends[!end]) : hole->ends[end];
        wf_vec2 at = wf_project(view, centre);
        *found = (wf_sighting){hole,
                               i,
                               reads_back ? hole->far_text : hole->text,
                               tilt,
                               away && !hole->reversible && !reads_back,
                               centre,
                               view->outline_only ? hole->radius : hole->rims[end],
                               at,
                               wf_hundredths(at.x * plan->measures->millimetres)};
    }
    return most > 0 && 2 * hole->radius * plan->measures->millimetres >= WF_LEAST_SIZE;
}

static int compare_callouts(const wf_sighting *a, const wf_sighting *b) {
    int order = wf_compare((double)a->view, (double)b->view);
    order = order ? order : wf_compare(a->tilt, b->tilt);
    return order ? order : strcmp(a->text, b->text);
}

static int compare_kinds(const wf_sighting *a, const wf_sighting *b) {
    int order = compare_callouts(a, b);
    return order ? order : a->from_behind - b->from_behind;
}

static int by_kind_and_place(const void *left, const void *right) {
    const wf_sighting *a = left, *b = right;
    int order = compare_kinds(a, b);
    order = order ? order : wf_compare(a->column, b->column);
    return order ? order : wf_compare(b->at.y, a->at.y);
}

/* If some must be left out, the commonest stay. */
static int by_view_and_count(const void *left, const void *right) {
    const wf_hole_kind *a = left, *b = right;
    return a->holes->view != b->holes->view || a->count == b->count
               ? compare_kinds(a->holes, b->holes)
               : wf_compare((double)b->count, (double)a->count);
}

/* A bolt circle: holes evenly spaced around a round part's axis, with one on a centre line of the
 * view. Its diameter then says all about where they are. */
static double pitch_radius(const wf_plan *plan, const wf_elevation *view, wf_hole_kind holes) {
    enum { FEWEST = 3, MOST = 100 };
    const wf_measures *measures = plan->measures;
    if (!measures->round || !wf_are_parallel(measures->spindle.direction, view->toward) ||
        holes.count < FEWEST || holes.count > MOST)
        return 0;
    wf_vec2 centre = wf_project(view, plan->datum);
    wf_vec2 first = wf_step(holes.holes->at, centre, -1);
    double tolerance = 2 * measures->tolerance;
    bool on_centre_line = false;
    for (size_t i = 0; i < holes.count; i++) {
        wf_vec2 turn = wf_direction(2 * WF_PI * (double)i / (double)holes.count);
        wf_vec2 offset = wf_step(wf_times(first, turn.x), (wf_vec2){-first.y, first.x}, turn.y);
        const wf_sighting *own = holes.holes, *end = own + holes.count;
        while (own < end && wf_distance(own->at, wf_step(centre, offset, 1)) > tolerance)
            own++;
        if (own == end || !wf_are_parallel(own->hole->out, view->toward))
            return 0;
        on_centre_line |= wf_min(fabs(offset.x), fabs(offset.y)) < tolerance;
    }
    double radius = wf_distance(centre, holes.holes->at);
    return on_centre_line && radius > holes.holes->rim ? radius : 0;
}

static wf_vec2 grid_step(wf_hole_kind holes, size_t rows) {
    wf_vec2 first = holes.holes->at, last = holes.holes[holes.count - 1].at;
    size_t columns = holes.count / rows;
    return (wf_vec2){columns > 1 ? (last.x - first.x) / (double)(columns - 1) : 0,
                     rows > 1 ? (first.y - last.y) / (double)(rows - 1) : 0};
}

/* A long row or a large grid of evenly spaced holes is placed by its first and last. Returns how
 * many rows it has, or 0 if it is none. */
static size_t grid_rows(const wf_plan *plan, wf_hole_kind holes) {
    enum { SHORTEST_SIDE = 7 };
    const wf_sighting *first = holes.holes;
    size_t rows = 1;
    while (rows < holes.count && first[rows].column == first->column)
        rows++;
    size_t columns = holes.count / rows;
    if (rows * columns != holes.count || wf_max_size(rows, columns) < SHORTEST_SIDE ||
        first->tilt > 0)
        return 0;
    wf_vec2 step = grid_step(holes, rows);
    for (size_t i = 0; i < holes.count; i++) {
        size_t column = i / rows, row = i % rows;
        wf_vec2 wanted = {first->at.x + step.x * (double)column,
                          first->at.y - step.y * (double)row};
        if (wf_distance(first[i].at, wanted) * plan->measures->millimetres > WF_LEAST_SIZE)
            return 0;
    }
    return rows == 1 || step.y > first->hole->radius ? rows : 0;
}

static bool are_mirrored(const wf_plan *plan, wf_hole_kind near, wf_hole_kind far) {
    if (near.count != far.count || compare_callouts(near.holes, far.holes) != 0)
        return false;
    /* Rounding may have sorted them differently, so each is searched for near its own place. */
    enum { NEIGHBOURS = 16 };
    for (size_t i = 0; i < near.count; i++) {
        size_t j = i > NEIGHBOURS ? i - NEIGHBOURS : 0,
               end = wf_min_size(i + NEIGHBOURS, far.count);
        while (j < end &&
               wf_distance(near.holes[i].at, far.holes[j].at) > 2 * plan->measures->tolerance)
            j++;
        if (j == end)
            return false;
    }
    return true;
}

static bool gather_kinds(const wf_plan *plan, sightings seen, wf_hole_kinds *all) {
    qsort(seen.items, seen.count, sizeof *seen.items, by_kind_and_place);
    for (size_t first = 0, end = 0; first < seen.count; first = end) {
        while (++end < seen.count && !compare_kinds(&seen.items[first], &seen.items[end]))
            continue;
        wf_hole_kind found = {&seen.items[first], .count = end - first};
        if (all->kinds.count && are_mirrored(plan, all->kinds.items[all->kinds.count - 1], found)) {
            all->kinds.items[all->kinds.count - 1].mirrored = true;
            continue;
        }
        found.pitch = pitch_radius(plan, &plan->views[found.holes->view], found);
        found.rows = grid_rows(plan, found);
        if (found.rows)
            found.step = grid_step(found, found.rows);
        if (!WF_PUSH(plan->context, &all->kinds, found))
            return false;
    }
    if (all->kinds.count)
        qsort(all->kinds.items, all->kinds.count, sizeof *all->kinds.items, by_view_and_count);
    return true;
}

const wf_hole_kinds *wf_sort_holes(const wf_plan *plan) {
    wf_hole_kinds *all = WF_NEW_ZEROED(plan->context, wf_hole_kinds, 1);
    if (!all)
        return nullptr;
    sightings seen = {};
    for (size_t i = 0; i < plan->measures->drillings.count; i++) {
        wf_sighting found;
        if (!sight(plan, &plan->measures->drillings.items[i], &found))
            all->unseen++;
        else if (!WF_PUSH(plan->context, &seen, found))
            return nullptr;
    }
    return !seen.count || gather_kinds(plan, seen, all) ? all : nullptr;
}

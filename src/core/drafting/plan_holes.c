/* Each hole goes to the view that looks into it. There, holes that read the same are one kind with
 * one callout, and their places are ordinates or, if those would not be clear, rows of a table. */
#include "core/base/angle.h"
#include "core/drafting/plan.h"

#include <stdlib.h>

/* Circles whose radii are closer than this share cannot be told apart by eye. */
#define LOOKS_ALIKE 0.08

/* A hole as one view sees it. */
typedef struct {
    const wf_drilling *hole;
    size_t view;
    bool from_behind;
    wf_vec3 centre;
    double rim;
    wf_vec2 at;
} sighting;

typedef struct {
    const sighting *holes;
    size_t count;
    double pitch; /* the radius of the circle that they are evenly spaced on, or 0 */
} kind;

typedef WF_LIST(sighting) sightings;
typedef WF_LIST(kind) kinds;

/* 0 if the view does not show it. A view that looks along it is better than any that does not. */
static double merit(const wf_plan *plan, const wf_elevation *view, const wf_drilling *hole) {
    double facing = wf_dot(hole->out, view->toward);
    bool near = facing > 0 || hole->reversible, in_sight = hole->in_sight[facing < 0];
    if (fabs(facing) < 0.5)
        return view->shows_hidden && plan->whole ? 0.1 + fabs(facing) : 0;
    if (!in_sight && !view->shows_hidden)
        return 0;
    return 4 * wf_are_parallel(hole->out, view->toward) + 1 + fabs(facing) + 0.4 * near +
           0.2 * in_sight;
}

static bool sight(const wf_plan *plan, const wf_drilling *hole, sighting *found) {
    double most = 0;
    for (size_t i = 0; i < plan->view_count; i++) {
        const wf_elevation *view = &plan->views[i];
        double own = merit(plan, view, hole);
        if (own <= most + WF_SAME_DIRECTION)
            continue;
        most = own;
        bool away = wf_dot(hole->out, view->toward) < -0.5;
        int end = away && (hole->in_sight[1] || hole->reversible);
        *found = (sighting){hole,
                            i,
                            away && !hole->reversible,
                            hole->ends[end],
                            hole->rims[end],
                            wf_project(view, hole->ends[end])};
    }
    return most > 0 && 2 * hole->radius * plan->measures->millimetres >= WF_LEAST_SIZE;
}

static int compare_kinds(const sighting *a, const sighting *b) {
    int order = wf_order((double)a->view, (double)b->view);
    order = order ? order : a->from_behind - b->from_behind;
    return order ? order : strcmp(a->hole->text, b->hole->text);
}

static int by_kind_and_place(const void *left, const void *right) {
    const sighting *a = left, *b = right;
    int order = compare_kinds(a, b);
    order = order ? order : wf_order((float)a->at.x, (float)b->at.x);
    return order ? order : wf_order(b->at.y, a->at.y);
}

/* If some must be left out, the commonest stay. */
static int by_view_and_count(const void *left, const void *right) {
    const kind *a = left, *b = right;
    return a->holes->view != b->holes->view || a->count == b->count
               ? compare_kinds(a->holes, b->holes)
               : wf_order((double)b->count, (double)a->count);
}

static bool are_confusable(const kind *list, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++) {
            const sighting *a = list[i].holes, *b = list[j].holes;
            if (list[i].count > 1 && list[j].count > 1 && list[i].pitch + list[j].pitch == 0 &&
                a->from_behind == b->from_behind && fabs(a->rim - b->rim) < LOOKS_ALIKE * a->rim &&
                fabs(a->hole->radius - b->hole->radius) < LOOKS_ALIKE * a->hole->radius)
                return true;
        }
    return false;
}

/* A bolt circle: holes evenly spaced around a round part's axis, with one on a centre line of the
 * view. Its diameter then says all about where they are. */
static double pitch_radius(const wf_plan *plan, const wf_elevation *view, kind holes) {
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
        const sighting *own = holes.holes, *end = own + holes.count;
        while (own < end && wf_span_of(own->at, wf_step(centre, offset, 1)) > tolerance)
            own++;
        if (own == end || !wf_are_parallel(own->hole->out, view->toward))
            return 0;
        on_centre_line |= wf_min(fabs(offset.x), fabs(offset.y)) < tolerance;
    }
    double radius = wf_span_of(centre, holes.holes->at);
    return on_centre_line && radius > holes.holes->rim ? radius : 0;
}

/* Returns how many holes are not placed in full, as those that are at a slant are not. */
static size_t add_ordinates(wf_plan *plan, wf_elevation *view, kind holes) {
    size_t unplaced = 0;
    for (const sighting *own = holes.holes; own < holes.holes + holes.count; own++) {
        if (holes.pitch > 0 || wf_is_on_spindle(plan->measures, own->hole))
            continue;
        bool end_on = wf_are_parallel(own->hole->out, view->toward);
        unplaced += !end_on;
        for (wf_side side = WF_BELOW; side <= WF_LEFT; side++)
            if (wf_are_square(own->hole->out, wf_measured_on(view, side)))
                wf_plan_ordinate(plan, view, side, own->centre, end_on ? own->rim : 0);
    }
    return unplaced;
}

static size_t add_rows(wf_plan *plan, wf_elevation *view, kind holes, char name, size_t most_rows) {
    size_t rows = 0;
    for (size_t i = 0; i < holes.count && view->table.count < 3 * most_rows; i++) {
        if (!wf_are_parallel(holes.holes[i].hole->out, view->toward))
            continue;
        wf_vec3 offset =
            wf_scale(wf_sub(holes.holes[i].centre, plan->datum), plan->measures->millimetres);
        const char *cells[3] = {wf_printed(plan->context, "%c%zu", name, ++rows)};
        for (wf_side side = WF_BELOW; side <= WF_LEFT; side++) {
            double value = wf_dot(offset, wf_measured_on(view, side));
            cells[1 + side] =
                wf_printed(plan->context, "%s",
                           wf_figure_of(plan->measures->round ? value : fabs(value)).text);
        }
        (void)WF_APPEND(plan->context, &view->table, cells, 3);
    }
    return holes.count - rows;
}

/* `name` is its letter in the table, or 0. */
static void add_callout(wf_plan *plan, wf_elevation *view, kind holes, char name) {
    const char *text = holes.holes->hole->text;
    int first_line = (int)strcspn(text, "\n");
    const char *spacing = "";
    if (holes.pitch > 0) {
        spacing = wf_printed(plan->context, "\nEQUISPACED ON %s PCD",
                             wf_figure_of(2 * holes.pitch * plan->measures->millimetres).text);
        (void)WF_PUSH(plan->context, &view->pitch_circles,
                      (wf_target){wf_project(view, plan->datum), .radius = holes.pitch});
    }
    wf_plan_callout(
        plan, view,
        wf_printed(plan->context, "%s%.*s%s%s%s%s",
                   holes.count > 1 ? wf_printed(plan->context, "%zu× ", holes.count) : "",
                   first_line, text, name ? wf_printed(plan->context, " (%c)", name) : "",
                   text + first_line, holes.holes->from_behind ? "\nFROM FAR SIDE" : "", spacing));
    for (const sighting *own = holes.holes; own < holes.holes + holes.count; own++) {
        wf_vec3 out = own->hole->out;
        wf_vec3 axis = {wf_dot(out, view->right), -wf_dot(out, view->up),
                        wf_dot(out, view->toward)};
        wf_plan_target(plan, view, (wf_target){own->at, own->rim, axis});
    }
}

static void plan_view(wf_plan *plan, kind *list, size_t count, wf_detail detail) {
    wf_elevation *view = &plan->views[list->holes->view];
    for (; count > detail.callouts; count--)
        plan->left_out += 1 + list[count - 1].count;
    size_t unplaced = 0;
    for (size_t i = 0; i < count; i++) {
        list[i].pitch = pitch_radius(plan, view, list[i]);
        unplaced += add_ordinates(plan, view, list[i]);
    }
    bool crowded = wf_max_size(wf_sort_ordinates(view, WF_BELOW),
                               wf_sort_ordinates(view, WF_LEFT)) > WF_MOST_ORDINATES;
    bool tabled = crowded || (detail.table_rows && are_confusable(list, count));
    if (tabled)
        view->ordinates[0].count = view->ordinates[1].count = unplaced = 0;
    char name = 'A';
    for (size_t i = 0; i < count; i++) {
        size_t before = view->table.count;
        if (tabled && list[i].pitch == 0)
            unplaced += add_rows(plan, view, list[i], name, detail.table_rows);
        add_callout(plan, view, list[i], (char)(view->table.count > before ? name++ : 0));
    }
    plan->left_out += unplaced;
}

void wf_plan_holes(wf_plan *plan, wf_detail detail) {
    sightings seen = {0};
    kinds list = {0};
    for (size_t i = 0; i < plan->measures->drillings.count; i++) {
        sighting found;
        if (!sight(plan, &plan->measures->drillings.items[i], &found))
            plan->left_out += plan->whole;
        else if (!WF_PUSH(plan->context, &seen, found))
            return;
    }
    if (!seen.count)
        return;
    qsort(seen.items, seen.count, sizeof *seen.items, by_kind_and_place);
    for (size_t first = 0, end = 0; first < seen.count; first = end) {
        while (++end < seen.count && !compare_kinds(&seen.items[first], &seen.items[end]))
            continue;
        if (!WF_PUSH(plan->context, &list, (kind){&seen.items[first], end - first, 0}))
            return;
    }
    qsort(list.items, list.count, sizeof *list.items, by_view_and_count);
    for (size_t first = 0, end = 0; first < list.count; first = end) {
        while (++end < list.count && list.items[end].holes->view == list.items[first].holes->view)
            continue;
        plan_view(plan, &list.items[first], end - first, detail);
    }
    WF_LIST_FREE(plan->context, &seen);
    WF_LIST_FREE(plan->context, &list);
}

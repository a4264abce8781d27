/* Each hole goes to the view that looks into it. There, holes that read the same are one kind with
 * one callout, and their places are ordinates or, if those would not be clear, rows of a table. */
#include "core/base/angle.h"
#include "core/drafting/plan.h"

#include <stdlib.h>

/* Circles cannot be told apart by eye if their radii are closer than this share, or than this many
 * letters. */
#define LOOKS_ALIKE 0.08

/* A hole as one view sees it. */
typedef struct {
    const wf_drilling *hole;
    size_t view;
    const char *text;
    double tilt; /* in degrees from the line of sight, to a tenth; 0 for one seen from the side */
    bool from_behind;
    wf_vec3 centre;
    double rim;
    wf_vec2 at;
    double column; /* its x, rounded as it is written */
} sighting;

typedef struct {
    const sighting *holes;
    size_t count;
    size_t rows;   /* of the grid that they make, or 0 */
    double pitch;  /* the radius of the circle that they are evenly spaced on, or 0 */
    bool mirrored; /* as many again are drilled from behind, in the same places */
    bool has_ordinates;
} kind;

typedef WF_LIST(sighting) sightings;
typedef WF_LIST(kind) kinds;

/* 0 if the view does not show it. A view that looks along it is better than any that does not. */
static double merit(const wf_plan *plan, const wf_elevation *view, const wf_drilling *hole) {
    double facing = wf_dot(hole->out, view->toward);
    bool near = facing > 0 || hole->reversible, in_sight = hole->in_sight[facing < 0];
    if (view->is_section)
        return !wf_is_aside(plan, view) &&
               wf_hole_is_cut(plan->measures, hole, view->plane, view->toward);
    if (fabs(facing) < 0.5)
        return view->shows_hidden && plan->whole ? 0.1 + fabs(facing) : 0;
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

static bool sight(const wf_plan *plan, const wf_drilling *hole, sighting *found) {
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
        double tilt =
            fabs(facing) < 0.5 ? 0 : round(acos(wf_min(1, fabs(facing))) * 1800 / WF_PI) / 10;
        wf_vec3 centre =
            tilt > 0 ? within_bounds(plan, hole->ends[end], hole->ends[!end]) : hole->ends[end];
        wf_vec2 at = wf_project(view, centre);
        *found = (sighting){hole,
                            i,
                            reads_back ? hole->far_text : hole->text,
                            tilt,
                            away && !hole->reversible && !reads_back,
                            centre,
                            hole->rims[end],
                            at,
                            wf_hundredths(at.x * plan->measures->millimetres)};
    }
    return most > 0 && 2 * hole->radius * plan->measures->millimetres >= WF_LEAST_SIZE;
}

static int compare_callouts(const sighting *a, const sighting *b) {
    int order = wf_order((double)a->view, (double)b->view);
    order = order ? order : wf_order(a->tilt, b->tilt);
    return order ? order : strcmp(a->text, b->text);
}

static int compare_kinds(const sighting *a, const sighting *b) {
    int order = compare_callouts(a, b);
    return order ? order : a->from_behind - b->from_behind;
}

static int by_kind_and_place(const void *left, const void *right) {
    const sighting *a = left, *b = right;
    int order = compare_kinds(a, b);
    order = order ? order : wf_order(a->column, b->column);
    return order ? order : wf_order(b->at.y, a->at.y);
}

/* If some must be left out, the commonest stay. */
static int by_view_and_count(const void *left, const void *right) {
    const kind *a = left, *b = right;
    return a->holes->view != b->holes->view || a->count == b->count
               ? compare_kinds(a->holes, b->holes)
               : wf_order((double)b->count, (double)a->count);
}

static bool look_alike(const wf_plan *plan, double radius, double other) {
    return fabs(radius - other) < LOOKS_ALIKE * wf_max(radius, plan->letter);
}

/* A leader points out a single hole, but only one of several. */
static bool are_confusable(const wf_plan *plan, const kind *list, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++) {
            const sighting *a = list[i].holes, *b = list[j].holes;
            if (list[i].count > 1 && list[j].count > 1 && list[i].pitch + list[j].pitch == 0 &&
                !list[i].rows && !list[j].rows && a->from_behind == b->from_behind &&
                look_alike(plan, a->rim, b->rim) &&
                look_alike(plan, a->hole->radius, b->hole->radius))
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

/* They come column by column, each from the bottom. */
static wf_vec2 grid_step(kind holes, size_t rows) {
    wf_vec2 first = holes.holes->at, last = holes.holes[holes.count - 1].at;
    size_t columns = holes.count / rows;
    return (wf_vec2){columns > 1 ? (last.x - first.x) / (double)(columns - 1) : 0,
                     rows > 1 ? (first.y - last.y) / (double)(rows - 1) : 0};
}

/* A long row or a large grid of evenly spaced holes is placed by its first and last. Returns how
 * many rows it has, or 0 if it is none. */
static size_t grid_rows(const wf_plan *plan, kind holes) {
    enum { SHORTEST_SIDE = 7 };
    const sighting *first = holes.holes;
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
        if (wf_span_of(first[i].at, wanted) * plan->measures->millimetres > WF_LEAST_SIZE)
            return 0;
    }
    return rows == 1 || step.y > first->hole->radius ? rows : 0;
}

/* The view that sees a tilted hole from the side gives the depth of its mouth. False if none does,
 * as for a compound angle. */
static bool add_third_ordinate(wf_plan *plan, const wf_elevation *own, const sighting *tilted) {
    for (wf_elevation *view = plan->views; view < plan->views + plan->view_count; view++)
        if (view->shows_hidden && !view->table.count && tilted->tilt > 0 &&
            wf_are_square(tilted->hole->out, view->toward)) {
            wf_side side = wf_are_parallel(view->right, own->toward) ? WF_BELOW : WF_LEFT;
            if (view->stations[side] >= WF_MOST_ORDINATES)
                return false;
            wf_plan_ordinate(plan, view, side, tilted->centre, 0);
            return true;
        }
    return false;
}

static bool is_crowded(const wf_plan *plan, const wf_elevation *view) {
    const double share = 2.5 * plan->letter; /* of a side, for each ordinate beyond the usual */
    return (double)view->stations[WF_BELOW] >
               wf_clamp(view->size.x / share, WF_MOST_ORDINATES, 40) ||
           (double)view->stations[WF_LEFT] > wf_clamp(view->size.y / share, WF_MOST_ORDINATES, 40);
}

static bool needs_place(const wf_plan *plan, kind holes, const sighting *own) {
    bool implied =
        holes.pitch > 0 || (holes.rows && own > holes.holes && own < holes.holes + holes.count - 1);
    return !implied && !wf_is_on_spindle(plan->measures, own->hole);
}

static void add_ordinates(wf_plan *plan, wf_elevation *view, kind holes) {
    for (const sighting *own = holes.holes; own < holes.holes + holes.count; own++) {
        bool end_on = wf_are_parallel(own->hole->out, view->toward);
        for (wf_side side = WF_BELOW; side <= WF_LEFT; side++)
            if (needs_place(plan, holes, own) && !is_crowded(plan, view) &&
                (own->tilt > 0 || wf_are_square(own->hole->out, wf_measured_on(view, side))))
                wf_plan_ordinate(plan, view, side, own->centre, end_on ? own->rim : 0);
    }
}

/* Returns how many of the holes have no row. */
static size_t add_rows(wf_plan *plan, wf_elevation *view, kind holes, char name) {
    size_t rows = 0, unplaced = 0, most_rows = plan->detail.table_rows;
    for (size_t i = 0; i < holes.count; i++) {
        if (!needs_place(plan, holes, &holes.holes[i]))
            continue;
        if (view->table.count >= 3 * most_rows ||
            !wf_are_parallel(holes.holes[i].hole->out, view->toward)) {
            unplaced++;
            continue;
        }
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
    return unplaced;
}

static const char *grid_text(const wf_plan *plan, kind holes) {
    wf_vec2 step = wf_times(grid_step(holes, holes.rows), plan->measures->millimetres);
    if (holes.rows == 1 || holes.rows == holes.count)
        return wf_printed(plan->context, "\nEQUISPACED, PITCH %s",
                          wf_figure_of(step.x + step.y).text);
    return wf_printed(plan->context, "\n%zu × %zu GRID, PITCH %s × %s", holes.count / holes.rows,
                      holes.rows, wf_figure_of(step.x).text, wf_figure_of(step.y).text);
}

/* `name` is its letter in the table, or 0. */
static void add_callout(wf_plan *plan, wf_elevation *view, kind holes, char name) {
    wf_context *context = plan->context;
    const char *text = holes.holes->text;
    int first_line = (int)strcspn(text, "\n");
    const char *spacing = holes.rows ? grid_text(plan, holes) : "";
    const char *side = holes.mirrored ? wf_printed(context, "\n%zu EACH SIDE", holes.count)
                       : holes.holes->from_behind ? "\nFROM FAR SIDE"
                                                  : "";
    const char *tilt = holes.holes->tilt > 0 ? wf_printed(context, "\nINCLINED %s°",
                                                          wf_figure_of(holes.holes->tilt).text)
                                             : "";
    if (holes.pitch > 0) {
        spacing = wf_printed(plan->context, "\nEQUISPACED ON %s PCD",
                             wf_figure_of(2 * holes.pitch * plan->measures->millimetres).text);
        (void)WF_PUSH(plan->context, &view->pitch_circles,
                      (wf_target){wf_project(view, plan->datum), .radius = holes.pitch});
    }
    text = wf_printed(context, "%.*s%s%s%s%s%s", first_line, text,
                      name ? wf_printed(context, " (%c)", name) : "", text + first_line, side, tilt,
                      spacing);
    wf_plan_callout(plan, view, wf_counted(context, holes.count << holes.mirrored, text));
    for (const sighting *own = holes.holes; own < holes.holes + holes.count; own++) {
        wf_vec3 out = own->hole->out;
        wf_vec3 axis = {wf_dot(out, view->right), -wf_dot(out, view->up),
                        wf_dot(out, view->toward)};
        wf_plan_target(plan, view, (wf_target){own->at, own->rim, .axis = axis});
    }
}

static void plan_view(wf_plan *plan, kind *list, size_t count) {
    wf_elevation *view = &plan->views[list->holes->view];
    for (; count > plan->detail.callouts; count--)
        plan->left_out += 1 + list[count - 1].count;
    size_t holes = 0;
    for (size_t i = 0; i < count; i++) {
        holes += list[i].count;
        list[i].pitch = pitch_radius(plan, view, list[i]);
        list[i].rows = grid_rows(plan, list[i]);
        add_ordinates(plan, view, list[i]);
    }
    bool tabled = is_crowded(plan, view) ||
                  (holes <= plan->detail.table_rows && are_confusable(plan, list, count));
    if (tabled)
        wf_clear_ordinates(view);
    char name = 'A';
    for (size_t i = 0; i < count; i++) {
        size_t before = view->table.count;
        if (tabled)
            plan->left_out += add_rows(plan, view, list[i], name);
        list[i].has_ordinates = !tabled;
        add_callout(plan, view, list[i], (char)(view->table.count > before ? name++ : 0));
    }
}

/* Once each view has its own holes, since that decides which have tables. */
static void place_tilted(wf_plan *plan, kind holes) {
    const wf_elevation *view = &plan->views[holes.holes->view];
    for (const sighting *own = holes.holes; own < holes.holes + holes.count; own++)
        if (needs_place(plan, holes, own) && !wf_are_parallel(own->hole->out, view->toward))
            plan->left_out += !add_third_ordinate(plan, view, own);
}

static bool are_mirrored(const wf_plan *plan, kind near, kind far) {
    if (near.count != far.count || compare_callouts(near.holes, far.holes) != 0)
        return false;
    /* Rounding may have sorted them differently, so each is searched for near its own place. */
    enum { NEIGHBOURS = 16 };
    for (size_t i = 0; i < near.count; i++) {
        size_t j = i > NEIGHBOURS ? i - NEIGHBOURS : 0,
               end = wf_min_size(i + NEIGHBOURS, far.count);
        while (j < end &&
               wf_span_of(near.holes[i].at, far.holes[j].at) > 2 * plan->measures->tolerance)
            j++;
        if (j == end)
            return false;
    }
    return true;
}

void wf_plan_holes(wf_plan *plan) {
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
        kind found = {&seen.items[first], .count = end - first};
        if (list.count && are_mirrored(plan, list.items[list.count - 1], found))
            list.items[list.count - 1].mirrored = true;
        else if (!WF_PUSH(plan->context, &list, found))
            return;
    }
    qsort(list.items, list.count, sizeof *list.items, by_view_and_count);
    for (size_t first = 0, end = 0; first < list.count; first = end) {
        while (++end < list.count && list.items[end].holes->view == list.items[first].holes->view)
            continue;
        plan_view(plan, &list.items[first], end - first);
    }
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i].has_ordinates)
            place_tilted(plan, list.items[i]);
    WF_LIST_FREE(plan->context, &seen);
    WF_LIST_FREE(plan->context, &list);
}

/* Each kind of hole gets one callout. The places of a view's holes are ordinates or, if those would
 * not be clear, rows of a table. */
#include "core/drafting/hole_kinds.h"

/* Circles cannot be told apart by eye if their radii are closer than this share, or than this many
 * letters. */
static constexpr double LOOKS_ALIKE = 0.08;

static bool look_alike(const wf_plan *plan, double radius, double other) {
    return fabs(radius - other) < LOOKS_ALIKE * wf_max(radius, plan->letter);
}

/* A leader points at only one hole of its kind, so the others must be told by their looks. */
static bool are_confusable(const wf_plan *plan, const wf_hole_kind *list, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++) {
            const wf_sighting *a = list[i].holes, *b = list[j].holes;
            if (list[i].count > 1 && list[j].count > 1 && list[i].pitch + list[j].pitch == 0 &&
                !list[i].rows && !list[j].rows && a->from_behind == b->from_behind &&
                look_alike(plan, a->rim, b->rim) &&
                look_alike(plan, a->hole->radius, b->hole->radius))
                return true;
        }
    return false;
}

/* The view that sees a tilted hole from the side gives the depth of its mouth. False if none does,
 * as for a compound angle. */
static bool add_third_ordinate(wf_plan *plan, const wf_elevation *own, const wf_sighting *tilted) {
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

static bool needs_place(const wf_plan *plan, wf_hole_kind holes, const wf_sighting *own) {
    bool implied =
        holes.pitch > 0 || (holes.rows && own > holes.holes && own < holes.holes + holes.count - 1);
    return !implied && !wf_is_on_spindle(plan->measures, own->hole);
}

static void add_ordinates(wf_plan *plan, wf_elevation *view, wf_hole_kind holes) {
    for (const wf_sighting *own = holes.holes; own < holes.holes + holes.count; own++) {
        bool end_on = wf_are_parallel(own->hole->out, view->toward);
        for (wf_side side = WF_BELOW; side <= WF_LEFT; side++)
            if (needs_place(plan, holes, own) && !is_crowded(plan, view) &&
                (own->tilt > 0 || wf_are_square(own->hole->out, wf_measured_on(view, side))))
                wf_plan_ordinate(plan, view, side, own->centre, end_on ? own->rim : 0);
    }
}

/* Returns how many of the holes have no row. */
static size_t add_rows(wf_plan *plan, wf_elevation *view, wf_hole_kind holes, char name) {
    size_t rows = 0, unplaced = 0, most_rows = plan->detail.table_rows;
    for (size_t i = 0; i < holes.count; i++) {
        if (!needs_place(plan, holes, &holes.holes[i]))
            continue;
        if (view->table.count >= WF_TABLE_COLUMNS * most_rows ||
            !wf_are_parallel(holes.holes[i].hole->out, view->toward)) {
            unplaced++;
            continue;
        }
        wf_vec3 offset =
            wf_scale(wf_sub(holes.holes[i].centre, plan->datum), plan->measures->millimetres);
        const char *cells[WF_TABLE_COLUMNS] = {wf_printed(plan->context, "%c%zu", name, ++rows)};
        for (wf_side side = WF_BELOW; side <= WF_LEFT; side++) {
            double value = wf_dot(offset, wf_measured_on(view, side));
            cells[1 + side] =
                wf_printed(plan->context, "%s",
                           wf_figure_of(plan->measures->round ? value : fabs(value)).text);
        }
        (void)WF_APPEND(plan->context, &view->table, cells, WF_TABLE_COLUMNS);
    }
    return unplaced;
}

static const char *grid_text(const wf_plan *plan, wf_hole_kind holes) {
    wf_vec2 step = wf_times(holes.step, plan->measures->millimetres);
    if (holes.rows == 1 || holes.rows == holes.count)
        return wf_printed(plan->context, "\nEQUISPACED, PITCH %s",
                          wf_figure_of(step.x + step.y).text);
    return wf_printed(plan->context, "\n%zu × %zu GRID, PITCH %s × %s", holes.count / holes.rows,
                      holes.rows, wf_figure_of(step.x).text, wf_figure_of(step.y).text);
}

/* `name` is its letter in the table, or 0. */
static void add_callout(wf_plan *plan, wf_elevation *view, wf_hole_kind holes, char name) {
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
                             wf_in_mm(plan->measures, 2 * holes.pitch).text);
        (void)WF_PUSH(plan->context, &view->pitch_circles,
                      (wf_target){wf_project(view, plan->datum), .radius = holes.pitch});
    }
    text = wf_printed(context, "%.*s%s%s%s%s%s", first_line, text,
                      name ? wf_printed(context, " (%c)", name) : "", text + first_line, side, tilt,
                      spacing);
    wf_plan_callout(plan, view, wf_counted(context, holes.count << holes.mirrored, text));
    for (const wf_sighting *own = holes.holes; own < holes.holes + holes.count; own++) {
        wf_vec3 out = own->hole->out;
        wf_vec3 axis = {wf_dot(out, view->right), -wf_dot(out, view->up),
                        wf_dot(out, view->toward)};
        wf_plan_target(plan, view, (wf_target){own->at, own->rim, .axis = axis});
    }
}

/* Returns how many of the kinds, from the first, it has placed by ordinates. */
static size_t plan_view(wf_plan *plan, const wf_hole_kind *list, size_t count) {
    wf_elevation *view = &plan->views[list->holes->view];
    for (; count > plan->detail.callouts; count--)
        plan->left_out += 1 + list[count - 1].count;
    size_t holes = 0;
    for (size_t i = 0; i < count; i++) {
        holes += list[i].count;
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
        add_callout(plan, view, list[i], (char)(view->table.count > before ? name++ : 0));
    }
    return tabled ? 0 : count;
}

/* Runs after every view has its own holes, since that decides which views have tables. Only a sheet
 * owes a place along the line of sight. */
static void place_tilted(wf_plan *plan, wf_hole_kind holes) {
    const wf_elevation *view = &plan->views[holes.holes->view];
    for (const wf_sighting *own = holes.holes; own < holes.holes + holes.count; own++)
        if (needs_place(plan, holes, own) && !wf_are_parallel(own->hole->out, view->toward))
            plan->left_out += !add_third_ordinate(plan, view, own) && plan->is_sheet;
}

void wf_plan_holes(wf_plan *plan) {
    if (!plan->holes && !(plan->holes = wf_sort_holes(plan)))
        return;
    const wf_hole_kind *kinds = plan->holes->kinds.items;
    size_t count = plan->holes->kinds.count, placed[WF_COUNT_OF(plan->views)] = {};
    plan->left_out += plan->is_sheet ? plan->holes->unseen : 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (++end < count && kinds[end].holes->view == kinds[first].holes->view)
            continue;
        placed[kinds[first].holes->view] = plan_view(plan, &kinds[first], end - first);
    }
    for (size_t i = 0; i < count; i++)
        if (placed[kinds[i].holes->view] > 0) {
            placed[kinds[i].holes->view]--;
            place_tilted(plan, kinds[i]);
        }
}

/* Dimensions on an ordinary drawing of one view. They need room whatever the scale, so a view that
 * was fitted to its canvas is shrunk until they fit too. */
#include "core/arrange/arrange.h"
#include "core/drafting/dimensions.h"
#include "core/drafting/drafting.h"
#include "core/drafting/tables.h"
#include "core/sheet/style.h"

typedef struct {
    const wf_options *options;
    wf_plan plan;
    double letter;
    wf_markup markup, table;
    bool table_below; /* else it is to the right */
    wf_vec2 table_origin;
} job;

static double letter_for(const wf_options *options, const wf_view *view) {
    double shorter = wf_min(view->width, view->height);
    double usual = options->unit == WF_UNIT_MM ? wf_max(2.5, shorter / 120) : shorter / 66;
    return wf_max(usual, 7 * options->stroke_width);
}

/* Returns the box around the view and all that is written. */
static wf_box mark_all(job *work, double zoom, wf_side callouts) {
    wf_context *context = work->plan.context;
    const wf_elevation *view = &work->plan.views[0];
    wf_markup *markup = &work->markup;
    wf_markup_reset(markup, context, work->letter);
    wf_markup_reset(&work->table, context, work->letter);
    wf_mark_dimensions(markup, view, zoom, callouts);
    const char *note = wf_note_of(&work->plan);
    wf_vec2 below = {markup->bounds.low.x, markup->bounds.high.y + 2.5 * work->letter};
    if (note)
        wf_mark_label(markup, WF_LINE_ANNOTATION,
                      (wf_label){wf_text_of(note), below, work->letter, false});
    if (!view->table.count)
        return markup->bounds;
    enum { LONGEST_FOLD = 24 * WF_TABLE_COLUMNS };
    wf_table table = wf_hole_table(context, view);
    wf_mark_table(&work->table, &table, (table.cells.count + LONGEST_FOLD - 1) / LONGEST_FOLD);
    const wf_box rest = markup->bounds;
    const double gap = 2 * work->letter;
    work->table_origin = work->table_below ? (wf_vec2){rest.low.x, rest.high.y + gap}
                                           : (wf_vec2){rest.high.x + gap, rest.low.y};
    return wf_box_join(markup->bounds, wf_box_moved(work->table.bounds, work->table_origin));
}

static bool is_within(wf_box box, wf_vec2 room) {
    return wf_box_size(box).x <= room.x && wf_box_size(box).y <= room.y;
}

/* The largest zoom from `least` to `most` at which all fits in the room, by bisection; or 0. */
static double largest_zoom(job *work, wf_side callouts, double least, double most, wf_vec2 room) {
    enum { HALVINGS = 8 };
    if (!is_within(mark_all(work, least, callouts), room))
        return 0;
    for (int i = 0; i < HALVINGS && least < most; i++) {
        double middle = (least + most) / 2;
        *(is_within(mark_all(work, middle, callouts), room) ? &least : &most) = middle;
    }
    return least;
}

/* Tries each side for the callouts and the table. Leaves the markup at the zoom that it returns,
 * which is 0 if nothing fits. */
static double fit_plan(job *work, double least, double most, wf_vec2 room, wf_box *all) {
    for (int below = 0; below <= (work->plan.views[0].table.count > 0); below++) {
        work->table_below = below;
        double right = largest_zoom(work, WF_RIGHT, least, most, room);
        double above = largest_zoom(work, WF_ABOVE, least, most, room);
        if (right > 0 || above > 0) {
            *all = mark_all(work, wf_max(right, above), above > right ? WF_ABOVE : WF_RIGHT);
            return wf_max(right, above);
        }
    }
    return 0;
}

/* The same, with as much detail as fits. */
static double fit(job *work, double zoom, bool shrinks, wf_vec2 room, wf_box *all) {
    const double most_area = 40000; /* in square letters; a canvas that grows has no end */
    /* Shares of the zoom: what dimensions mostly leave, and the least that they may. */
    const double likely = 0.7, least_share = 0.4, least_if_bare = 0.05;
    double area = wf_min(room.x * room.y / (work->letter * work->letter), most_area);
    for (int level = WF_FULLEST; level <= WF_BARE; level++) {
        if (!wf_plan_dimensions(&work->plan, work->options, wf_detail_at(level, area),
                                work->letter / (zoom * (shrinks ? likely : 1))))
            return 0;
        double least = !shrinks ? zoom : zoom * (level < WF_BARE ? least_share : least_if_bare);
        double found = fit_plan(work, least, zoom, room, all);
        if (found > 0)
            return found;
    }
    return 0;
}

static bool refuse(wf_context *context, const wf_options *options) {
    const char *other = wf_option_given(options, WF_OPTION_CENTER)  ? "center"
                        : wf_option_given(options, WF_OPTION_SCALE) ? "scale"
                        : wf_option_given(options, WF_OPTION_D)     ? "d"
                                                                    : "width and height";
    return wf_fail_option(context, "dimensions",
                          "dimensions do not fit on the canvas with this %s: use a larger canvas "
                          "or a smaller drawing",
                          other);
}

/* Changes the view, and gives the place of its model's top left corner. */
static bool make_room(job *work, wf_view *view, wf_vec2 *origin) {
    const wf_options *options = work->options;
    const wf_elevation *elevation = &work->plan.views[0];
    wf_camera *camera = &view->camera;
    bool scaled = wf_option_given(options, WF_OPTION_SCALE);
    bool grows = scaled && !wf_options_give_size(options);
    bool shrinks = !scaled && (!wf_option_given(options, WF_OPTION_D) || options->d == WF_FIT);
    double zoom = camera->d / camera->rho;
    wf_vec2 size = wf_times(elevation->size, zoom), canvas = {view->width, view->height};
    double margin = wf_max(0, wf_min(canvas.x - size.x, canvas.y - size.y) / 2);
    margin = options->d == WF_FIT && (grows || shrinks) ? margin : 0;
    wf_vec2 room =
        grows ? (wf_vec2){INFINITY, INFINITY} : wf_step(canvas, (wf_vec2){2, 2}, -margin);
    wf_box all = wf_box_empty();
    zoom = fit(work, zoom, shrinks, room, &all);
    if (zoom == 0)
        return refuse(work->plan.context, options);
    if (grows) {
        view->width = wf_box_size(all).x + 2 * margin;
        view->height = wf_box_size(all).y + 2 * margin;
    }
    camera->d = shrinks ? zoom * camera->rho : camera->d;
    wf_vec2 target = wf_times(wf_project(elevation, camera->target), zoom);
    wf_vec3 middle = wf_box_middle(all);
    if (!wf_option_given(options, WF_OPTION_CENTER))
        camera->center =
            wf_step((wf_vec2){view->width / 2 - middle.x, view->height / 2 - middle.y}, target, 1);
    *origin = wf_step(camera->center, target, -1);
    all = wf_box_padded(wf_box_moved(all, *origin), -work->letter / 100, -work->letter / 100);
    return (all.low.x >= 0 && all.low.y >= 0 && all.high.x <= view->width &&
            all.high.y <= view->height) ||
           refuse(work->plan.context, options);
}

static bool check_view(wf_context *context, const wf_options *options, const wf_view *view) {
    if (view->camera.orthographic && wf_is_along_axis(view->right) && wf_is_along_axis(view->up))
        return true;
    const char *other = wf_option_given(options, WF_OPTION_THETA) ? "this theta"
                        : wf_option_given(options, WF_OPTION_PHI) ? "this phi"
                                                                  : "this view";
    return wf_fail_option(context, "dimensions",
                          "dimensions cannot go with %s, which does not show true lengths: use "
                          "view=front, back, left, right, top or bottom, or views=auto",
                          view->camera.orthographic ? other : "projection=perspective");
}

static bool cut_view(wf_context *context, const wf_options *options, const wf_model *model,
                     wf_elevation *view) {
    wf_plane plane = wf_plane_facing(options, model, options->section, view->toward);
    if (wf_main_axis(view->toward) != plane.axis)
        return wf_fail_option(context, "dimensions",
                              "dimensions cannot go with a section that is seen edge-on: look at "
                              "the cut, or use views=auto");
    view->is_section = true;
    view->plane = wf_scale(wf_axis_direction(plane.axis), plane.at);
    return true;
}

bool wf_dimension_view(wf_context *context, const wf_options *options, wf_model *model,
                       wf_view *view, wf_layers *layers) {
    wf_measures measures;
    if (!check_view(context, options, view) || !wf_measure(context, options, model, &measures))
        return false;
    job work = {
        options, {context, &measures, .view_count = 1}, .letter = letter_for(options, view)};
    wf_elevation *elevation = &work.plan.views[0];
    *elevation = wf_elevation_of(view, measures.overall.bounds);
    wf_set_lines(elevation, options);
    wf_vec2 origin;
    if ((wf_option_given(options, WF_OPTION_SECTION) &&
         !cut_view(context, options, model, elevation)) ||
        !make_room(&work, view, &origin))
        return false;
    if (options->dimensions == WF_DIMENSIONS_ALL && !elevation->outline_only)
        wf_mark_centres(&work.markup, &measures, elevation, view->camera.d / view->camera.rho);
    wf_sheet sheet = wf_blank_sheet(options, view->width, view->height);
    bool placed = wf_markup_place(&work.markup, origin, &sheet) &&
                  wf_markup_place(&work.table, wf_step(origin, work.table_origin, 1), &sheet);
    *layers = sheet.layers;
    return placed;
}

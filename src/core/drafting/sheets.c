/* Composes a drawing sheet: measures the model, fits the views and their dimensions to the page,
 * and only then draws each view, once. */
#include "core/base/parallel.h"
#include "core/drafting/dimensions.h"
#include "core/drafting/draft.h"
#include "core/drafting/drafting.h"
#include "core/options/table.h"
#include "core/seams/seams.h"

typedef struct {
    wf_draft draft;
    wf_model *model;
    wf_model cut; /* what the section shows */
    wf_wanted wanted;
    bool circles;
    wf_sheet *sheet;
} composition;

/* In the order in which they are offered dimensions, with their places in third angle. */
static const struct {
    wf_named_view view;
    int column, row;
} aligned_views[] = {{WF_VIEW_FRONT, 0, 0}, {WF_VIEW_TOP, 0, -1},   {WF_VIEW_RIGHT, 1, 0},
                     {WF_VIEW_LEFT, -1, 0}, {WF_VIEW_BOTTOM, 0, 1}, {WF_VIEW_BACK, 2, 0}};

/* ISO 3098's 2.5 mm up to A4 and 3.5 mm from A3 to A0, and in proportion on other sizes. */
static double letter_for(const wf_options *options) {
    double shorter = wf_min(options->width, options->height);
    double letter = shorter < 148   ? 2.5 * shorter / 148
                    : shorter < 279 ? 2.5
                                    : 3.5 * wf_max(1, shorter / 841);
    return wf_max(letter, wf_min(5 * options->stroke_width, 2 * letter));
}

static wf_panel *add_panel(composition *job, wf_named_view named, wf_tile tile) {
    wf_draft *draft = &job->draft;
    wf_panel *panel = &draft->panels[draft->panel_count++];
    *panel =
        (wf_panel){wf_option_table[WF_OPTION_VIEW].words[named], *draft->options, .tile = tile};
    wf_options *options = &panel->options;
    options->theta = wf_view_angles(named).x;
    options->phi = wf_view_angles(named).y;
    options->projection = WF_ORTHOGRAPHIC;
    options->d = options->rho;
    options->given &= ~WF_OPTION_BIT(WF_OPTION_SCALE);
    options->target = wf_box_middle(draft->measures.overall.bounds);
    if (!wf_option_given(options, WF_OPTION_HIDDEN) && job->model->mesh.corners.count)
        options->hidden = tile.role == WF_TILE_ALIGNED ? WF_HIDDEN_DASH : WF_HIDDEN_REMOVE;
    if (!wf_view_choose(draft->context, options, &job->model->mesh, &panel->view))
        return NULL;
    panel->size = wf_elevation_of(&panel->view, draft->measures.overall.bounds).size;
    return panel;
}

static wf_elevation *add_elevation(wf_draft *draft, wf_panel *panel) {
    wf_elevation *view = &draft->plan.views[draft->plan.view_count++];
    *view = wf_elevation_of(&panel->view, draft->measures.overall.bounds);
    view->name = panel->name;
    panel->elevation = view;
    return view;
}

static bool add_aligned_views(composition *job, unsigned views) {
    wf_draft *draft = &job->draft;
    int mirror = draft->options->layout == WF_FIRST_ANGLE ? -1 : 1;
    for (size_t i = 0; i < WF_COUNT_OF(aligned_views); i++) {
        if (!(views & 1U << aligned_views[i].view))
            continue;
        int column = aligned_views[i].column;
        wf_tile tile = {WF_TILE_ALIGNED, .column = column == 2 ? column : mirror * column,
                        .row = mirror * aligned_views[i].row};
        wf_panel *panel = add_panel(job, aligned_views[i].view, tile);
        if (!panel)
            return false;
        wf_elevation *view = add_elevation(draft, panel);
        view->shows_hidden = panel->options.hidden != WF_HIDDEN_REMOVE;
        draft->front.x = tile.row ? view->size.x : draft->front.x;
        draft->front.y = tile.column ? view->size.y : draft->front.y;
    }
    return true;
}

static bool add_picture(composition *job) {
    wf_panel *panel = add_panel(job, WF_VIEW_ISO, (wf_tile){.role = WF_TILE_PICTURE});
    if (!panel)
        return false;
    const wf_mesh *mesh = &job->model->mesh;
    wf_view *view = &panel->view;
    wf_box seen = wf_box_empty();
    for (size_t i = 0; i < mesh->vertices.count; i++)
        if (!mesh->used || mesh->used[i])
            seen = wf_box_with(seen, wf_view_to_eye(view, mesh->vertices.items[i]));
    wf_points trails = job->model->arrangement->trail_ends;
    for (size_t i = 0; i < trails.count; i++)
        seen = wf_box_with(seen, wf_view_to_eye(view, trails.items[i]));
    wf_vec3 middle = wf_box_middle(seen);
    view->camera.target = wf_add(
        view->camera.target, wf_add(wf_scale(view->right, middle.x), wf_scale(view->up, middle.y)));
    panel->size = wf_box_size(seen);
    return wf_poll(job->draft.context, mesh->vertices.count);
}

/* Takes off the width that is cut away. It keeps its height, so that it can stand level with the
 * other views. */
static void trim_section(wf_panel *panel, wf_elevation *view, wf_box whole, wf_box rest) {
    double low = wf_dot(wf_sub(rest.low, whole.low), view->right);
    double high = wf_dot(wf_sub(rest.high, whole.high), view->right);
    wf_vec3 *target = &panel->view.camera.target;
    *target = wf_add(*target, wf_scale(view->right, (low + high) / 2));
    view->corner = wf_add(view->corner, wf_scale(view->right, wf_max(low, high)));
    panel->size.x = view->size.x -= fabs(high - low);
}

static bool add_section(composition *job, wf_axial wish) {
    static const wf_named_view like[] = {WF_VIEW_RIGHT, WF_VIEW_FRONT, WF_VIEW_TOP};
    wf_draft *draft = &job->draft;
    int upright = 0;
    while (wf_main_axis(wf_mesh_direction(draft->options->up, wf_axis_direction(upright))) !=
           wish.axis)
        upright++;
    int top_row = draft->options->layout == WF_FIRST_ANGLE ? 1 : -1;
    wf_tile tile = {WF_TILE_SECTION, .row = like[upright] == WF_VIEW_TOP ? top_row : 0};
    wf_panel *panel = add_panel(job, like[upright], tile);
    if (!panel)
        return false;
    panel->name = "section";
    wf_plane plane = wf_plane_facing(draft->options, job->model, wish, panel->view.toward);
    job->cut = *job->model;
    if (!wf_cut_model(draft->context, draft->options, plane, &job->cut))
        return false;
    wf_elevation *view = add_elevation(draft, panel);
    wf_make_section(view, wf_scale(wf_axis_direction(plane.axis), plane.at),
                    job->model->mesh.bounds, job->cut.mesh.bounds);
    trim_section(panel, view, job->model->mesh.bounds, job->cut.mesh.bounds);
    wf_plan_cutting_line(&draft->plan, view->plane, view->toward);
    return true;
}

static bool add_panels(composition *job) {
    wf_draft *draft = &job->draft;
    const wf_options *options = draft->options;
    unsigned views = options->views;
    if (views & WF_VIEWS_AUTO)
        views |= 1 << WF_VIEW_FRONT | 1 << WF_VIEW_TOP | 1 << WF_VIEW_RIGHT | 1 << WF_VIEW_ISO;
    if (!add_aligned_views(job, views) || (views & 1 << WF_VIEW_ISO && !add_picture(job)))
        return false;
    if (options->balloons) {
        draft->panels[views & 1 << WF_VIEW_ISO ? draft->panel_count - 1 : 0].balloon_room =
            wf_balloon_room(options);
        if (!wf_list_kinds(draft->context, job->model->arrangement, &draft->kinds))
            return false;
    }
    wf_axial wish = options->section;
    bool cuts = wf_option_given(options, WF_OPTION_SECTION) ||
                (views & WF_VIEWS_AUTO && options->lines != WF_LINES_OUTLINE &&
                 wf_choose_section(&draft->plan, options->up, &wish));
    return !cuts || add_section(job, wish);
}

/* The canvas that a view is drawn on. */
static wf_box viewport_of(const wf_draft *draft, const wf_panel *panel) {
    double room = wf_max(panel->balloon_room, draft->page.clearance);
    return wf_box_padded(panel->box, room, room);
}

static void aim_panel(const wf_draft *draft, wf_panel *panel, wf_vec2 origin) {
    double zoom = draft->scale * draft->measures.millimetres;
    panel->box =
        wf_box_moved(wf_flat_box(0, 0, panel->size.x * zoom, panel->size.y * zoom), origin);
    wf_vec2 size = wf_box_size(viewport_of(draft, panel));
    wf_view *view = &panel->view;
    view->width = size.x;
    view->height = size.y;
    view->camera.center = wf_times(size, 0.5);
    view->camera.d = zoom * view->camera.rho;
}

static wf_model *model_in(composition *job, const wf_panel *panel) {
    return panel->tile.role == WF_TILE_SECTION ? &job->cut : job->model;
}

static bool draw_panels(wf_context *context, void *shared, wf_slice slice) {
    composition *job = shared;
    for (size_t i = slice.begin; i < slice.end; i++) {
        wf_panel *panel = &job->draft.panels[i];
        wf_wanted wanted = job->wanted;
        wanted.paths |= panel->balloon_room > 0;
        wanted.regions |= panel->balloon_room > 0;
        panel->drawing =
            wf_draw(context, &panel->options, wanted, model_in(job, panel), &panel->view);
        if (!panel->drawing)
            return false;
    }
    return true;
}

/* Seams are the same in every view, and a view with dashes needs them all. A cut makes no new ones.
 */
static bool find_seams_once(composition *job) {
    const wf_panel *first = &job->draft.panels[0];
    wf_surface *surface = &job->model->surface;
    if (job->draft.panel_count < 2 || !job->model->mesh.corners.count ||
        first->options.hidden == WF_HIDDEN_REMOVE || first->options.lines != WF_LINES_FEATURE)
        return true;
    wf_scene scene;
    if (!wf_scene_project(job->draft.context, &first->view, &job->model->mesh, surface, &scene) ||
        !wf_keep_seams(job->draft.context, &scene, surface))
        return false;
    if (surface->seam_count == 0)
        job->cut.surface.seams = surface->seams;
    return true;
}

/* A small model's views are drawn side by side, since each is too little work to share out. A
 * large one's take turns, and so need the memory of only one. */
static bool draw_views(composition *job) {
    enum { MOST_TRIANGLES_SIDE_BY_SIDE = 100000 };
    wf_draft *draft = &job->draft;
    for (size_t i = 0; i < draft->panel_count; i++)
        aim_panel(draft, &draft->panels[i], draft->page.tiles[i].origin);
    bool small = wf_surface_triangle_count(&job->model->surface) <= MOST_TRIANGLES_SIDE_BY_SIDE;
    return find_seams_once(job) && wf_parallel(draft->context, draft->panel_count,
                                               small ? 1 : draft->panel_count, draw_panels, job);
}

static bool place_panel(composition *job, const wf_panel *panel, wf_placed_views *views) {
    wf_draft *draft = &job->draft;
    wf_context *context = draft->context;
    const wf_box box = panel->box, port = viewport_of(draft, panel);
    const wf_vec2 corner = {port.low.x, port.low.y};
    if (panel->elevation && draft->options->lines != WF_LINES_OUTLINE)
        wf_mark_centres(panel->markup, &draft->measures, panel->elevation,
                        draft->scale * draft->measures.millimetres);
    wf_placed_view placed = {panel->name, draft->scale, box.low.x,      box.low.y,
                             box.high.x,  box.high.y,   panel->drawing, corner};
    return wf_place_drawing(context, panel->drawing, corner, job->sheet) &&
           (!job->circles ||
            wf_add_circles(context, job->model, &panel->view, corner, job->sheet)) &&
           (panel->balloon_room == 0 ||
            wf_add_balloons(context, &panel->options, model_in(job, panel)->arrangement,
                            panel->drawing, corner, job->sheet)) &&
           wf_markup_place(panel->markup, (wf_vec2){box.low.x, box.low.y}, job->sheet) &&
           WF_PUSH(context, views, placed);
}

/* With the centring marks of ISO 5457. */
static bool draw_frame(const wf_draft *draft, wf_sheet *sheet) {
    const wf_box frame = draft->page.frame;
    wf_markup markup = {0};
    wf_markup_reset(&markup, draft->context, draft->letter);
    wf_mark_box(&markup, WF_LINE_FRAME, frame);
    wf_vec3 middle = wf_box_middle(frame);
    double length = wf_min(frame.low.x / 2, 2 * draft->letter);
    const wf_vec2 ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (size_t i = 0; i < WF_COUNT_OF(ways); i++) {
        wf_vec2 start = {middle.x + ways[i].x * (frame.high.x - middle.x),
                         middle.y + ways[i].y * (frame.high.y - middle.y)};
        wf_mark_line(&markup, WF_LINE_FRAME, start, wf_step(start, ways[i], length));
    }
    const wf_box block = draft->page.title_block;
    return wf_markup_place(&markup, (wf_vec2){0, 0}, sheet) &&
           wf_markup_place(&draft->title_block, (wf_vec2){block.low.x, block.low.y}, sheet);
}

static bool set_frame(wf_draft *draft) {
    const wf_options *options = draft->options;
    double shorter = wf_min(options->width, options->height);
    double margin = wf_option_given(options, WF_OPTION_MARGIN)
                        ? options->margin
                        : wf_max(wf_min(10, shorter / 14), shorter / 85);
    draft->page.frame =
        wf_box_padded(wf_flat_box(0, 0, options->width, options->height), -margin, -margin);
    return shorter - 2 * margin > 16 * draft->letter ||
           wf_fail_option(draft->context, "margin",
                          "margin leaves no room on the page for the views");
}

bool wf_compose_sheet(wf_context *context, const wf_options *options, wf_wanted wanted,
                      bool circles, wf_model *model, wf_sheet *sheet, wf_placed_views *views) {
    composition *job = WF_NEW_ZEROED(context, composition, 1);
    if (!job)
        return false;
    job->model = model;
    job->wanted = wanted;
    job->circles = circles;
    job->sheet = sheet;
    wf_draft *draft = &job->draft;
    draft->context = draft->plan.context = context;
    draft->options = options;
    draft->letter = letter_for(options);
    draft->plan.measures = &draft->measures;
    draft->plan.whole = true;
    /* ISO 128 has two widths of line, and the thin one is half the thick. */
    sheet->styles[WF_LINE_HIDDEN].width = sheet->styles[WF_LINE_CENTER].width;
    if (!set_frame(draft) || !wf_measure(context, options, model, &draft->measures) ||
        !add_panels(job) || !wf_fit_draft(draft) || !draw_views(job))
        return false;
    for (size_t i = 0; i < draft->page.count; i++) {
        wf_vec2 origin = draft->page.tiles[i].origin;
        if (i < draft->panel_count
                ? !place_panel(job, &draft->panels[i], views)
                : !wf_markup_place(&draft->tables[i - draft->panel_count], origin, sheet))
            return false;
    }
    if (job->cut.arrangement)
        model->arrangement = job->cut.arrangement;
    return draw_frame(draft, sheet);
}

/* Composes a drawing sheet: measures the model, fits the views and their dimensions to the page,
 * and only then draws each view, once. */
#include "core/arrange/balloons.h"
#include "core/base/parallel.h"
#include "core/drafting/dimensions.h"
#include "core/drafting/draft.h"
#include "core/drafting/drafting.h"
#include "core/seams/seams.h"

typedef struct {
    wf_draft draft;
    wf_model assembled;
    wf_options unmeasured;
    wf_wanted wanted;
    bool circles;
    wf_sheet *sheet;
} composition;

/* ISO 3098's 2.5 mm up to A4 and 3.5 mm from A3 to A0, and in proportion on other sizes. */
static double letter_for(const wf_options *options) {
    double shorter = wf_min(options->width, options->height);
    double letter = shorter < 148   ? 2.5 * shorter / 148
                    : shorter < 279 ? 2.5
                                    : 3.5 * wf_max(1, shorter / 841);
    return wf_max(letter, wf_min(5 * options->stroke_width, 2 * letter));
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

static bool draw_panels(wf_context *context, void *shared, wf_slice slice) {
    composition *job = shared;
    for (size_t i = slice.begin; i < slice.end; i++) {
        wf_panel *panel = &job->draft.panels[i];
        wf_wanted wanted = job->wanted;
        wanted.paths |= panel->balloon_room > 0;
        wanted.regions |= panel->balloon_room > 0;
        panel->drawing = wf_draw(context, &panel->options, wanted, panel->model, &panel->view);
        if (!panel->drawing)
            return false;
    }
    return true;
}

/* Seams are the same in every view, and one with dashes needs them all. A cut makes no new ones. */
static bool find_seams_once(wf_draft *draft) {
    const wf_panel *first = &draft->panels[0];
    wf_surface *surface = &draft->model->surface;
    if (draft->panel_count < 2 || !draft->model->mesh.corners.count ||
        first->options.hidden == WF_HIDDEN_REMOVE || first->options.lines != WF_LINES_FEATURE)
        return true;
    wf_scene scene;
    if (!wf_scene_project(draft->context, &first->view, &draft->model->mesh, surface, &scene) ||
        !wf_keep_seams(draft->context, &scene, surface))
        return false;
    if (surface->seam_count == 0)
        draft->cut.surface.seams = surface->seams;
    return true;
}

static bool draw_views(composition *job) {
    wf_draft *draft = &job->draft;
    for (size_t i = 0; i < draft->panel_count; i++)
        aim_panel(draft, &draft->panels[i], draft->page.tiles[i].origin);
    if (!find_seams_once(draft))
        return false;
    const wf_surface *surface = &draft->model->surface;
    bool small = wf_fits_side_by_side(wf_surface_triangle_count(surface) + surface->seam_count);
    return wf_parallel(draft->context, draft->panel_count, small ? 1 : draft->panel_count,
                       draw_panels, job);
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
            wf_add_circles(context, panel->elevation ? draft->model : draft->picture, &panel->view,
                           corner, job->sheet)) &&
           (panel->balloon_room == 0 ||
            wf_add_balloons(context, &panel->options, panel->model->arrangement, panel->drawing,
                            corner, job->sheet)) &&
           wf_markup_place(panel->markup, wf_xy(box.low), job->sheet) &&
           WF_PUSH(context, views, placed);
}

/* With the centring marks of ISO 5457. */
static bool draw_frame(const wf_draft *draft, wf_sheet *sheet) {
    const wf_box frame = draft->page.frame;
    wf_markup markup = {};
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
           wf_markup_place(&draft->title_block, wf_xy(block.low), sheet);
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

/* Only the picture is taken apart, so that the other views keep their true sizes. With no picture
 * all are, and nothing is dimensioned. */
static void choose_models(composition *job, const wf_options *options, wf_model *model) {
    const wf_model *assembled = model->arrangement->assembled;
    job->draft.model = job->draft.picture = model;
    job->draft.options = options;
    if (assembled && wf_has_picture(options)) {
        job->assembled = *assembled;
        job->draft.model = &job->assembled;
    } else if (assembled) {
        job->unmeasured = *options;
        job->unmeasured.dimensions = WF_DIMENSIONS_NONE;
        job->draft.options = &job->unmeasured;
    }
}

bool wf_compose_sheet(wf_context *context, const wf_options *options, wf_wanted wanted,
                      bool circles, wf_model *model, wf_sheet *sheet, wf_placed_views *views) {
    composition *job = WF_NEW_ZEROED(context, composition, 1);
    if (!job)
        return false;
    choose_models(job, options, model);
    job->wanted = wanted;
    job->circles = circles;
    job->sheet = sheet;
    wf_draft *draft = &job->draft;
    draft->context = draft->plan.context = context;
    draft->letter = letter_for(options);
    draft->plan.measures = &draft->measures;
    draft->plan.is_sheet = true;
    /* ISO 128 has two widths of line, and the thin one is half the thick. */
    sheet->styles[WF_LINE_HIDDEN].width = sheet->styles[WF_LINE_CENTER].width;
    if (!set_frame(draft) || !wf_measure(context, draft->options, draft->model, &draft->measures) ||
        !wf_add_panels(draft) || !wf_fit_draft(draft) || !draw_views(job))
        return false;
    for (size_t i = 0; i < draft->page.count; i++) {
        wf_vec2 origin = draft->page.tiles[i].origin;
        if (i < draft->panel_count
                ? !place_panel(job, &draft->panels[i], views)
                : !wf_markup_place(&draft->tables[i - draft->panel_count], origin, sheet))
            return false;
    }
    if (draft->cut.arrangement)
        model->arrangement = draft->cut.arrangement;
    return draw_frame(draft, sheet);
}

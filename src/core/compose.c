#include "core/compose.h"

#include "core/annotate/annotate.h"
#include "core/arrange/balloons.h"
#include "core/options/table.h"
#include "core/sheet/style.h"

typedef struct {
    const wf_options *options;
    const wf_writer *writer;
    wf_model *model;
    wf_model *whole; /* before a section, for what is measured */
    wf_wanted wanted;
    wf_annotations annotations;
    wf_view view;
    wf_marks marks; /* as that view places them */
} composition;

static wf_wanted wanted_for_data(const wf_options *options, const wf_model *model) {
    unsigned fields = options->fields;
    bool dashes = options->hidden == WF_HIDDEN_DASH || model->mesh.ghosts;
    unsigned drawn =
        WF_FIELD_PATHS | WF_FIELD_LAYERS | WF_FIELD_TEXTS | (dashes ? WF_FIELD_HIDDEN_PATHS : 0);
    bool regions =
        fields & WF_FIELD_PARTS || (options->balloons && !options->views && fields & drawn);
    return (wf_wanted){.paths = fields & drawn || regions,
                       .regions = regions,
                       .edges = fields & WF_FIELD_EDGES,
                       .vertex_visibility = fields & WF_FIELD_VISIBLE,
                       .outlines = fields & WF_FIELD_LAYERS,
                       .parts = fields & WF_FIELD_LAYERS};
}

static wf_wanted wanted_by(const wf_options *options, const wf_model *model,
                           const wf_writer *writer) {
    bool filled = options->fill.alpha || options->highlight.data;
    wf_wanted wanted =
        !writer->write ? wanted_for_data(options, model)
                       : (wf_wanted){.paths = true,
                                     .shading = filled && writer->is_raster,
                                     .regions = (filled && !writer->is_raster) ||
                                                (options->balloons && !options->views),
                                     .outlines = options->outline_width != options->stroke_width};
    wanted.faces = wf_annotations_need_faces(options);
    wanted.vertex_visibility |= options->labels.data && options->hidden != WF_HIDDEN_SHOW;
    return wanted;
}

/* Null on failure. */
static const wf_drawing *draw_view(wf_context *context, composition *job, wf_sheet *sheet) {
    const wf_vec2 origin = {0, 0};
    const wf_drawing *drawing = wf_draw(context, job->options, job->wanted, job->model, &job->view);
    bool drawn =
        drawing && wf_place_drawing(context, drawing, origin, sheet) &&
        (!job->options->balloons ||
         wf_add_balloons(context, job->options, job->model->arrangement, drawing, origin, sheet)) &&
        wf_annotate(context, job->options, &job->annotations, drawing, sheet, &job->marks);
    return drawn ? drawing : nullptr;
}

static bool draw_frame(wf_context *context, const void *source, size_t frame, wf_sheet *sheet) {
    composition job = *(const composition *)source;
    job.view.camera.theta += 2 * WF_PI * (double)frame / job.options->spin;
    wf_view_aim(&job.view);
    *sheet = wf_blank_sheet(job.options, job.view.width, job.view.height);
    return draw_view(context, &job, sheet);
}

static bool begin_sheet(wf_context *context, const composition *job, double width, double height,
                        wf_sheet *sheet) {
    const wf_options *options = job->options;
    *sheet = wf_blank_sheet(options, width, height);
    if (options->spin) {
        composition *kept = WF_NEW(context, composition, 1);
        if (!kept)
            return false;
        *kept = *job;
        sheet->animation =
            (wf_animation){(size_t)options->spin, 0, options->period, draw_frame, .source = kept};
    }
    return !job->writer->check || job->writer->check(context, sheet);
}

static bool report_view(wf_context *context, const wf_options *options, const wf_scene *scene,
                        wf_placed_views *views) {
    const wf_camera *camera = &scene->view->camera;
    wf_box box = wf_box_empty();
    for (size_t i = 0; i < scene->mesh->vertices.count; i++)
        if (!wf_behind_eye(scene->points.items[i]) && (!scene->mesh->used || scene->mesh->used[i]))
            box = wf_box_with(box, scene->points.items[i]);
    bool named = wf_option_given(options, WF_OPTION_VIEW);
    wf_placed_view view = {named ? wf_option_table[WF_OPTION_VIEW].words[options->view] : nullptr,
                           camera->d / camera->rho / wf_scale_unit(options, scene->mesh),
                           box.low.x < INFINITY ? box.low.x : NAN,
                           box.low.y,
                           box.high.x,
                           .bottom = box.high.y};
    return WF_PUSH(context, views, view);
}

/* The camera keeps its aim, so that the eye stays on the side that is cut away. */
static bool cut_model(wf_context *context, composition *job) {
    const wf_options *options = job->options;
    wf_view view = {{.theta = options->theta, .phi = options->phi}, .up_axis = options->up};
    wf_view_aim(&view);
    if (!(job->whole = WF_NEW(context, wf_model, 1)))
        return false;
    *job->whole = *job->model;
    wf_plane plane = wf_plane_facing(options, job->model, options->section, view.toward);
    return wf_cut_model(context, options, plane, job->model);
}

/* The fit takes in what is written around the model, and all that dimensions measure. */
static bool choose_view(wf_context *context, composition *job, wf_layers *dimensions) {
    const wf_options *options = job->options;
    wf_points notes = job->annotations.around.points;
    wf_points trails =
        job->model->arrangement ? job->model->arrangement->trail_ends : (wf_points){};
    wf_surroundings around = {.clearance =
                                  wf_max(job->annotations.around.clearance,
                                         options->balloons ? wf_balloon_room(options) : 0)};
    bool measured = options->dimensions != WF_DIMENSIONS_NONE;
    return WF_APPEND(context, &around.points, notes.items, notes.count) &&
           WF_APPEND(context, &around.points, trails.items, trails.count) &&
           wf_view_choose_with(context, options, &(measured ? job->whole : job->model)->mesh,
                               around, &job->view) &&
           (!measured || wf_dimension_view(context, options, job->whole, &job->view, dimensions));
}

static bool report_drawing(wf_context *context, const composition *job, const wf_drawing *drawing,
                           wf_report *report) {
    report->scene = drawing->scene;
    report->edges = drawing->edges;
    report->vertex_visible = drawing->vertex_visible;
    report->marks = job->marks;
    if (report->fields & WF_FIELD_PARTS &&
        !(report->anchors =
              wf_find_anchors(context, drawing, job->model->arrangement->parts.count)))
        return false;
    return !(report->fields & WF_FIELD_VIEWS) ||
           report_view(context, job->options, &drawing->scene, &report->views);
}

static bool compose_view(wf_context *context, composition *job, wf_sheet *sheet,
                         wf_report *report) {
    const wf_options *options = job->options;
    wf_layers dimensions = {};
    if ((wf_option_given(options, WF_OPTION_SECTION) && !cut_model(context, job)) ||
        !wf_plan_annotations(context, options, job->model, &job->annotations) ||
        !choose_view(context, job, &dimensions) ||
        !begin_sheet(context, job, job->view.width, job->view.height, sheet))
        return false;
    const wf_vec2 origin = {0, 0};
    /* Dimensions go first, so that balloons and labels keep clear of them. */
    if (!wf_sheet_place(context, sheet, dimensions, (wf_regions){}, origin))
        return false;
    const wf_drawing *drawing = draw_view(context, job, sheet);
    size_t triangles = wf_mesh_triangle_count(&job->model->mesh);
    sheet->animation.side_by_side = drawing && triangles >= WF_FEWEST_ASIDE &&
                                    wf_fits_side_by_side(triangles + drawing->scene.added.count);
    return drawing &&
           (!job->writer->has_arcs ||
            wf_add_circles(context, job->whole, &job->view, origin, sheet)) &&
           report_drawing(context, job, drawing, report);
}

/* In the iso view if there is one, since balloons go there. */
static bool anchor_on_sheet(wf_context *context, const wf_model *model, wf_report *report) {
    const wf_placed_view *view = report->views.items;
    for (size_t i = 0; i < report->views.count; i++)
        view = strcmp(report->views.items[i].name, "iso") == 0 ? &report->views.items[i] : view;
    size_t count = model->arrangement->parts.count;
    wf_anchor *anchors = wf_find_anchors(context, view->drawing, count);
    for (size_t i = 0; anchors && i < count; i++)
        anchors[i].point =
            (wf_vec2){anchors[i].point.x + view->corner.x, anchors[i].point.y + view->corner.y};
    report->anchors = anchors;
    return anchors;
}

static bool compose_sheet(wf_context *context, composition *job, wf_sheet *sheet,
                          wf_report *report) {
    const wf_options *options = job->options;
    return begin_sheet(context, job, options->width, options->height, sheet) &&
           wf_compose_sheet(context, options, job->wanted, job->writer->has_arcs, job->model, sheet,
                            &report->views) &&
           (!(report->fields & WF_FIELD_PARTS) || anchor_on_sheet(context, job->model, report));
}

bool wf_compose_answer(wf_context *context, const wf_options *options, const wf_writer *writer,
                       wf_model *model, wf_sheet *sheet, wf_report *report) {
    composition job = {options, writer, model, model, .wanted = wanted_by(options, model, writer)};
    *report = (wf_report){writer->write ? 0 : options->fields, .scene.mesh = &model->mesh};
    if (options->spin && !writer->write)
        return wf_fail_option(context, "spin",
                              "spin cannot go with JSON: ask for an SVG or a PNG, or for each "
                              "theta in turn with d=orbit");
    if (!wf_check_drafting(context, options) ||
        (report->fields & WF_FIELD_HOLES && !wf_list_holes(context, model, &report->holes)) ||
        !(options->views ? compose_sheet : compose_view)(context, &job, sheet, report))
        return false;
    report->arrangement = model->arrangement;
    return true;
}

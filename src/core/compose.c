#include "core/compose.h"

#include "core/annotate/annotate.h"
#include "core/options/table.h"
#include "core/sheet/style.h"

typedef struct {
    const wf_options *options;
    const wf_writer *writer;
    wf_model *model;
    wf_wanted wanted;
    wf_annotations annotations;
    wf_view view; /* of the first frame */
} composition;

static wf_wanted wanted_for_data(const wf_options *options, const wf_model *model) {
    unsigned fields = options->fields;
    bool dashes = options->hidden == WF_HIDDEN_DASH || model->mesh.ghosts;
    unsigned drawn =
        WF_FIELD_PATHS | WF_FIELD_LAYERS | WF_FIELD_TEXTS | (dashes ? WF_FIELD_HIDDEN_PATHS : 0);
    return (wf_wanted){.paths = fields & drawn,
                       .edges = fields & WF_FIELD_EDGES,
                       .vertex_visibility = fields & WF_FIELD_VISIBLE,
                       .outlines = fields & WF_FIELD_LAYERS,
                       .parts = fields & WF_FIELD_LAYERS};
}

static wf_wanted wanted_by(const wf_options *options, const wf_model *model,
                           const wf_writer *writer) {
    bool filled = options->fill.alpha || model->run_fills;
    wf_wanted wanted =
        !writer->write ? wanted_for_data(options, model)
                       : (wf_wanted){.paths = true,
                                     .shading = filled && writer->is_raster,
                                     .regions = filled && !writer->is_raster,
                                     .outlines = options->outline_width != options->stroke_width};
    wanted.faces = wf_annotations_need_faces(options);
    wanted.vertex_visibility |= options->labels.data && options->hidden != WF_HIDDEN_SHOW;
    return wanted;
}

/* NULL on failure. */
static const wf_drawing *draw_view(wf_context *context, composition *job, const wf_view *view,
                                   wf_sheet *sheet) {
    const wf_drawing *drawing = wf_draw(context, job->options, job->wanted, job->model, view);
    bool drawn = drawing && wf_place_drawing(context, drawing, (wf_vec2){0, 0}, sheet) &&
                 wf_annotate(context, job->options, &job->annotations, drawing, sheet);
    return drawn ? drawing : NULL;
}

static bool draw_frame(wf_context *context, void *source, size_t frame, wf_sheet *sheet) {
    composition *job = source;
    wf_view view = job->view;
    view.camera.theta += 2 * WF_PI * (double)frame / job->options->spin;
    wf_view_aim(&view);
    *sheet = wf_blank_sheet(job->options, view.width, view.height);
    return draw_view(context, job, &view, sheet);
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
            (wf_animation){(size_t)options->spin, 0, options->period, draw_frame, kept};
    }
    return !job->writer->check_size || job->writer->check_size(context, sheet);
}

static bool report_view(wf_context *context, const wf_options *options, const wf_scene *scene,
                        wf_placed_views *views) {
    const wf_camera *camera = &scene->view->camera;
    wf_box box = wf_box_empty();
    for (size_t i = 0; i < scene->mesh->vertices.count; i++)
        if (!wf_behind_eye(scene->points.items[i]) && (!scene->mesh->used || scene->mesh->used[i]))
            box = wf_box_with(box, scene->points.items[i]);
    bool named = wf_option_given(options, WF_OPTION_VIEW);
    wf_placed_view view = {named ? wf_option_table[WF_OPTION_VIEW].words[options->view] : NULL,
                           camera->d / camera->rho / wf_scale_unit(options, scene->mesh),
                           box.low.x < INFINITY ? box.low.x : NAN,
                           box.low.y,
                           box.high.x,
                           box.high.y};
    return WF_PUSH(context, views, view);
}

static bool compose_view(wf_context *context, composition *job, wf_sheet *sheet,
                         wf_report *report) {
    const wf_options *options = job->options;
    if (!wf_plan_annotations(context, options, job->model, &job->annotations) ||
        !wf_view_choose_with(context, options, &job->model->mesh, job->annotations.around,
                             &job->view) ||
        !begin_sheet(context, job, job->view.width, job->view.height, sheet))
        return false;
    const wf_drawing *drawing = draw_view(context, job, &job->view, sheet);
    if (!drawing)
        return false;
    report->scene = drawing->scene;
    report->edges = drawing->edges;
    report->vertex_visible = drawing->vertex_visible;
    report->marks = job->annotations.marks;
    return !(report->fields & WF_FIELD_VIEWS) ||
           report_view(context, options, &drawing->scene, &report->views);
}

bool wf_compose_answer(wf_context *context, const wf_options *options, const wf_writer *writer,
                       wf_model *model, wf_sheet *sheet, wf_report *report) {
    composition job = {options, writer, model, .wanted = wanted_by(options, model, writer)};
    *report = (wf_report){writer->write ? 0 : options->fields, .scene.mesh = &model->mesh};
    if (options->spin && !writer->write)
        return wf_fail_option(context, "spin",
                              "spin cannot go with JSON: ask for an SVG or a PNG, or for each "
                              "theta in turn with d=orbit");
    return compose_view(context, &job, sheet, report);
}

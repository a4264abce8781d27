#include "core/render.h"

#include "core/draw.h"
#include "core/sheet/report.h"
#include "core/sheet/style.h"
#include "core/write/writers.h"

/* A blank picture would pass for a right one. */
static bool check_drawable(wf_context *context, const wf_mesh *mesh, const wf_options *options) {
    if (!mesh->corners.count && !mesh->edges.count)
        return wf_fail(context, WF_ERROR_MESH,
                       "there is nothing to draw: the mesh has points alone, with no faces or "
                       "edges; ask for JSON to get their coordinates");
    if (options->lines == WF_LINES_OUTLINE && !mesh->corners.count)
        return wf_fail_option(context, "lines",
                              "lines: the mesh has no faces, and so no outline; use lines=listed");
    if (options->lines == WF_LINES_LISTED && !mesh->edges.count && !options->fill.alpha)
        return wf_fail_option(context, "lines",
                              "lines: there is nothing to draw, since the mesh lists no edges; "
                              "use lines=all or lines=feature");
    return true;
}

static wf_wanted wanted_by(const wf_options *options, const wf_model *model,
                           const wf_writer *writer) {
    bool filled = options->fill.alpha || model->run_fills;
    if (writer->write)
        return (wf_wanted){.paths = true,
                           .shading = filled && writer->is_raster,
                           .regions = filled && !writer->is_raster,
                           .outlines = options->outline_width != options->stroke_width};
    unsigned fields = options->fields;
    bool dashes = options->hidden == WF_HIDDEN_DASH || model->mesh.ghosts;
    return (wf_wanted){
        .paths = fields & (WF_FIELD_PATHS | WF_FIELD_LAYERS | (dashes ? WF_FIELD_HIDDEN_PATHS : 0)),
        .edges = fields & WF_FIELD_EDGES,
        .vertex_visibility = fields & WF_FIELD_VISIBLE,
        .outlines = fields & WF_FIELD_LAYERS,
        .parts = fields & WF_FIELD_LAYERS};
}

static bool compose(wf_context *context, const wf_options *options, const wf_writer *writer,
                    wf_model *model, wf_sheet *sheet, wf_report *report) {
    wf_view view;
    if (!wf_view_choose(context, options, &model->mesh, &view))
        return false;
    *sheet = wf_blank_sheet(options, view.width, view.height);
    if (writer->check_size && !writer->check_size(context, sheet))
        return false;
    const wf_drawing *drawing =
        wf_draw(context, options, wanted_by(options, model, writer), model, &view);
    if (!drawing)
        return false;
    *report = (wf_report){options->fields, drawing->scene, drawing->edges, drawing->vertex_visible};
    return wf_place_drawing(context, drawing, (wf_vec2){0, 0}, sheet);
}

bool wf_render(wf_context *context, const wf_model *model, wf_options options, wf_output output,
               wf_buffer *answer) {
    const wf_writer *writer = &wf_writers[output];
    wf_model own = *model;
    wf_sheet sheet;
    wf_report report;
    return wf_options_resolve(context, &options, &model->options, &own.mesh,
                              writer->is_raster ? WF_FOR_RASTER : writer->medium) &&
           (!writer->write || check_drawable(context, &own.mesh, &options)) &&
           wf_begin_stage(context, WF_STAGE_DRAW) &&
           compose(context, &options, writer, &own, &sheet, &report) &&
           wf_write(context, writer, &sheet, &report, answer);
}

#include "core/render.h"

#include "core/draw/draw.h"
#include "core/write/write.h"

bool wf_prepare(wf_context *context, const wf_mesh *mesh, wf_surface *surface) {
    return wf_begin_stage(context, WF_STAGE_PREPARE) && wf_surface_build(context, mesh, surface);
}

/* A blank picture would pass for a right one. */
static bool check_drawable(wf_context *context, const wf_mesh *mesh, const wf_options *options) {
    if (!mesh->corners.count && !mesh->edges.count)
        return wf_fail(context, WF_ERROR_MESH,
                       "there is nothing to draw: the mesh has points alone, with no faces or "
                       "edges; ask for JSON to get their coordinates");
    if (options->lines == WF_LINES_LISTED && !mesh->edges.count && !options->fill.alpha)
        return wf_fail_option(context, "lines",
                              "lines: there is nothing to draw, since the mesh lists no edges; "
                              "use lines=all or lines=feature");
    return true;
}

static wf_wanted wanted_by(const wf_options *options, wf_output output) {
    if (output != WF_OUTPUT_JSON)
        return (wf_wanted){.paths = true};
    unsigned paths =
        WF_FIELD_PATHS | (options->hidden == WF_HIDDEN_DASH ? WF_FIELD_HIDDEN_PATHS : 0);
    return (wf_wanted){.paths = options->fields & paths,
                       .edges = options->fields & WF_FIELD_EDGES,
                       .vertex_visibility = options->fields & WF_FIELD_VISIBLE};
}

/* Sets `surface` to NULL if the answer needs no faces. `own` holds one that is made here. */
static bool find_surface(wf_context *context, const wf_model *model, const wf_options *options,
                         wf_output output, wf_surface *own, const wf_surface **surface) {
    wf_wanted wanted = wanted_by(options, output);
    bool features = options->lines == WF_LINES_FEATURE;
    bool needed = (features && (wanted.paths || wanted.edges)) || wanted.vertex_visibility ||
                  (options->hidden != WF_HIDDEN_SHOW && wanted.paths) ||
                  (output == WF_OUTPUT_PNG && options->fill.alpha);
    *surface = !needed || !model->mesh.corners.count ? NULL
               : model->prepared                     ? &model->surface
                                                     : own;
    return *surface != own || wf_prepare(context, &model->mesh, own);
}

/* Plotters ignore a dash pattern, and so does the rasteriser. */
static bool ready_for_pen(wf_context *context, const wf_options *options, wf_output output,
                          wf_drawing *drawing) {
    bool paper = options->unit == WF_UNIT_MM;
    /* The end that a path starts from places its dashes, so a PNG orders those paths too. */
    if (paper && !(wf_paths_order(context, &drawing->hidden) &&
                   (output == WF_OUTPUT_PNG || wf_paths_order(context, &drawing->visible))))
        return false;
    bool cut_dashes = output == WF_OUTPUT_PNG || (paper && output == WF_OUTPUT_SVG);
    return !cut_dashes || wf_paths_dash(context, &drawing->hidden, options->stroke_width);
}

static bool write_answer(wf_context *context, const wf_options *options, wf_output output,
                         const wf_scene *scene, const wf_drawing *drawing, wf_buffer *answer) {
    if (output == WF_OUTPUT_JSON)
        return wf_write_json(context, options, scene, drawing, answer);
    if (output == WF_OUTPUT_PNG)
        return wf_write_png(context, options, scene, drawing, answer);
    return wf_write_svg(context, options, drawing, answer);
}

bool wf_render(wf_context *context, const wf_model *model, wf_options options, wf_output output,
               wf_buffer *answer) {
    const wf_mesh *mesh = &model->mesh;
    wf_view view;
    wf_surface own_surface;
    const wf_surface *surface;
    wf_scene scene;
    wf_drawing drawing;
    return wf_options_resolve(context, &options, &model->options, mesh, output) &&
           (output == WF_OUTPUT_JSON || check_drawable(context, mesh, &options)) &&
           wf_begin_stage(context, WF_STAGE_DRAW) &&
           wf_view_choose(context, &options, mesh, &view) &&
           (output != WF_OUTPUT_PNG || wf_png_check_size(context, &options, &view)) &&
           find_surface(context, model, &options, output, &own_surface, &surface) &&
           wf_begin_stage(context, WF_STAGE_DRAW) &&
           wf_scene_project(context, &view, mesh, surface, &scene) &&
           wf_draw(context, &options, wanted_by(&options, output), &scene, &drawing) &&
           ready_for_pen(context, &options, output, &drawing) &&
           wf_begin_stage(context, WF_STAGE_WRITE) &&
           write_answer(context, &options, output, &scene, &drawing, answer);
}

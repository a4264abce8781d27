#include "core/draw/draw.h"

#include "core/base/parallel.h"
#include "core/draw/job.h"
#include "core/hide/occlude.h"
#include "core/hide/soundness.h"
#include "core/lines/select.h"

static bool needs_surface(const wf_options *options, wf_wanted wanted) {
    bool by_faces = options->lines == WF_LINES_FEATURE || options->lines == WF_LINES_OUTLINE;
    bool hides =
        options->hidden != WF_HIDDEN_SHOW || options->hatch > 0 || options->slices.number > 0;
    return (by_faces && wanted.edges) || (wanted.paths && (by_faces || hides || wanted.outlines)) ||
           wanted.vertex_visibility || wanted.faces || wanted.shading || wanted.regions;
}

/* Projects the model, and does what else needs no lines. */
static bool set_out(wf_context *context, wf_draw_job *work) {
    const wf_model *model = work->model;
    wf_scene *scene = work->scene;
    if (!wf_scene_project(context, &work->drawing->view, &model->mesh,
                          work->solid ? &model->surface : nullptr, scene))
        return false;
    work->features = wf_draws_features(work->options->lines, scene);
    return (!work->wanted.vertex_visibility ||
            (work->drawing->vertex_visible = wf_occlude_points(context, scene, scene->points.items,
                                                               model->mesh.vertices.count))) &&
           (!(work->wanted.paths && work->wanted.regions && work->solid) ||
            wf_plan_regions(context, &model->mesh, model->run_fills, work->options->fill,
                            &work->plan));
}

static bool judge_shells(wf_context *context, void *shared) {
    wf_scene *scene = shared;
    return (scene->soundness = wf_judge_shells(context, scene));
}

/* Before its edges are known, a part of ordinary size is taken to have as many as most do. A large
 * mesh may have next to none, so it gets only what any number of lines needs. */
static bool look_ahead(wf_context *context, void *shared) {
    enum { MOST_TRIANGLES_ORDINARY = 50000, TRIANGLES_PER_LINE = 5 };
    wf_draw_job *work = shared;
    if (!set_out(context, work))
        return false;
    if (wf_surface_triangle_count(work->scene->surface) <= MOST_TRIANGLES_ORDINARY)
        return wf_survey_scene(context, work, work->scene->corners.count / 3 / TRIANGLES_PER_LINE);
    return judge_shells(context, work->scene);
}

/* Much of recovering faces takes one thread, so the others look ahead meanwhile. */
static bool prepare_and_set_out(wf_context *context, wf_model *model, bool recovers,
                                wf_draw_job *work) {
    if (work->solid && !wf_need_surface(context, model))
        return false;
    if (recovers && work->wanted.paths)
        return wf_need_faces_while(context, model, (wf_errand){look_ahead, work}) &&
               wf_begin_stage(context, WF_STAGE_DRAW);
    return (!recovers || wf_need_faces(context, model)) && wf_begin_stage(context, WF_STAGE_DRAW) &&
           set_out(context, work);
}

static bool select_lines(wf_context *context, void *work) {
    return wf_select_lines(context, work);
}

/* Much of judging a part's shells takes one thread, so another selects its lines meanwhile. */
static bool select_and_judge(wf_context *context, wf_draw_job *work) {
    wf_scene *scene = work->scene;
    if (!work->wanted.paths || !wf_hides(work) || scene->reaches_behind_eye || scene->soundness ||
        scene->surface->soundness || !wf_is_part_sized(wf_surface_triangle_count(scene->surface)))
        return wf_select_lines(context, work);
    wf_scene own = *scene; /* selecting reads the whole scene, so the verdict waits in a copy */
    bool done = wf_run_both(context, true, (wf_errand){select_lines, work},
                            (wf_errand){judge_shells, &own});
    scene->soundness = own.soundness;
    return done;
}

/* One fill for all is quicker to paint, and needs only one channel if it is grey. */
static wf_shading shading_of(const wf_options *options, const wf_model *model,
                             const wf_scene *scene) {
    const wf_colour *fills = model->mesh.parts.runs.count ? model->run_fills : nullptr;
    wf_shading shading = {scene, .crease = wf_crease_angle(options),
                          .fill = fills ? fills[0] : options->fill};
    for (size_t run = 1; fills && run < model->mesh.parts.runs.count; run++)
        if (!wf_same_colour(&fills[run], fills))
            shading.run_fills = fills;
    if (wf_option_given(options, WF_OPTION_LIGHT))
        shading.light = wf_view_light(scene->view, options);
    return shading;
}

wf_drawing *wf_draw(wf_context *context, const wf_options *options, wf_wanted wanted,
                    wf_model *model, const wf_view *view) {
    bool solid = needs_surface(options, wanted) && model->mesh.corners.count;
    bool recovers = solid && options->crease == WF_CREASE_AUTO &&
                    options->lines == WF_LINES_FEATURE && (wanted.paths || wanted.edges);
    wf_drawing *drawing = WF_NEW_ZEROED(context, wf_drawing, 1);
    if (!drawing)
        return nullptr;
    drawing->view = *view;
    wf_scene *scene = &drawing->scene;
    wf_draw_job work = {options,
                        model,
                        wf_section_of(model),
                        wanted,
                        drawing,
                        scene,
                        .rule = {scene, wf_crease_angle(options), nullptr,
                                 options->tangent == WF_TANGENT_SHOW, wanted.outlines,
                                 wanted.parts},
                        .solid = solid,
                        .shadow = solid && options->lines == WF_LINES_OUTLINE,
                        .hatches = solid && options->hatch > 0};
    if (!prepare_and_set_out(context, model, recovers, &work))
        return nullptr;
    work.rule.edge_kinds = recovers ? model->faces.edge_kinds : nullptr;
    if (wanted.shading)
        drawing->shading = shading_of(options, model, scene);
    bool drawn =
        select_and_judge(context, &work) &&
        (!wanted.paths || (wf_complete_lines(context, &work) && wf_draw_paths(context, &work)));
    wf_lines_free(context, &work.lines);
    return drawn ? drawing : nullptr;
}

bool wf_place_drawing(wf_context *context, const wf_drawing *drawing, wf_vec2 origin,
                      wf_sheet *sheet) {
    wf_shading shading = drawing->shading;
    shading.origin = origin;
    wf_regions filled = {};
    for (size_t i = 0; !shading.scene && i < drawing->regions.count; i++)
        if (drawing->regions.items[i].colour.alpha &&
            !WF_PUSH(context, &filled, drawing->regions.items[i]))
            return false;
    return (!shading.scene || WF_PUSH(context, &sheet->shadings, shading)) &&
           wf_sheet_place(context, sheet, drawing->layers, filled, origin);
}

#include "core/draw.h"

#include "core/hide/occlude.h"
#include "core/lines/seam_lines.h"
#include "core/lines/select.h"
#include "core/paths/tidy.h"

typedef struct {
    const wf_options *options;
    wf_wanted wanted;
    wf_edge_rule rule;
    wf_lines lines;
    wf_drawing *drawing;
} job;

static bool needs_surface(const wf_options *options, wf_wanted wanted) {
    bool features = options->lines == WF_LINES_FEATURE;
    return (features && (wanted.paths || wanted.edges)) || wanted.vertex_visibility ||
           (options->hidden != WF_HIDDEN_SHOW && wanted.paths) || wanted.shading;
}

static bool select_lines(wf_context *context, job *work) {
    const wf_options *options = work->options;
    const wf_scene *scene = &work->drawing->scene;
    wf_wanted wanted = work->wanted;
    bool by_surface = options->lines == WF_LINES_ALL && options->hidden != WF_HIDDEN_SHOW &&
                      scene->surface && scene->surface->as_given && !scene->mesh->edges.count;
    if ((wanted.edges || (wanted.paths && !by_surface)) &&
        !wf_select_edges(context, options->lines, &work->rule, &work->lines))
        return false;
    wf_indices ends = work->lines.ends;
    if (wanted.edges && !WF_APPEND(context, &work->drawing->edges, ends.items, ends.count))
        return false;
    if (!wanted.paths || !by_surface)
        return true;
    wf_lines_free(context, &work->lines);
    return wf_select_edges_in_sight(context, scene, &work->lines.ends);
}

/* With every stretch of the canvas drawn once. */
static bool draw_clean(wf_context *context, job *work, const wf_hi_z *cover) {
    const wf_scene *scene = &work->drawing->scene;
    wf_hidden hidden = work->options->hidden;
    wf_soup soup = {.points = scene->points};
    bool drawn = (hidden != WF_HIDDEN_SHOW && scene->surface
                      ? wf_occlude_lines(context, scene, cover, work->lines.ends,
                                         hidden == WF_HIDDEN_DASH, &soup.pieces)
                      : wf_pieces_of_lines(context, work->lines.ends, &soup.pieces)) &&
                 wf_tidy(context, &soup, &work->lines,
                         &(wf_tidiness){wf_tolerances_of(scene), work->options->merge,
                                        work->options->min_length},
                         &work->drawing->layers);
    WF_LIST_FREE(context, &soup.pieces);
    return drawn;
}

/* Each line as it is, though it may lie on another. */
static bool draw_plain(wf_context *context, job *work) {
    const wf_scene *scene = &work->drawing->scene;
    wf_layer layer = {.paths = {.points = scene->points.items, .point_count = scene->points.count}};
    if (work->options->lines != WF_LINES_FEATURE) {
        if (!wf_chain_quickly(context, work->lines.ends, &layer.paths))
            return false;
    } else {
        if (!wf_chain_straight(context, work->lines.ends, &layer.paths))
            return false;
        wf_paths_simplify(&layer.paths, wf_tolerances_of(scene).on_line, 0);
    }
    return WF_PUSH(context, &work->drawing->layers, layer);
}

static bool draw_paths(wf_context *context, job *work) {
    const wf_options *options = work->options;
    wf_scene *scene = &work->drawing->scene;
    bool hides = options->hidden != WF_HIDDEN_SHOW;
    wf_hi_z cover = {0};
    if ((hides && scene->surface &&
         !wf_cover_find(context, scene, wf_line_count(&work->lines), &cover)) ||
        (wf_draws_features(options->lines, scene) &&
         !wf_add_seam_lines(context, &work->rule, options->hidden == WF_HIDDEN_REMOVE, scene,
                            &work->lines)) ||
        !wf_scene_clip_tagged(context, scene, &work->lines))
        return false;
    /* A pen that goes over a line twice shows it, so paper gets clean lines in any case. */
    bool drawn = hides || options->unit == WF_UNIT_MM || options->merge > 0 ||
                         options->min_length > 0 || work->lines.tags.count
                     ? draw_clean(context, work, &cover)
                     : draw_plain(context, work);
    wf_hi_z_free(context, &cover);
    /* An answer has its hidden lines' group or member even if there are none. */
    return drawn && (options->hidden != WF_HIDDEN_DASH ||
                     WF_PUSH(context, &work->drawing->layers, (wf_layer){.kind = WF_LINE_HIDDEN}));
}

wf_drawing *wf_draw(wf_context *context, const wf_options *options, wf_wanted wanted,
                    wf_model *model, const wf_view *view) {
    bool solid = needs_surface(options, wanted) && model->mesh.corners.count;
    wf_drawing *drawing = WF_NEW_ZEROED(context, wf_drawing, 1);
    bool recovers =
        solid && options->crease == WF_CREASE_AUTO && options->lines == WF_LINES_FEATURE;
    if (!drawing || (recovers && !wf_need_faces(context, model)) ||
        (solid && !wf_need_surface(context, model)) || !wf_begin_stage(context, WF_STAGE_DRAW))
        return NULL;
    drawing->view = *view;
    wf_scene *scene = &drawing->scene;
    if (!wf_scene_project(context, &drawing->view, &model->mesh, solid ? &model->surface : NULL,
                          scene) ||
        (wanted.vertex_visibility &&
         !(drawing->vertex_visible = wf_occlude_vertices(context, scene))))
        return NULL;
    if (wanted.shading)
        drawing->shading =
            (wf_shading){scene, .crease = wf_crease_angle(options), .fill = options->fill};
    job work = {options,
                wanted,
                {scene, wf_crease_angle(options), recovers ? model->faces.edge_kinds : NULL,
                 options->tangent == WF_TANGENT_SHOW, wanted.outlines, wanted.parts},
                .drawing = drawing};
    bool drawn = select_lines(context, &work) && (!wanted.paths || draw_paths(context, &work));
    wf_lines_free(context, &work.lines);
    return drawn ? drawing : NULL;
}

bool wf_place_drawing(wf_context *context, const wf_drawing *drawing, wf_vec2 origin,
                      wf_sheet *sheet) {
    wf_shading shading = drawing->shading;
    shading.origin = origin;
    return (!shading.scene || WF_PUSH(context, &sheet->shadings, shading)) &&
           wf_sheet_place(context, sheet, drawing->layers, drawing->regions, origin);
}

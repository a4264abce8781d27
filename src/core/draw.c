#include "core/draw.h"

#include "core/arrange/arrange.h"
#include "core/base/parallel.h"
#include "core/hide/occlude.h"
#include "core/hide/soundness.h"
#include "core/lines/ghosts.h"
#include "core/lines/seam_lines.h"
#include "core/lines/select.h"
#include "core/lines/slices.h"
#include "core/paths/tidy.h"
#include "core/regions/regions.h"
#include "core/seams/seams.h"
#include "core/shade/hatch.h"

typedef struct {
    const wf_options *options;
    const wf_model *model;
    const wf_section *section; /* NULL if the model is whole */
    wf_wanted wanted;
    wf_drawing *drawing;
    wf_scene *scene; /* the drawing's */
    wf_edge_rule rule;
    bool solid;    /* the faces count */
    bool features; /* are drawn, so the drawn lines also bound the regions */
    bool shadow;   /* its border is drawn, in place of the edges */
    bool hatches;
    bool surveyed; /* the next two have been found */
    wf_hi_z cover;
    wf_seams seams;
    wf_lines lines;
    size_t exposed;      /* so many of the last lines lie where nothing can hide them */
    wf_region_plan plan; /* has no regions if none are wanted */
    wf_surface walls;    /* these two are for without_caps */
    wf_scene uncapped;
} job;

static bool has_areas(const job *work) {
    return work->plan.regions.count || work->shadow || work->hatches;
}

static bool hides(const job *work) {
    return work->solid && (work->options->hidden != WF_HIDDEN_SHOW || has_areas(work));
}

/* Edges that lie in a section's plane are inside a cap, or the section's own lines stand for them.
 */
static void drop_edges_in_plane(job *work) {
    wf_lines *lines = &work->lines;
    uint32_t *ends = lines->ends.items;
    size_t kept = 0, tagged = 0;
    for (size_t i = 0; i < wf_line_count(lines); i++) {
        if (wf_lies_in_cut(&work->model->surface, ends[2 * i], ends[2 * i + 1]))
            continue;
        if (i < lines->tags.count)
            lines->tags.items[tagged++] = lines->tags.items[i];
        memmove(&ends[2 * kept++], &ends[2 * i], 2 * sizeof *ends);
    }
    lines->ends.count = 2 * kept;
    lines->tags.count = tagged;
}

/* The rule for a scene that lacks a section's caps, which have their hatching and no other lines.
 */
static wf_edge_rule without_caps(job *work, wf_edge_rule rule) {
    if (!work->section || !work->scene->surface)
        return rule;
    work->walls = *work->scene->surface;
    work->walls.corners.count = 3 * wf_wall_count(&work->walls);
    work->walls.cap_count = 0;
    work->uncapped = *work->scene;
    work->uncapped.surface = &work->walls;
    if (!work->scene->reaches_behind_eye) { /* else nothing that takes the rule reads these */
        work->uncapped.corners = work->walls.corners;
        work->uncapped.screens = work->scene->surface->cap_count;
    }
    rule.scene = &work->uncapped;
    return rule;
}

static bool select_lines(wf_context *context, void *shared) {
    job *work = shared;
    const wf_options *options = work->options;
    const wf_scene *scene = work->scene;
    wf_wanted wanted = work->wanted;
    /* Edges inside an edge-on face lie behind its outline, unless the eye is within that. */
    bool by_surface = options->lines == WF_LINES_ALL && options->hidden != WF_HIDDEN_SHOW &&
                      scene->surface && scene->surface->as_given && !scene->reaches_behind_eye &&
                      !scene->mesh->edges.count && !wanted.outlines && !wanted.parts;
    wf_edge_rule rule = without_caps(work, work->rule);
    if ((wanted.edges || (wanted.paths && !by_surface && !work->shadow)) &&
        !wf_select_edges(context, options->lines, &rule, &work->lines))
        return false;
    if (work->section)
        drop_edges_in_plane(work);
    wf_indices ends = work->lines.ends;
    if (wanted.edges && !WF_APPEND(context, &work->drawing->edges, ends.items, ends.count))
        return false;
    if (by_surface || work->shadow)
        wf_lines_free(context, &work->lines);
    return !by_surface || wf_select_edges_in_sight(context, scene, &work->lines.ends);
}

static bool judge_shells(wf_context *context, void *shared) {
    wf_scene *scene = shared;
    return (scene->soundness = wf_judge_shells(context, scene));
}

/* Much of judging a part's shells takes one thread, so another selects its lines meanwhile. */
static bool select_and_judge(wf_context *context, job *work) {
    wf_scene *scene = work->scene, own = *scene;
    if (!work->wanted.paths || !hides(work) || scene->soundness || scene->surface->soundness ||
        !wf_is_part_sized(wf_surface_triangle_count(scene->surface)))
        return select_lines(context, work);
    bool done = wf_run_both(context, true, (wf_errand){select_lines, work},
                            (wf_errand){judge_shells, &own});
    scene->soundness = own.soundness;
    return done;
}

/* Finds the cover for about so many lines, and the seams. */
static bool survey(wf_context *context, job *work, size_t lines) {
    bool visible_only = work->options->hidden == WF_HIDDEN_REMOVE || !work->features;
    work->surveyed = true;
    return (!hides(work) || wf_cover_find(context, work->scene, lines, &work->cover)) &&
           (!(work->features || work->plan.of_face || work->hatches) ||
            wf_find_seams(context, without_caps(work, work->rule).scene,
                          visible_only ? &work->cover : NULL, &work->seams));
}

/* Adds the seams, and the other lines at which regions, hatching or the shadow may end. */
static bool add_bounds(wf_context *context, job *work) {
    bool fills = work->plan.regions.count > 0 || work->hatches;
    size_t first = wf_line_count(&work->lines);
    wf_edge_rule bounds = {work->scene, .crease = fills ? WF_PI / 6 : WF_PI};
    if (!work->features && (fills || work->shadow) &&
        !wf_add_features(context, &bounds, &work->lines))
        return false;
    if (work->section && !work->features)
        drop_edges_in_plane(work);
    if (!work->surveyed && !survey(context, work, wf_line_count(&work->lines)))
        return false;
    wf_edge_rule rule = without_caps(work, work->features ? work->rule : bounds);
    bool added = wf_add_seam_lines(context, &rule, work->seams, work->scene, &work->lines);
    WF_LIST_FREE(context, &work->seams);
    return added &&
           (work->features ||
            wf_retag_lines(context, &work->lines, first, wf_tag_for(WF_LINE_UNDRAWN, 0))) &&
           (!work->plan.of_face ||
            wf_add_region_borders(context, work->scene->surface, &work->plan, &work->lines));
}

static bool add_overlay(wf_context *context, job *work, const wf_overlay *overlay,
                        wf_lines *lines) {
    uint32_t first = (uint32_t)work->scene->points.count;
    const uint32_t *ends = overlay->lines.ends.items;
    for (size_t i = 0; i < wf_line_count(&overlay->lines); i++) {
        wf_tag tag = wf_line_tag(&overlay->lines, i);
        if (!wf_add_line(context, lines, first + ends[2 * i], first + ends[2 * i + 1],
                         work->wanted.parts ? tag : wf_tag_for(wf_tag_kind(tag), 0)))
            return false;
    }
    return overlay->points.count == 0 || wf_scene_add_points(context, work->scene, overlay->points);
}

/* Unless features are drawn, only undrawn lines bound areas: see draw_areas. */
static bool list_section_lines(wf_context *context, const job *work, wf_overlay *overlay) {
    const wf_view *view = work->scene->view;
    wf_line_kind contour = work->wanted.outlines ? WF_LINE_OUTLINE : WF_LINE_EDGE;
    if (!work->features && has_areas(work) &&
        !wf_add_section_lines(context, work->section, view, WF_LINE_UNDRAWN, WF_LINE_UNDRAWN,
                              overlay))
        return false;
    return work->shadow ||
           (wf_add_section_lines(context, work->section, view, WF_LINE_EDGE, contour, overlay) &&
            wf_add_section_hatching(context, work->section, view, work->options->stroke_width,
                                    overlay));
}

static bool add_overlays(wf_context *context, job *work) {
    const wf_mesh *ghosts = work->model->mesh.ghosts;
    const wf_options *options = work->options;
    wf_overlay own = {0};
    bool slices = options->slices.number > 0 && work->scene->surface;
    wf_edge_rule rule = without_caps(work, work->rule);
    bool added =
        (!ghosts || work->shadow ||
         wf_add_ghost_lines(context, ghosts, work->scene->view, work->rule.crease, &own)) &&
        (!slices || wf_add_slices(context, &rule, options->slices,
                                  options->hidden == WF_HIDDEN_REMOVE, &own)) &&
        add_overlay(context, work, &own, &work->lines) &&
        add_overlay(context, work, &work->model->overlay, &work->lines);
    WF_LIST_FREE(context, &own.points);
    wf_lines_free(context, &own.lines);
    return added;
}

/* A section's lines go last, and are clipped apart so that they can be counted. */
static bool add_section_and_clip(wf_context *context, job *work) {
    wf_overlay own = {0};
    wf_lines lines = {0};
    if ((work->section &&
         !(list_section_lines(context, work, &own) && add_overlay(context, work, &own, &lines))) ||
        !wf_scene_clip_tagged(context, work->scene, &work->lines) ||
        !wf_scene_clip_tagged(context, work->scene, &lines))
        return false;
    if (work->section && wf_section_faces_eye(work->section, work->scene->view))
        work->exposed = wf_line_count(&lines);
    for (size_t i = 0; i < wf_line_count(&lines); i++)
        if (!wf_add_line(context, &work->lines, lines.ends.items[2 * i],
                         lines.ends.items[2 * i + 1], wf_line_tag(&lines, i)))
            return false;
    return true;
}

/* For lines that belong to the whole model. */
static bool add_layer(wf_context *context, const job *work, wf_line_kind kind, wf_paths paths) {
    bool of_many = work->wanted.parts && work->model->mesh.parts.list.count > 1;
    return WF_PUSH(context, &work->drawing->layers,
                   (wf_layer){kind, of_many ? WF_NONE : 0, .paths = paths});
}

/* Regions, the shadow and hatching all follow from the visible pieces of the bounding lines. */
static bool draw_areas(wf_context *context, job *work, wf_pieces pieces) {
    wf_pieces bounding = {0};
    for (const wf_piece *piece = pieces.items; piece != WF_END(&pieces); piece++) {
        wf_line_kind kind = wf_tag_kind(wf_line_tag(&work->lines, piece->line));
        bool bounds = kind == WF_LINE_UNDRAWN || (work->features && kind <= WF_LINE_OUTLINE);
        if (bounds && !piece->hidden && !WF_PUSH(context, &bounding, *piece))
            return false;
    }
    wf_region_plan shadow = {0};
    if ((work->plan.regions.count &&
         !wf_trace_regions(context, work->scene, bounding, &work->plan)) ||
        (work->shadow && !(WF_PUSH(context, &shadow.regions, (wf_region){0}) &&
                           wf_trace_regions(context, work->scene, bounding, &shadow))))
        return false;
    wf_paths strokes = {0};
    if (work->hatches && !(wf_hatch(context, work->options, work->scene, bounding, &strokes) &&
                           add_layer(context, work, WF_LINE_HATCH, strokes)))
        return false;
    WF_LIST_FREE(context, &bounding);
    work->drawing->regions = work->plan.regions;
    return shadow.regions.count == 0 ||
           add_layer(context, work, WF_LINE_OUTLINE, shadow.regions.items[0].loops);
}

/* Keeps the pieces that are to be drawn. Thin lines are never dashed, hatching never shows through
 * the model, and a ghost's lines are dashed from end to end. */
static bool sift_pieces(wf_context *context, const job *work, wf_pieces *pieces) {
    wf_hidden hidden = work->options->hidden;
    size_t kept = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        wf_piece piece = pieces->items[i];
        wf_line_kind kind = wf_tag_kind(wf_line_tag(&work->lines, piece.line));
        bool dashable = kind != WF_LINE_TANGENT && kind != WF_LINE_HATCH && kind != WF_LINE_TRAIL;
        piece.hidden &= hidden != WF_HIDDEN_SHOW || kind == WF_LINE_HATCH;
        pieces->items[kept] = piece;
        kept += kind != WF_LINE_UNDRAWN && kind != WF_LINE_HIDDEN &&
                (!piece.hidden || (dashable && hidden == WF_HIDDEN_DASH));
    }
    pieces->count = kept;
    const uint32_t *ends = work->lines.ends.items;
    for (uint32_t line = 0; line < work->lines.tags.count; line++, ends += 2)
        if (wf_tag_kind(work->lines.tags.items[line]) == WF_LINE_HIDDEN &&
            !WF_PUSH(context, pieces, (wf_piece){{ends[0], ends[1]}, {0, 1}, .line = line}))
            return false;
    return true;
}

static bool hide_lines(wf_context *context, const job *work, wf_pieces *pieces) {
    wf_indices ends = work->lines.ends;
    ends.count -= 2 * work->exposed;
    if (!wf_occlude_lines(context, work->scene, &work->cover, ends,
                          work->options->hidden != WF_HIDDEN_REMOVE, pieces))
        return false;
    for (size_t i = ends.count; i < work->lines.ends.count; i += 2)
        if (!WF_PUSH(
                context, pieces,
                (wf_piece){{ends.items[i], ends.items[i + 1]}, {0, 1}, .line = (uint32_t)(i / 2)}))
            return false;
    return true;
}

/* With every stretch of the canvas drawn once. */
static bool draw_clean(wf_context *context, job *work) {
    const wf_options *options = work->options;
    bool is_figure = work->rule.edge_kinds && wf_is_faceless(&work->model->faces) &&
                     !work->model->mesh.edges.count;
    wf_tidiness wish = {wf_tolerances_of(work->scene), options->merge, options->min_length,
                        is_figure};
    wf_soup soup = {.points = work->scene->points};
    wf_layers layers = {0};
    bool drawn = (hides(work) ? hide_lines(context, work, &soup.pieces)
                              : wf_pieces_of_lines(context, work->lines.ends, &soup.pieces)) &&
                 (!has_areas(work) || draw_areas(context, work, soup.pieces)) &&
                 sift_pieces(context, work, &soup.pieces) &&
                 wf_tidy(context, &soup, &work->lines, &wish, &layers) &&
                 WF_APPEND(context, &work->drawing->layers, layers.items, layers.count);
    WF_LIST_FREE(context, &soup.pieces);
    return drawn;
}

/* Each line as it is, though it may lie on another. */
static bool draw_plain(wf_context *context, job *work) {
    const wf_scene *scene = work->scene;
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
    if (!add_bounds(context, work) || !add_overlays(context, work) ||
        !add_section_and_clip(context, work))
        return false;
    /* A pen that goes over a line twice shows it, so paper gets clean lines in any case. */
    bool plain = options->hidden == WF_HIDDEN_SHOW && !hides(work) && options->unit == WF_UNIT_PX &&
                 options->merge == 0 && options->min_length == 0 && !work->lines.tags.count;
    bool drawn = plain ? draw_plain(context, work) : draw_clean(context, work);
    wf_hi_z_free(context, &work->cover);
    /* An answer has its hidden lines' group or member even if there are none. */
    return drawn && (options->hidden != WF_HIDDEN_DASH ||
                     add_layer(context, work, WF_LINE_HIDDEN, (wf_paths){0}));
}

static bool needs_surface(const wf_options *options, wf_wanted wanted) {
    bool by_faces = options->lines == WF_LINES_FEATURE || options->lines == WF_LINES_OUTLINE;
    bool hides =
        options->hidden != WF_HIDDEN_SHOW || options->hatch > 0 || options->slices.number > 0;
    return (by_faces && wanted.edges) || (wanted.paths && (by_faces || hides || wanted.outlines)) ||
           wanted.vertex_visibility || wanted.faces || wanted.shading || wanted.regions;
}

/* Projects the model, and does what else needs no lines. */
static bool set_out(wf_context *context, job *work) {
    const wf_model *model = work->model;
    wf_scene *scene = work->scene;
    if (!wf_scene_project(context, &work->drawing->view, &model->mesh,
                          work->solid ? &model->surface : NULL, scene))
        return false;
    work->features = wf_draws_features(work->options->lines, scene);
    return (!work->wanted.vertex_visibility ||
            (work->drawing->vertex_visible = wf_occlude_points(context, scene, scene->points.items,
                                                               model->mesh.vertices.count))) &&
           (!(work->wanted.paths && work->wanted.regions && work->solid) ||
            wf_plan_regions(context, &model->mesh, model->run_fills, work->options->fill,
                            &work->plan));
}

/* Before its edges are known, a part of ordinary size is taken to have as many as most do. A large
 * mesh may have next to none, so it gets only what any number of lines needs. */
static bool look_ahead(wf_context *context, void *shared) {
    enum { MOST_TRIANGLES_ORDINARY = 50000, TRIANGLES_PER_LINE = 5 };
    job *work = shared;
    if (!set_out(context, work))
        return false;
    if (wf_surface_triangle_count(work->scene->surface) <= MOST_TRIANGLES_ORDINARY)
        return survey(context, work, work->scene->corners.count / 3 / TRIANGLES_PER_LINE);
    return judge_shells(context, work->scene);
}

/* Much of recovering faces takes one thread, so the others look ahead meanwhile. */
static bool prepare_and_set_out(wf_context *context, wf_model *model, bool recovers, job *work) {
    if (work->solid && !wf_need_surface(context, model))
        return false;
    if (recovers && work->wanted.paths)
        return wf_need_faces_while(context, model, (wf_errand){look_ahead, work}) &&
               wf_begin_stage(context, WF_STAGE_DRAW);
    return (!recovers || wf_need_faces(context, model)) && wf_begin_stage(context, WF_STAGE_DRAW) &&
           set_out(context, work);
}

/* One fill for all is quicker to paint, and needs only one channel if it is grey. */
static wf_shading shading_of(const wf_options *options, const wf_model *model,
                             const wf_scene *scene) {
    const wf_colour *fills = model->mesh.parts.runs.count ? model->run_fills : NULL;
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
        return NULL;
    drawing->view = *view;
    wf_scene *scene = &drawing->scene;
    job work = {options,
                model,
                wf_section_of(model),
                wanted,
                drawing,
                scene,
                .rule = {scene, wf_crease_angle(options), NULL, options->tangent == WF_TANGENT_SHOW,
                         wanted.outlines, wanted.parts},
                .solid = solid,
                .shadow = solid && options->lines == WF_LINES_OUTLINE,
                .hatches = solid && options->hatch > 0};
    if (!prepare_and_set_out(context, model, recovers, &work))
        return NULL;
    work.rule.edge_kinds = recovers ? model->faces.edge_kinds : NULL;
    if (wanted.shading)
        drawing->shading = shading_of(options, model, scene);
    bool drawn = select_and_judge(context, &work) && (!wanted.paths || draw_paths(context, &work));
    wf_lines_free(context, &work.lines);
    return drawn ? drawing : NULL;
}

bool wf_place_drawing(wf_context *context, const wf_drawing *drawing, wf_vec2 origin,
                      wf_sheet *sheet) {
    wf_shading shading = drawing->shading;
    shading.origin = origin;
    wf_regions filled = {0};
    for (size_t i = 0; !shading.scene && i < drawing->regions.count; i++)
        if (drawing->regions.items[i].colour.alpha &&
            !WF_PUSH(context, &filled, drawing->regions.items[i]))
            return false;
    return (!shading.scene || WF_PUSH(context, &sheet->shadings, shading)) &&
           wf_sheet_place(context, sheet, drawing->layers, filled, origin);
}

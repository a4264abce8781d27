/* Hides a view's lines, traces the areas that they bound, and tidies what is left into paths. */
#include "core/draw/job.h"
#include "core/hide/occlude.h"
#include "core/paths/chain.h"
#include "core/paths/tidy.h"
#include "core/shade/hatch.h"

/* For lines that belong to the whole model. */
static bool add_layer(wf_context *context, const wf_draw_job *work, wf_line_kind kind,
                      wf_paths paths) {
    bool of_many = work->wanted.parts && work->model->mesh.parts.list.count > 1;
    return WF_PUSH(context, &work->drawing->layers,
                   (wf_layer){kind, of_many ? WF_NONE : 0, .paths = paths});
}

/* Regions, the shadow and hatching all follow from the visible pieces of the bounding lines. */
static bool draw_areas(wf_context *context, wf_draw_job *work, wf_pieces pieces) {
    wf_pieces bounding = {};
    for (const wf_piece *piece = pieces.items; piece != WF_END(&pieces); piece++) {
        wf_line_kind kind = wf_tag_kind(wf_line_tag(&work->lines, piece->line));
        bool bounds = kind == WF_LINE_UNDRAWN || (work->features && kind <= WF_LINE_OUTLINE);
        if (bounds && !piece->hidden && !WF_PUSH(context, &bounding, *piece))
            return false;
    }
    wf_region_plan shadow = {};
    if ((work->plan.regions.count &&
         !wf_trace_regions(context, work->scene, bounding, &work->plan)) ||
        (work->shadow && !(WF_PUSH(context, &shadow.regions, (wf_region){}) &&
                           wf_trace_regions(context, work->scene, bounding, &shadow))))
        return false;
    wf_paths strokes = {};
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
static bool sift_pieces(wf_context *context, const wf_draw_job *work, wf_pieces *pieces) {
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

static bool hide_lines(wf_context *context, const wf_draw_job *work, wf_pieces *pieces) {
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
static bool draw_clean(wf_context *context, wf_draw_job *work) {
    const wf_options *options = work->options;
    bool is_figure = work->rule.edge_kinds && wf_is_faceless(&work->model->faces) &&
                     !work->model->mesh.edges.count;
    wf_tidiness wish = {wf_tolerances_of(work->scene), options->merge, options->min_length,
                        is_figure};
    wf_soup soup = {.points = work->scene->points};
    wf_layers layers = {};
    bool drawn = (wf_hides(work) ? hide_lines(context, work, &soup.pieces)
                                 : wf_pieces_of_lines(context, work->lines.ends, &soup.pieces)) &&
                 (!wf_has_areas(work) || draw_areas(context, work, soup.pieces)) &&
                 sift_pieces(context, work, &soup.pieces) &&
                 wf_tidy(context, &soup, &work->lines, &wish, &layers) &&
                 WF_APPEND(context, &work->drawing->layers, layers.items, layers.count);
    WF_LIST_FREE(context, &soup.pieces);
    return drawn;
}

/* Each line as it is, though it may lie on another. */
static bool draw_plain(wf_context *context, wf_draw_job *work) {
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

bool wf_draw_paths(wf_context *context, wf_draw_job *work) {
    const wf_options *options = work->options;
    /* A pen that goes over a line twice shows it, so paper gets clean lines in any case. */
    bool plain = options->hidden == WF_HIDDEN_SHOW && !wf_hides(work) &&
                 options->unit == WF_UNIT_PX && options->merge == 0 && options->min_length == 0 &&
                 !work->lines.tags.count;
    bool drawn = plain ? draw_plain(context, work) : draw_clean(context, work);
    wf_hi_z_free(context, &work->cover);
    /* An answer has its hidden lines' group or member even if there are none. */
    return drawn && (options->hidden != WF_HIDDEN_DASH ||
                     add_layer(context, work, WF_LINE_HIDDEN, (wf_paths){}));
}

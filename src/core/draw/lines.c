/* Gathers all the lines of a view, before any is hidden. */
#include "core/draw/job.h"
#include "core/lines/ghosts.h"
#include "core/lines/seam_lines.h"
#include "core/lines/select.h"
#include "core/lines/slices.h"

/* Edges that lie in a section's plane are inside a cap, or the section's own lines stand for them.
 */
static void drop_edges_in_plane(wf_draw_job *work) {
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
static wf_edge_rule without_caps(wf_draw_job *work, wf_edge_rule rule) {
    if (!work->section || !work->scene->surface)
        return rule;
    work->walls = *work->scene->surface;
    work->walls.corners.count = 3 * wf_wall_count(&work->walls);
    work->walls.cap_count = 0;
    work->uncapped = *work->scene;
    work->uncapped.surface = &work->walls;
    if (!work->scene->reaches_behind_eye) { /* else walls and caps are clipped into one list */
        work->uncapped.corners = work->walls.corners;
        work->uncapped.screens = work->scene->surface->cap_count;
    }
    rule.scene = &work->uncapped;
    return rule;
}

bool wf_select_lines(wf_context *context, wf_draw_job *work) {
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

bool wf_survey_scene(wf_context *context, wf_draw_job *work, size_t lines) {
    bool visible_only = work->options->hidden == WF_HIDDEN_REMOVE || !work->features;
    work->surveyed = true;
    return (!wf_hides(work) || wf_cover_find(context, work->scene, lines, &work->cover)) &&
           (!(work->features || work->plan.of_face || work->hatches) ||
            wf_find_seams(context, without_caps(work, work->rule).scene,
                          visible_only ? &work->cover : nullptr, &work->seams));
}

/* Adds the seams, and the other lines at which regions, hatching or the shadow may end. */
static bool add_bounds(wf_context *context, wf_draw_job *work) {
    bool fills = work->plan.regions.count > 0 || work->hatches;
    size_t first = wf_line_count(&work->lines);
    wf_edge_rule bounds = {work->scene, .crease = fills ? WF_PI / 6 : WF_PI};
    if (!work->features && (fills || work->shadow) &&
        !wf_add_features(context, &bounds, &work->lines))
        return false;
    if (work->section && !work->features)
        drop_edges_in_plane(work);
    if (!work->surveyed && !wf_survey_scene(context, work, wf_line_count(&work->lines)))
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

static bool add_overlay(wf_context *context, wf_draw_job *work, const wf_overlay *overlay,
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
static bool list_section_lines(wf_context *context, const wf_draw_job *work, wf_overlay *overlay) {
    const wf_view *view = work->scene->view;
    wf_line_kind contour = work->wanted.outlines ? WF_LINE_OUTLINE : WF_LINE_EDGE;
    if (!work->features && wf_has_areas(work) &&
        !wf_add_section_lines(context, work->section, view, WF_LINE_UNDRAWN, WF_LINE_UNDRAWN,
                              overlay))
        return false;
    return work->shadow ||
           (wf_add_section_lines(context, work->section, view, WF_LINE_EDGE, contour, overlay) &&
            wf_add_section_hatching(context, work->section, view, work->options->stroke_width,
                                    overlay));
}

static bool add_overlays(wf_context *context, wf_draw_job *work) {
    const wf_mesh *ghosts = work->model->mesh.ghosts;
    const wf_options *options = work->options;
    wf_overlay own = {};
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
static bool add_section_and_clip(wf_context *context, wf_draw_job *work) {
    wf_overlay own = {};
    wf_lines lines = {};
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

bool wf_complete_lines(wf_context *context, wf_draw_job *work) {
    return add_bounds(context, work) && add_overlays(context, work) &&
           add_section_and_clip(context, work);
}

#include "core/draw/draw.h"

#include "core/hide/occlude.h"
#include "core/lines/seam_lines.h"
#include "core/lines/select.h"
#include "core/paths/chain.h"
#include "core/paths/join.h"
#include "core/paths/overlap.h"

enum { SHORTEST_PATH = 5 }; /* in specks */

static bool chain_layer(wf_context *context, const wf_soup *soup, bool hidden,
                        const wf_tolerances *tolerances, wf_paths *paths) {
    size_t most = 2 * soup->pieces.count;
    wf_indices lines = {WF_NEW(context, uint32_t, most), 0, most};
    if (!lines.items)
        return false;
    for (size_t i = 0; i < soup->pieces.count; i++) {
        memcpy(&lines.items[lines.count], soup->pieces.items[i].ends, 2 * sizeof *lines.items);
        lines.count += soup->pieces.items[i].hidden == hidden ? 2 : 0;
    }
    *paths = (wf_paths){.points = soup->points.items, .point_count = soup->points.count};
    if (!wf_chain_straight(context, lines, paths))
        return false;
    WF_LIST_FREE(context, &lines);
    /* By half, or two lines that were too far apart to coincide could be straightened into one. */
    wf_paths_simplify(paths, tolerances->on_line / 2, SHORTEST_PATH * tolerances->speck);
    return true;
}

/* With every stretch of the canvas drawn once. Joining moves points a little, so it comes before
 * the search for overlaps, and again for the ends that this makes. */
static bool draw_clean(wf_context *context, wf_hidden hidden, const wf_scene *scene,
                       const wf_hi_z *cover, wf_indices lines, wf_drawing *drawing) {
    wf_tolerances tolerances = wf_tolerances_of(scene);
    wf_soup soup = {.points = scene->points};
    bool drawn = (hidden != WF_HIDDEN_SHOW && scene->surface
                      ? wf_occlude_lines(context, scene, cover, lines, hidden == WF_HIDDEN_DASH,
                                         &soup.pieces)
                      : wf_pieces_of_lines(context, lines, &soup.pieces)) &&
                 wf_join_pieces(context, 1.5 * tolerances.on_line, &soup) &&
                 wf_remove_overlaps(context, tolerances.on_line, &soup) &&
                 (wf_pieces_are_whole(soup.pieces) ||
                  wf_join_pieces(context, 1.5 * tolerances.on_line, &soup)) &&
                 chain_layer(context, &soup, false, &tolerances, &drawing->visible) &&
                 chain_layer(context, &soup, true, &tolerances, &drawing->hidden);
    WF_LIST_FREE(context, &soup.pieces);
    return drawn;
}

/* Each line as it is, though it may lie on another. */
static bool draw_plain(wf_context *context, const wf_options *options, const wf_scene *scene,
                       wf_indices lines, wf_paths *paths) {
    *paths = (wf_paths){.points = scene->points.items, .point_count = scene->points.count};
    if (options->lines != WF_LINES_FEATURE)
        return wf_chain_quickly(context, lines, paths);
    if (!wf_chain_straight(context, lines, paths))
        return false;
    wf_paths_simplify(paths, wf_tolerances_of(scene).on_line, 0);
    return true;
}

static bool draw_paths(wf_context *context, const wf_options *options, wf_scene *scene,
                       wf_indices *lines, wf_drawing *drawing) {
    bool hides = options->hidden != WF_HIDDEN_SHOW;
    wf_hi_z cover = {0};
    if ((hides && scene->surface && !wf_cover_find(context, scene, lines->count / 2, &cover)) ||
        (wf_draws_features(options, scene) && !wf_add_seam_lines(context, options, scene, lines)) ||
        !wf_scene_clip_lines(context, scene, lines))
        return false;
    /* A pen that goes over a line twice shows it, so paper gets clean lines in any case. */
    bool drawn = hides || options->unit == WF_UNIT_MM
                     ? draw_clean(context, options->hidden, scene, &cover, *lines, drawing)
                     : draw_plain(context, options, scene, *lines, &drawing->visible);
    wf_hi_z_free(context, &cover);
    return drawn;
}

bool wf_draw(wf_context *context, const wf_options *options, wf_wanted wanted, wf_scene *scene,
             wf_drawing *drawing) {
    *drawing = (wf_drawing){.width = scene->view->width, .height = scene->view->height};
    if (wanted.vertex_visibility &&
        !(drawing->vertex_visible = wf_occlude_vertices(context, scene)))
        return false;
    bool by_surface = options->lines == WF_LINES_ALL && options->hidden != WF_HIDDEN_SHOW &&
                      scene->surface && scene->surface->as_given && !scene->mesh->edges.count;
    wf_indices lines = {0};
    if ((wanted.edges || (wanted.paths && !by_surface)) &&
        !wf_select_edges(context, options, scene, &lines))
        return false;
    if (wanted.edges && !WF_APPEND(context, &drawing->edges, lines.items, lines.count))
        return false;
    if (wanted.paths && by_surface) {
        WF_LIST_FREE(context, &lines);
        if (!wf_select_edges_in_sight(context, scene, &lines))
            return false;
    }
    bool drawn = !wanted.paths || draw_paths(context, options, scene, &lines, drawing);
    WF_LIST_FREE(context, &lines);
    return drawn;
}

#include "core/draw/draw.h"

#include "core/draw/chain.h"
#include "core/draw/occlude.h"
#include "core/draw/overlap.h"
#include "core/draw/select.h"
#include "core/mesh/weld.h"

enum { SHORTEST_PATH = 5 }; /* in specks */

static bool whole_pieces(wf_context *context, wf_indices lines, wf_pieces *pieces) {
    if (!WF_RESERVE(context, pieces, lines.count / 2))
        return false;
    for (size_t i = 0; i < lines.count; i += 2)
        pieces->items[pieces->count++] =
            (wf_piece){{lines.items[i], lines.items[i + 1]}, {0, 1}, false};
    return true;
}

/* Lists the pieces' ends as indices into `points`, which gets each of them once, flat. */
static uint32_t *place_ends(wf_context *context, const wf_scene *scene, wf_pieces pieces,
                            wf_points *points) {
    uint32_t *ends = WF_NEW(context, uint32_t, 2 * pieces.count);
    uint32_t *placed = wf_allocate_filled(context, scene->points.count, sizeof *placed, 0xFF);
    if (wf_failed(context))
        return NULL;
    for (size_t i = 0; i < 2 * pieces.count; i++) {
        const wf_piece *piece = &pieces.items[i / 2];
        double place = i % 2 ? piece->span.to : piece->span.from;
        uint32_t own = piece->ends[i % 2], cut = WF_NONE;
        uint32_t *known = place == (double)(i % 2) ? &placed[own] : &cut;
        if (*known == WF_NONE) {
            const wf_vec3 *all = scene->points.items;
            wf_vec3 point =
                known == &cut ? wf_lerp(all[piece->ends[0]], all[piece->ends[1]], place) : all[own];
            *known = (uint32_t)points->count;
            if (!WF_PUSH(context, points, (wf_vec3){point.x, point.y, 0}))
                return NULL;
        }
        ends[i] = *known;
    }
    wf_free(context, placed);
    return ends;
}

/* Sorts the lines between the pieces' joined ends into visible and hidden. Joining can bring two
 * lines together, and they are then listed once. */
static bool list_lines(wf_context *context, wf_pieces pieces, wf_indices ends, size_t point_count,
                       wf_indices layers[2]) {
    uint32_t *ring = wf_link_sides(context, ends, WF_PAIRS, point_count);
    if (!ring)
        return false;
    for (uint32_t line = 0; line < pieces.count; line++) {
        const uint32_t *own = &ends.items[2 * (size_t)line];
        if (ring[line] < line || own[0] == own[1])
            continue;
        bool hidden = pieces.items[line].hidden;
        for (uint32_t twin = ring[line]; twin != line; twin = ring[twin])
            hidden &= pieces.items[twin].hidden;
        if (!WF_APPEND(context, &layers[hidden], own, 2))
            return false;
    }
    wf_free(context, ring);
    return true;
}

/* Ends join by where they are on the canvas: an outline often goes on along another edge. */
static bool chain_pieces(wf_context *context, const wf_scene *scene, wf_pieces pieces,
                         const wf_tolerances *tolerances, wf_drawing *drawing) {
    wf_points points = {0};
    wf_indices ends = {place_ends(context, scene, pieces, &points), 2 * pieces.count,
                       2 * pieces.count};
    size_t distinct;
    const uint32_t *map = ends.items ? wf_weld_near(context, points.items, points.count,
                                                    1.5 * tolerances->on_line, &distinct)
                                     : NULL;
    wf_indices lines[2] = {{0}};
    if (!map || !wf_renumber(context, &ends, map) ||
        !list_lines(context, pieces, ends, points.count, lines))
        return false;
    wf_paths *layers[] = {&drawing->visible, &drawing->hidden};
    for (size_t layer = 0; layer < WF_COUNT_OF(layers); layer++) {
        *layers[layer] = (wf_paths){.points = points.items, .point_count = points.count};
        if (!wf_chain_straight(context, lines[layer], layers[layer]))
            return false;
        wf_paths_simplify(layers[layer], tolerances->on_line, SHORTEST_PATH * tolerances->speck);
    }
    return true;
}

/* With every stretch of the canvas drawn once. */
static bool draw_clean(wf_context *context, wf_hidden hidden, const wf_scene *scene,
                       wf_indices lines, wf_drawing *drawing) {
    wf_tolerances tolerances = wf_tolerances_of(scene);
    wf_pieces pieces = {0};
    bool drawn = (hidden != WF_HIDDEN_SHOW && scene->surface
                      ? wf_occlude_lines(context, scene, lines, hidden == WF_HIDDEN_DASH, &pieces)
                      : whole_pieces(context, lines, &pieces)) &&
                 wf_remove_overlaps(context, scene->points.items, tolerances.on_line, &pieces) &&
                 chain_pieces(context, scene, pieces, &tolerances, drawing);
    WF_LIST_FREE(context, &pieces);
    return drawn;
}

static bool draw_paths(wf_context *context, const wf_options *options, wf_scene *scene,
                       wf_indices lines, wf_drawing *drawing) {
    if (!wf_scene_clip_lines(context, scene, &lines))
        return false;
    /* A pen that goes over a line twice shows it, so paper gets clean lines in any case. */
    if (options->hidden != WF_HIDDEN_SHOW || options->unit == WF_UNIT_MM)
        return draw_clean(context, options->hidden, scene, lines, drawing);
    drawing->visible =
        (wf_paths){.points = scene->points.items, .point_count = scene->points.count};
    if (options->lines != WF_LINES_FEATURE)
        return wf_chain_quickly(context, lines, &drawing->visible);
    if (!wf_chain_straight(context, lines, &drawing->visible))
        return false;
    wf_paths_simplify(&drawing->visible, wf_tolerances_of(scene).on_line, 0);
    return true;
}

bool wf_draw(wf_context *context, const wf_options *options, wf_wanted wanted, wf_scene *scene,
             wf_drawing *drawing) {
    *drawing = (wf_drawing){.width = scene->view->width, .height = scene->view->height};
    if (wanted.vertex_visibility &&
        !(drawing->vertex_visible = wf_occlude_vertices(context, scene)))
        return false;
    if (!wanted.paths && !wanted.edges)
        return true;
    wf_indices lines = {0};
    size_t edge_indices = 0;
    bool drawn =
        wf_select_lines(context, options, scene, &lines, &edge_indices) &&
        (!wanted.edges || WF_APPEND(context, &drawing->edges, lines.items, edge_indices)) &&
        (!wanted.paths || draw_paths(context, options, scene, lines, drawing));
    WF_LIST_FREE(context, &lines);
    return drawn;
}

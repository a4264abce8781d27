#include "core/regions/regions.h"

#include "core/hide/pick.h"
#include "core/paths/tidy.h"
#include "core/regions/loops.h"
#include "core/regions/stretches.h"

/* In the distance at which lines coincide: how far from a line its rays are cast. Joining and
 * straightening may have moved the line by nearly this much. */
static constexpr double HAIR = 6.0;

static bool add_canvas_border(wf_context *context, const wf_view *view, wf_paths *paths) {
    return wf_move_to(context, paths, 0, 0) && wf_line_to(context, paths, view->width, 0) &&
           wf_line_to(context, paths, view->width, view->height) &&
           wf_line_to(context, paths, 0, view->height) && wf_line_to(context, paths, 0, 0);
}

static bool find_stretches(wf_context *context, const wf_scene *scene, wf_pieces pieces,
                           wf_paths *stretches) {
    wf_tidiness wish = {.tolerances = wf_tolerances_of(scene)};
    wf_soup soup = {.points = scene->points};
    wf_layers layers = {};
    if (!WF_APPEND(context, &soup.pieces, pieces.items, pieces.count) ||
        !wf_tidy(context, &soup, &(wf_lines){}, &wish, &layers))
        return false;
    WF_LIST_FREE(context, &soup.pieces);
    wf_paths paths = layers.count ? layers.items[0].paths : (wf_paths){};
    /* A line that goes behind another may end a speck short of it. */
    double reach = 2 * wish.tolerances.speck + HAIR * wish.tolerances.on_line;
    bool cut = (!scene->leaves_canvas || add_canvas_border(context, scene->view, &paths)) &&
               wf_cut_into_stretches(context, &paths, reach, stretches);
    wf_paths_free(context, &paths);
    return cut;
}

typedef WF_LIST(wf_vec2) samples;

/* To the left and the right of the stretch's longest segment. Off its very middle, where a
 * symmetrical model is apt to have a corner. */
static bool add_samples(wf_context *context, const wf_paths *stretches, size_t first, size_t end,
                        double hair, samples *all) {
    wf_vec3 place = wf_path_point(stretches, first), heading = {0, 0, 0};
    double longest = 0;
    for (size_t step = first + 1; step < end; step++) {
        wf_vec3 from = wf_path_point(stretches, step - 1), to = wf_path_point(stretches, step);
        double length = wf_flat_distance(from, to);
        if (length > longest) {
            longest = length;
            place = wf_lerp(from, to, 0.4814);
            heading = wf_scale(wf_sub(to, from), hair / length);
        }
    }
    return WF_PUSH(context, all, (wf_vec2){place.x + heading.y, place.y - heading.x}) &&
           WF_PUSH(context, all, (wf_vec2){place.x - heading.y, place.y + heading.x});
}

/* For each stretch, the region on its left and that on its right, or WF_NONE. */
static uint32_t *find_sides(wf_context *context, const wf_scene *scene, const wf_paths *stretches,
                            double hair, const wf_region_plan *plan) {
    samples all = {};
    for (size_t first = 0, end; first < stretches->steps.count; first = end)
        if (!add_samples(context, stretches, first, end = wf_path_end(stretches, first), hair,
                         &all))
            return nullptr;
    uint32_t *sides = WF_NEW(context, uint32_t, all.count);
    if (!sides || !wf_pick_triangles(context, scene, all.items, all.count,
                                     plan->of_face ? WF_PICK_NEAREST : WF_PICK_ANY, sides))
        return nullptr;
    for (size_t i = 0; i < all.count; i++) {
        if (!wf_on_canvas(scene->view, (wf_vec3){all.items[i].x, all.items[i].y, 0}))
            sides[i] = WF_NONE;
        if (sides[i] != WF_NONE)
            sides[i] = plan->of_face ? plan->of_face[scene->surface->face_of[sides[i]]] : 0;
    }
    WF_LIST_FREE(context, &all);
    return sides;
}

static bool copy_stretch(wf_context *context, const wf_paths *stretches, size_t first, size_t end,
                         bool backwards, wf_paths *border) {
    for (size_t i = 0; i < end - first; i++) {
        wf_vec3 point = wf_path_point(stretches, backwards ? end - 1 - i : first + i);
        if (!(i ? wf_line_to : wf_move_to)(context, border, point.x, point.y))
            return false;
    }
    return true;
}

static bool deal_stretches(wf_context *context, const wf_paths *stretches, const uint32_t *sides,
                           wf_regions *regions) {
    for (size_t first = 0, end; first < stretches->steps.count; first = end, sides += 2) {
        end = wf_path_end(stretches, first);
        for (size_t i = 0; i < 2 && sides[0] != sides[1]; i++)
            if (sides[i] != WF_NONE &&
                !copy_stretch(context, stretches, first, end, i, &regions->items[sides[i]].loops))
                return false;
    }
    return true;
}

bool wf_trace_regions(wf_context *context, const wf_scene *scene, wf_pieces pieces,
                      wf_region_plan *plan) {
    double on_line = wf_tolerances_of(scene).on_line, hair = HAIR * on_line;
    wf_paths stretches = {};
    if (!find_stretches(context, scene, pieces, &stretches))
        return false;
    const uint32_t *sides = find_sides(context, scene, &stretches, hair, plan);
    if (!sides || !deal_stretches(context, &stretches, sides, &plan->regions))
        return false;
    wf_free(context, sides);
    wf_paths_free(context, &stretches);
    size_t kept = 0;
    for (size_t i = 0; i < plan->regions.count; i++) {
        wf_region region = plan->regions.items[i];
        if (region.loops.steps.count > 0 && !wf_close_loops(context, hair, &region.loops))
            return false;
        wf_paths_simplify(&region.loops, on_line, 0);
        plan->regions.items[kept] = region;
        kept += region.loops.steps.count > 0;
    }
    plan->regions.count = kept;
    return true;
}

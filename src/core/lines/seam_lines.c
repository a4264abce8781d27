#include "core/lines/seam_lines.h"

#include "core/lines/select.h"
#include "core/surface/seams.h"
#include "core/surface/weld.h"

static bool is_drawn_as_edge(const wf_scene *scene, double crease, const wf_seam *seam) {
    return (seam->along[0] != WF_NONE && wf_is_feature_edge(scene, crease, seam->along[0])) ||
           (seam->along[1] != WF_NONE && wf_is_feature_edge(scene, crease, seam->along[1]));
}

/* A loaded model has all its seams. The same ones are left out of it, so that it draws alike. */
static bool list_seam_ends(wf_context *context, const wf_scene *scene, double crease,
                           const bool *skipped, wf_points *ends) {
    wf_seams own = {0};
    const wf_seams *seams = scene->surface->has_all_seams ? &scene->surface->seams : &own;
    if (seams == &own && !wf_find_seams(context, scene->surface, skipped, &own))
        return false;
    for (size_t i = 0; i < seams->count; i++) {
        const wf_seam *seam = &seams->items[i];
        if ((skipped && (skipped[seam->triangles[0]] || skipped[seam->triangles[1]])) ||
            is_drawn_as_edge(scene, crease, seam))
            continue;
        if (!WF_APPEND(context, ends, seam->ends, 2))
            return false;
    }
    WF_LIST_FREE(context, &own);
    return true;
}

/* Seams that meet get the same end point, so that they chain. */
bool wf_add_seam_lines(wf_context *context, const wf_options *options, wf_scene *scene,
                       wf_indices *lines) {
    const bool *skipped = options->hidden == WF_HIDDEN_REMOVE ? scene->covered : NULL;
    wf_points points = {0};
    if (!list_seam_ends(context, scene, options->crease, skipped, &points))
        return false;
    size_t ends = points.count, distinct;
    if (ends == 0)
        return true;
    uint32_t *map = wf_weld_near(context, points.items, ends, scene->surface->tolerance, &distinct);
    if (!map || !WF_RESERVE(context, lines, ends))
        return false;
    wf_weld_compact(context, &points, map);
    for (size_t i = 0; i < ends; i += 2) {
        lines->items[lines->count] = (uint32_t)scene->points.count + map[i];
        lines->items[lines->count + 1] = (uint32_t)scene->points.count + map[i + 1];
        lines->count += map[i] != map[i + 1] ? 2 : 0;
    }
    wf_free(context, map);
    return wf_scene_add_seam_points(context, scene, points);
}

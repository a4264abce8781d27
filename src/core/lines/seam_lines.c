#include "core/lines/seam_lines.h"

#include "core/surface/weld.h"

static bool is_drawn_as_edge(const wf_edge_rule *rule, const wf_seam *seam) {
    return (seam->along[0] != WF_NONE && wf_is_feature_edge(rule, seam->along[0])) ||
           (seam->along[1] != WF_NONE && wf_is_feature_edge(rule, seam->along[1]));
}

/* Lists two ends and a tag for each seam. */
static bool list_seams(wf_context *context, const wf_edge_rule *rule, wf_seams seams,
                       wf_points *ends, wf_indices *tags) {
    if (!WF_RESERVE(context, ends, 2 * seams.count) || !WF_RESERVE(context, tags, seams.count))
        return false;
    for (size_t i = 0; i < seams.count; i++) {
        const wf_seam *seam = &seams.items[i];
        if (is_drawn_as_edge(rule, seam))
            continue;
        if (!WF_APPEND(context, ends, seam->ends, 2) ||
            !WF_PUSH(context, tags,
                     wf_tag_for(WF_LINE_EDGE, wf_part_to_tag(rule, seam->triangles[0]))))
            return false;
    }
    return true;
}

/* Seams that meet get the same end point, so that they chain. */
bool wf_add_seam_lines(wf_context *context, const wf_edge_rule *rule, wf_seams seams,
                       wf_scene *scene, wf_lines *lines) {
    wf_points points = {};
    wf_indices tags = {};
    if (!list_seams(context, rule, seams, &points, &tags))
        return false;
    if (tags.count == 0)
        return true;
    size_t distinct;
    uint32_t *map =
        wf_weld_near(context, points.items, points.count, scene->surface->tolerance, &distinct);
    if (!map || !WF_RESERVE(context, &lines->ends, points.count))
        return false;
    wf_weld_compact(context, &points, map);
    uint32_t first = (uint32_t)scene->points.count;
    for (size_t i = 0; i < tags.count; i++) {
        uint32_t from = map[2 * i], to = map[2 * i + 1];
        if (from != to && !wf_add_line(context, lines, first + from, first + to, tags.items[i]))
            return false;
    }
    wf_free(context, map);
    bool added = wf_scene_add_points(context, scene, points);
    WF_LIST_FREE(context, &tags);
    WF_LIST_FREE(context, &points);
    return added;
}

#include "core/lines/select.h"

static bool tags_parts(const wf_edge_rule *rule) {
    return rule->parts && rule->scene->mesh->parts.list.count > 1;
}

static bool add_listed(wf_context *context, const wf_edge_rule *rule, wf_lines *lines) {
    const wf_mesh *mesh = rule->scene->mesh;
    if (!WF_APPEND(context, &lines->ends, mesh->edges.items, mesh->edges.count))
        return false;
    for (uint32_t edge = 0; tags_parts(rule) && edge < mesh->edges.count / 2; edge++)
        if (!WF_PUSH(context, &lines->tags,
                     wf_tag_for(WF_LINE_EDGE, wf_run_of_edge(&mesh->parts, edge)->part)))
            return false;
    return true;
}

static bool add_polygon_sides(wf_context *context, const wf_edge_rule *rule, wf_lines *lines) {
    const wf_mesh *mesh = rule->scene->mesh;
    const uint32_t *corners = mesh->corners.items;
    if (!WF_RESERVE(context, &lines->ends, 2 * mesh->corners.count))
        return false;
    for (uint32_t face = 0; face < wf_mesh_face_count(mesh); face++) {
        size_t first = wf_mesh_face_start(mesh, face), end = wf_mesh_face_start(mesh, face + 1);
        uint32_t part = tags_parts(rule) ? wf_run_of_face(&mesh->parts, face)->part : 0;
        for (size_t i = first; i < end; i++)
            if (!wf_add_line(context, lines, corners[i], corners[i + 1 < end ? i + 1 : first],
                             wf_tag_for(WF_LINE_EDGE, part)))
                return false;
    }
    return true;
}

/* Keeps each of the first `count` lines once, and drops the rest. A line is an outline if any of
 * its twins is. */
static bool keep_distinct(wf_context *context, wf_lines all, size_t count, size_t vertex_count,
                          wf_lines *lines) {
    const uint32_t *ends = all.ends.items;
    const uint32_t *twins = wf_link_half_edges(context, all.ends, WF_PAIRS, vertex_count);
    if (!twins)
        return false;
    for (uint32_t line = 0; line < count; line++) {
        uint32_t from = ends[2 * (size_t)line], to = ends[2 * (size_t)line + 1];
        if (twins[line] < line || from == to)
            continue;
        wf_tag tag = wf_line_tag(&all, line);
        for (uint32_t twin = twins[line]; twin != line; twin = twins[twin])
            if (wf_tag_kind(wf_line_tag(&all, twin)) == WF_LINE_OUTLINE)
                tag = wf_tag_for(WF_LINE_OUTLINE, wf_tag_part(tag));
        if (!wf_add_line(context, lines, from, to, tag))
            return false;
    }
    wf_free(context, twins);
    return true;
}

static bool select_mixed(wf_context *context, wf_line_choice choice, const wf_edge_rule *rule,
                         wf_lines *lines) {
    const wf_scene *scene = rule->scene;
    size_t vertex_count = scene->mesh->vertices.count;
    bool features = wf_draws_features(choice, scene);
    wf_lines all = {};
    if (!add_listed(context, rule, &all) || (features && !wf_add_features(context, rule, &all)) ||
        (!features && choice != WF_LINES_LISTED && !add_polygon_sides(context, rule, &all)))
        return false;
    size_t chosen = wf_line_count(&all);
    /* These only tell which of the chosen lines are outlines. */
    if (!features && rule->outlines && scene->surface &&
        !wf_add_features(context, &(wf_edge_rule){scene, WF_PI, .outlines = true}, &all))
        return false;
    bool selected = all.tags.count == 0 && chosen == wf_line_count(&all)
                        ? wf_unique_edges(context, all.ends, WF_PAIRS, vertex_count, &lines->ends)
                        : keep_distinct(context, all, chosen, vertex_count, lines);
    wf_lines_free(context, &all);
    return selected;
}

bool wf_select_edges(wf_context *context, wf_line_choice choice, const wf_edge_rule *rule,
                     wf_lines *lines) {
    const wf_mesh *mesh = rule->scene->mesh;
    bool untagged = !rule->outlines && !tags_parts(rule);
    if (choice == WF_LINES_OUTLINE)
        return !rule->scene->surface || wf_select_contours(context, rule->scene, &lines->ends);
    if (wf_draws_features(choice, rule->scene) && !mesh->edges.count)
        return wf_add_features(context, rule, lines);
    if (untagged && choice == WF_LINES_LISTED && mesh->source == WF_SOURCE_SHAPE)
        return add_listed(context, rule, lines); /* a shape lists each edge once */
    if (untagged && choice == WF_LINES_ALL && !mesh->edges.count && !mesh->face_ends.count)
        return wf_unique_edges(context, mesh->corners, WF_TRIANGLES, mesh->vertices.count,
                               &lines->ends);
    return select_mixed(context, choice, rule, lines);
}

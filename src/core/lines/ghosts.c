#include "core/lines/ghosts.h"

#include "core/lines/features.h"
#include "core/surface/build.h"

bool wf_add_ghost_lines(wf_context *context, const wf_mesh *ghosts, const wf_view *view,
                        double crease, wf_overlay *overlay) {
    wf_surface surface;
    wf_scene scene;
    wf_lines lines = {};
    uint32_t first = (uint32_t)overlay->points.count;
    if (!wf_surface_build(context, ghosts, &surface) ||
        !wf_scene_project(context, view, ghosts, &surface, &scene) ||
        !wf_add_features(context, &(wf_edge_rule){&scene, .crease = crease}, &lines) ||
        !WF_APPEND(context, &overlay->points, ghosts->vertices.items, ghosts->vertices.count))
        return false;
    for (size_t i = 0; i < lines.ends.count; i += 2)
        if (!wf_add_line(context, &overlay->lines, first + lines.ends.items[i],
                         first + lines.ends.items[i + 1], wf_tag_for(WF_LINE_HIDDEN, 0)))
            return false;
    wf_lines_free(context, &lines);
    return true;
}

/* The borders of a section's caps, as one view shows them. */
#include "core/arrange/section.h"

static wf_vec3 toward_eye(const wf_view *view, wf_vec3 point) {
    wf_vec3 eye = wf_add(view->camera.target, wf_scale(view->toward, view->camera.rho));
    return view->camera.orthographic ? view->toward : wf_unit(wf_sub(eye, point));
}

bool wf_section_faces_eye(const wf_section *section, const wf_view *view) {
    if (!section->lines.count)
        return false;
    wf_vec3 sight = toward_eye(view, section->lines.items[0].from);
    return section->plane.side * wf_coordinate(sight, section->plane.axis) > WF_LEAST_ROUNDING;
}

bool wf_add_section_lines(wf_context *context, const wf_section *section, const wf_view *view,
                          wf_line_kind edge, wf_line_kind contour, wf_overlay *overlay) {
    bool caps_show = wf_section_faces_eye(section, view);
    for (size_t i = 0; i < section->lines.count; i++) {
        const wf_section_line *line = &section->lines.items[i];
        wf_vec3 wall = {line->wall.x, line->wall.y, line->wall.z};
        bool wall_shows = wf_dot(wall, toward_eye(view, line->from)) > WF_LEAST_ROUNDING;
        int capped = (line->left != WF_NONE) + (line->right != WF_NONE);
        bool is_contour = capped == 0 || (capped == 1 && !(wall_shows && caps_show));
        if (!wf_overlay_add(context, overlay, line->from, line->to,
                            wf_tag_for(is_contour ? contour : edge, line->part)))
            return false;
    }
    return true;
}

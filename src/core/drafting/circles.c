/* The circles of a view: the rims of faces of revolution whose axes point at the eye. */
#include "core/drafting/drafting.h"
#include "core/drafting/rounds.h"

#include <stdlib.h>

static int by_place(const void *left, const void *right) {
    const wf_circle *a = left, *b = right;
    int order = wf_order(a->center.x, b->center.x);
    order = order ? order : wf_order(a->center.y, b->center.y);
    return order ? order : wf_order(a->radius, b->radius);
}

static double radius_at(const wf_primitive *face, wf_vec3 point) {
    return wf_length(wf_reject(wf_sub(point, face->origin), face->axis));
}

/* The radius of the circle that an edge of the face is a chord of, or 0. */
static double rim_radius(const wf_model *model, const wf_primitive *face, uint32_t edge) {
    const wf_surface *surface = &model->surface;
    const uint32_t *primitive_of = model->faces.primitive_of;
    if (face->geometry == WF_CYLINDER)
        return face->radius;
    uint32_t twin = surface->radial[edge];
    if (twin != edge && primitive_of[twin / 3] == primitive_of[edge / 3])
        return 0;
    double start = radius_at(face, wf_surface_corner(surface, edge));
    double end = radius_at(face, wf_surface_corner(surface, wf_next_half_edge(edge)));
    return fabs(start - end) <= 2 * surface->precision.rounding ? start : 0;
}

/* Each face remembers two radii, so that a rim is added once and not for each of its edges. */
static bool is_new(wf_vec2 *known, double radius, double tolerance) {
    if (radius <= 0 || fabs(radius - known->x) <= tolerance || fabs(radius - known->y) <= tolerance)
        return false;
    *known = (wf_vec2){radius, known->x};
    return true;
}

static void drop_repeats(wf_sheet *sheet, size_t first) {
    wf_circle *circles = sheet->circles.items;
    size_t kept = first + 1;
    qsort(circles + first, sheet->circles.count - first, sizeof *circles, by_place);
    for (size_t i = kept; i < sheet->circles.count; i++)
        if (by_place(&circles[i], &circles[kept - 1]))
            circles[kept++] = circles[i];
    sheet->circles.count = kept;
}

bool wf_add_circles(wf_context *context, wf_model *model, const wf_view *view, wf_vec2 origin,
                    wf_sheet *sheet) {
    if (!view->camera.orthographic || !model->mesh.corners.count)
        return true;
    if (!wf_need_faces(context, model))
        return false;
    const wf_faces *faces = &model->faces;
    wf_vec2 *known = WF_NEW_ZEROED(context, wf_vec2, faces->primitives.count);
    size_t first = sheet->circles.count;
    for (uint32_t edge = 0; known && faces->primitive_of && edge < model->surface.corners.count;
         edge++) {
        uint32_t index = faces->primitive_of[edge / 3];
        const wf_primitive *face = index == WF_NONE ? NULL : &faces->primitives.items[index];
        if (!face || !wf_is_revolved(face->geometry) || !wf_are_parallel(face->axis, view->toward))
            continue;
        double radius = rim_radius(model, face, edge);
        if (!is_new(&known[index], radius, 2 * model->surface.precision.rounding))
            continue;
        wf_vec3 corner = wf_surface_corner(&model->surface, edge);
        wf_vec3 centre = wf_sub(corner, wf_reject(wf_sub(corner, face->origin), face->axis));
        centre = wf_view_to_canvas(view, wf_view_to_eye(view, centre));
        wf_circle circle = {{origin.x + centre.x, origin.y + centre.y},
                            radius * view->camera.d / view->camera.rho};
        if (!WF_PUSH(context, &sheet->circles, circle) || !wf_poll(context, 1))
            return false;
    }
    if (sheet->circles.count > first)
        drop_repeats(sheet, first);
    return known != NULL;
}

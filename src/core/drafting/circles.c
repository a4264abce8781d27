/* The circles of a view: the rims of faces of revolution whose axes point at the eye. */
#include "core/drafting/drafting.h"
#include "core/drafting/rounds.h"

/* The circle that one edge is a chord of, in the mesh's units. */
typedef struct {
    double radius, chord;
} rim;

/* The radius is 0 if the edge is no chord of a rim. Seen end-on, all of a cylinder's edges are. */
static rim rim_of(const wf_model *model, const wf_primitive *face, uint32_t edge) {
    const wf_surface *surface = &model->surface;
    const uint32_t *primitive_of = model->faces.primitive_of;
    uint32_t twin = surface->radial[edge];
    wf_vec3 start = wf_reject(wf_sub(wf_surface_corner(surface, edge), face->origin), face->axis);
    wf_vec3 chord = wf_reject(wf_surface_vector(surface, edge), face->axis);
    if (face->geometry == WF_CYLINDER)
        return (rim){face->radius, wf_length(chord)};
    double radius = wf_length(start);
    bool level = fabs(wf_length(wf_add(start, chord)) - radius) <= 2 * surface->precision.rounding;
    bool border = twin == edge || primitive_of[twin / 3] != primitive_of[edge / 3];
    bool equator = face->geometry == WF_TORUS &&
                   fabs(fabs(radius - face->radius) - face->tube) <= surface->precision.hairline;
    return (rim){level && (border || equator) ? radius : 0, wf_length(chord)};
}

typedef struct {
    const wf_model *model;
    const wf_view *view;
    wf_vec2 origin;
    wf_sheet *sheet;
    uint32_t *latest; /* for each primitive, its last two circles, which most edges belong to */
} job;

static bool add_edge(wf_context *context, const job *work, uint32_t index, uint32_t edge) {
    const wf_surface *surface = &work->model->surface;
    const wf_primitive *face = &work->model->faces.primitives.items[index];
    rim found = rim_of(work->model, face, edge);
    if (found.radius <= 0)
        return true;
    double zoom = work->view->camera.d / work->view->camera.rho;
    double radius = found.radius * zoom, half = found.chord * zoom / 2;
    double sag = radius - sqrt(wf_max(0, radius * radius - half * half));
    uint32_t *latest = &work->latest[2 * (size_t)index];
    for (int i = 0; i < 2 && latest[i] != WF_NONE; i++) {
        wf_circle *known = &work->sheet->circles.items[latest[i]];
        if (fabs(known->radius - radius) <= 2 * surface->precision.rounding * zoom) {
            known->sag = wf_max(known->sag, sag);
            return true;
        }
    }
    wf_vec3 corner = wf_surface_corner(surface, edge);
    wf_vec3 centre = wf_sub(corner, wf_reject(wf_sub(corner, face->origin), face->axis));
    centre = wf_view_to_canvas(work->view, wf_view_to_eye(work->view, centre));
    latest[1] = latest[0];
    latest[0] = (uint32_t)work->sheet->circles.count;
    wf_circle circle = {{work->origin.x + centre.x, work->origin.y + centre.y}, radius, sag};
    return WF_PUSH(context, &work->sheet->circles, circle);
}

bool wf_add_circles(wf_context *context, wf_model *model, const wf_view *view, wf_vec2 origin,
                    wf_sheet *sheet) {
    if (!view->camera.orthographic || !model->mesh.corners.count)
        return true;
    if (!wf_need_faces(context, model))
        return false;
    const wf_faces *faces = &model->faces;
    job work = {model, view, origin, sheet,
                wf_allocate_filled(context, 2 * faces->primitives.count, sizeof(uint32_t), 0xFF)};
    if (!work.latest)
        return false;
    for (uint32_t edge = 0; faces->primitive_of && edge < model->surface.corners.count; edge++) {
        uint32_t index = faces->primitive_of[edge / 3];
        const wf_primitive *face = index == WF_NONE ? nullptr : &faces->primitives.items[index];
        if (face && wf_is_revolved(face->geometry) && wf_are_parallel(face->axis, view->toward) &&
            !(add_edge(context, &work, index, edge) && wf_poll(context, 1)))
            return false;
    }
    wf_free(context, work.latest);
    return true;
}

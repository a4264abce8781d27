#include "core/arrange/solids.h"

#include "core/arrange/cavities.h"
#include "core/arrange/separate.h"
#include "core/surface/outward.h"

static uint32_t root_of(uint32_t *labels, uint32_t triangle) {
    while (labels[triangle] != triangle)
        triangle = labels[triangle] = labels[labels[triangle]];
    return triangle;
}

/* Faces that were meshed apart have cracks between them, but their borders share corners. */
static bool join_at_borders(wf_context *context, const wf_surface *surface, uint32_t *labels) {
    uint32_t *first_at = nullptr; /* for each vertex, a triangle that has a border there */
    for (uint32_t half_edge = 0; half_edge < surface->corners.count; half_edge++) {
        if (surface->radial[half_edge] != half_edge)
            continue;
        if (!first_at && !(first_at = wf_allocate_filled(context, surface->vertex_count,
                                                         sizeof *first_at, 0xFF)))
            return false;
        uint32_t *first = &first_at[surface->corners.items[half_edge]];
        *first = *first == WF_NONE ? half_edge / 3 : *first;
        uint32_t a = root_of(labels, *first), b = root_of(labels, half_edge / 3);
        labels[a < b ? b : a] = a < b ? a : b;
    }
    wf_free(context, first_at);
    return true;
}

/* `shell_of` comes with an earlier triangle of each one's shell, or the triangle itself, and is
 * left with the shells' numbers. */
static bool measure_shells(wf_context *context, const wf_surface *surface, wf_solids *solids) {
    size_t count = 0;
    for (uint32_t triangle = 0; triangle < wf_surface_triangle_count(surface); triangle++)
        count += solids->shell_of[triangle] == triangle;
    long *votes = WF_NEW_ZEROED(context, long, count);
    wf_vec3 *origins = WF_NEW(context, wf_vec3, count);
    if (!votes || !origins || !WF_RESERVE(context, &solids->shells, count))
        return false;
    const uint32_t *radial = surface->radial;
    for (uint32_t triangle = 0; triangle < wf_surface_triangle_count(surface); triangle++) {
        uint32_t first = solids->shell_of[triangle], edge = 3 * triangle;
        uint32_t index =
            first == triangle ? (uint32_t)solids->shells.count++ : solids->shell_of[first];
        wf_shell *shell = &solids->shells.items[index];
        wf_vec3 a = wf_surface_corner(surface, edge), b = wf_surface_corner(surface, edge + 1),
                c = wf_surface_corner(surface, edge + 2);
        if (first == triangle) {
            *shell = (wf_shell){index, WF_NONE, .bounds = {a, a}};
            origins[index] = a;
        }
        solids->shell_of[triangle] = index;
        shell->face = (uint32_t)wf_min_size(shell->face, surface->face_of[triangle]);
        shell->bounds = wf_box_join(shell->bounds, wf_box_around(a, b, c));
        shell->volume += solids->turns[triangle] *
                         wf_dot(wf_sub(a, origins[index]), wf_cross(wf_sub(b, a), wf_sub(c, a)));
        shell->open |= (radial[edge] == edge) | (radial[edge + 1] == edge + 1) |
                       (radial[edge + 2] == edge + 2);
        votes[index] += solids->turns[triangle];
    }
    for (size_t i = 0; i < solids->shells.count; i++) {
        wf_shell *shell = &solids->shells.items[i];
        shell->sign = shell->volume < 0 ? -1 : 1;
        shell->volume /= votes[i] < 0 ? -6 : 6;
    }
    wf_free(context, votes);
    wf_free(context, origins);
    return wf_poll(context, wf_surface_triangle_count(surface));
}

bool wf_find_solids(wf_context *context, wf_model *model) {
    if (model->solids || !model->mesh.corners.count || !model->mesh.parts.runs.count)
        return true;
    wf_solids *solids = WF_NEW_ZEROED(context, wf_solids, 1);
    if (!solids || !wf_need_surface(context, model))
        return false;
    wf_model apart = *model;
    const wf_surface *surface = &apart.surface;
    if (!wf_separate_solids(context, &apart) ||
        !(solids->shell_of = WF_NEW(context, uint32_t, wf_surface_triangle_count(surface))) ||
        !(solids->turns = wf_find_outward(context, surface, solids->shell_of)) ||
        !join_at_borders(context, surface, solids->shell_of) ||
        !measure_shells(context, surface, solids) || !wf_find_cavities(context, &apart, solids))
        return false;
    solids->surface = apart.surface;
    solids->faces = apart.faces;
    model->solids = solids;
    return true;
}

static bool find_solids_of(wf_context *context, void *model) {
    return wf_find_solids(context, model);
}

/* Only separating solids needs the faces. Otherwise they are found while the faces grow. */
bool wf_find_faces_and_solids(wf_context *context, wf_model *model) {
    if (!wf_need_surface(context, model))
        return false;
    if (model->recovered || wf_is_entangled(&model->surface))
        return wf_need_faces(context, model) && wf_find_solids(context, model);
    wf_model bare = *model;
    if (!wf_need_faces_while(context, model, (wf_errand){find_solids_of, &bare}))
        return false;
    model->solids = bare.solids;
    return true;
}

bool wf_need_solids(wf_context *context, wf_model *model) {
    if (!wf_find_solids(context, model))
        return false;
    if (model->solids && model->solids->surface.radial != model->surface.radial) {
        model->surface = model->solids->surface;
        model->faces = model->solids->faces;
    }
    return true;
}

#include "core/shade/profile.h"

bool wf_light_surface(wf_context *context, const wf_scene *scene, double crease, wf_vec3 light,
                      wf_lit_surface *lit) {
    const wf_surface *surface = scene->surface;
    const wf_camera *camera = &scene->view->camera;
    *lit = (wf_lit_surface){scene, .light = light,
                            .places = WF_NEW(context, wf_vec3, surface->vertex_count)};
    for (size_t i = 0; lit->places && i < surface->vertex_count; i++) {
        wf_vec3 eye = wf_view_to_eye(scene->view, surface->vertices[i]);
        double w = camera->orthographic ? camera->rho : camera->rho - eye.z;
        lit->places[i] = (wf_vec3){camera->center.x * w + camera->d * eye.x,
                                   camera->center.y * w - camera->d * eye.y, w};
    }
    return lit->places && wf_smoother_prepare(context, scene, crease, &lit->smoother);
}

typedef struct {
    const wf_lit_surface *lit;
    const wf_surface *surface;
    wf_vec3 plane; /* through the eye and the line */
    wf_vec2 along;
} walker;

static inline wf_vec3 place_of(const walker *walk, uint32_t corner) {
    return walk->lit->places[walk->surface->corners.items[corner]];
}

static inline bool is_above(const walker *walk, uint32_t corner) {
    return wf_dot(walk->plane, place_of(walk, corner)) > 0;
}

static inline bool crosses(const walker *walk, uint32_t half_edge) {
    return is_above(walk, half_edge) != is_above(walk, wf_next_half_edge(half_edge));
}

static inline double light_at(const wf_lit_surface *lit, uint32_t corner) {
    const double length = 511;
    wf_floats normal = wf_unpack_normal(wf_corner_normal(&lit->smoother, corner));
    double cosine = wf_dot((wf_vec3){normal[0], normal[1], normal[2]}, lit->light) / length;
    return lit->scene->facing[corner / 3] == WF_FACING_EYE ? cosine : -cosine;
}

/* A crossing behind the eye is as far off as can be. */
static inline wf_light_sample sample_at(const walker *walk, uint32_t half_edge) {
    uint32_t next = wf_next_half_edge(half_edge);
    wf_vec3 from = place_of(walk, half_edge), to = place_of(walk, next);
    double above = wf_dot(walk->plane, from), share = above / (above - wf_dot(walk->plane, to));
    wf_vec3 at = wf_lerp(from, to, share);
    double light = light_at(walk->lit, half_edge);
    return (wf_light_sample){(at.x * walk->along.x + at.y * walk->along.y) /
                                 wf_max(at.z, 1 / WF_ENDLESS),
                             light + share * (light_at(walk->lit, next) - light)};
}

/* Leaves by `exit`, and adds samples until it is past `end`. `sign` is the way that it goes. */
static bool walk_on(wf_context *context, const walker *walk, uint32_t exit, double sign, double end,
                    wf_profile *profile) {
    const wf_surface *surface = walk->surface;
    const int8_t *facing = walk->lit->scene->facing;
    for (size_t left = wf_surface_triangle_count(surface); left > 0; left--) {
        wf_light_sample sample = sample_at(walk, exit);
        if (!WF_PUSH(context, profile, sample))
            return false;
        uint32_t entry = surface->radial[exit];
        int unfolded = wf_wound_alike(surface, exit, entry) ? facing[exit / 3] : -facing[exit / 3];
        if (sign * sample.place >= sign * end || entry == exit || surface->radial[entry] != exit ||
            facing[entry / 3] != unfolded)
            break;
        exit = crosses(walk, wf_next_half_edge(entry)) ? wf_next_half_edge(entry)
                                                       : wf_opposite_corner(entry);
    }
    return true;
}

/* Pulls an end of the profile back to `limit`, if it is past it. */
static void trim(wf_light_sample *end, wf_light_sample inner, double limit) {
    double share = (limit - inner.place) / (end->place - inner.place);
    if (share < 1)
        *end =
            (wf_light_sample){limit, inner.light + wf_max(share, 0) * (end->light - inner.light)};
}

bool wf_trace_profile(wf_context *context, const wf_lit_surface *lit, wf_canvas_line line,
                      wf_span span, uint32_t triangle, wf_profile *profile) {
    walker walk = {
        lit, lit->scene->surface, {line.across.x, line.across.y, -line.offset}, line.along};
    uint32_t exits[3], count = 0;
    for (uint32_t half_edge = 3 * triangle; half_edge < 3 * triangle + 3; half_edge++)
        if (crosses(&walk, half_edge))
            exits[count++] = half_edge;
    profile->count = 0;
    if (count != 2)
        return true;
    bool swapped = sample_at(&walk, exits[0]).place > sample_at(&walk, exits[1]).place;
    if (!walk_on(context, &walk, exits[swapped], -1, span.from, profile))
        return false;
    for (size_t i = 0, j = profile->count - 1; i < j; i++, j--) {
        wf_light_sample first = profile->items[i];
        profile->items[i] = profile->items[j];
        profile->items[j] = first;
    }
    if (!walk_on(context, &walk, exits[!swapped], 1, span.to, profile))
        return false;
    wf_light_sample *first = profile->items, *last = first + profile->count - 1;
    if (first->place < span.from)
        trim(first, first[1], span.from);
    if (last->place > span.to)
        trim(last, last[-1], span.to);
    return wf_poll(context, profile->count);
}

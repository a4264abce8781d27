/* The corners round a vertex that smooth edges join make a fan, and share one normal. Faces count
 * by area times angle: by area, so that a large flat face stays flat beside a fillet, and by
 * angle, so that it does not matter how a face was cut into triangles. */
#include "core/raster/smooth.h"

typedef struct {
    uint32_t corner;
    uint32_t exit; /* the side to leave by: one of the two that meet at the corner */
    bool flipped;  /* wound against the corner that the walk began at */
} place;

/* A walk round a fan: one way until it closes or ends, and then the other. */
typedef struct {
    place at;
    uint32_t start;
    bool turned_back;
} walk;

bool wf_smoother_prepare(wf_context *context, const wf_scene *scene, double crease_angle,
                         wf_smoother *smoother) {
    const wf_surface *surface = scene->surface;
    double size = wf_box_diagonal(surface->bounds);
    *smoother =
        (wf_smoother){surface, scene->view, wf_crease_bend(crease_angle), 0x1p50 / (size * size),
                      WF_NEW_ZEROED(context, _Atomic uint32_t, surface->corners.count)};
    return smoother->packed != nullptr;
}

/* False at a border, a crease, or an edge of more than two faces. */
static inline bool cross_edge(const wf_smoother *smoother, place *at) {
    const wf_surface *surface = smoother->surface;
    uint32_t other = surface->radial[at->exit];
    if (!wf_has_two_faces(surface, at->exit) ||
        wf_bend(surface, at->exit, other) > smoother->crease_bend)
        return false;
    bool alike = wf_wound_alike(surface, at->exit, other);
    bool enters_at_start = (at->exit == at->corner) != alike;
    at->corner = enters_at_start ? other : wf_next_half_edge(other);
    at->exit = enters_at_start ? wf_opposite_corner(other) : at->corner;
    at->flipped ^= !alike;
    return true;
}

static walk walk_from(uint32_t corner) {
    return (walk){{corner, corner, false}, corner, false};
}

static inline bool walk_on(const wf_smoother *smoother, walk *fan) {
    if (cross_edge(smoother, &fan->at))
        return fan->at.corner != fan->start;
    if (fan->turned_back)
        return false;
    *fan = (walk){{fan->start, wf_opposite_corner(fan->start), false}, fan->start, true};
    return cross_edge(smoother, &fan->at);
}

static double corner_weight(const wf_smoother *smoother, uint32_t corner) {
    wf_vec3 a = wf_surface_vector(smoother->surface, corner);
    wf_vec3 b = wf_scale(wf_surface_vector(smoother->surface, wf_opposite_corner(corner)), -1);
    double area = wf_length(wf_cross(a, b)), dot = wf_dot(a, b);
    double right_angles = 1 - dot / (fabs(dot) + area); /* near enough, with no arctangent */
    return wf_clamp(area * right_angles * smoother->weight_scale, 0x1p10, 0x1p51);
}

static uint32_t pack(wf_vec3 unit) {
    wf_vec3 whole = wf_scale(unit, 511);
    return (uint32_t)(512 + (int)whole.x) | (uint32_t)(512 + (int)whole.y) << 10 |
           (uint32_t)(512 + (int)whole.z) << 20;
}

static void store(const wf_smoother *smoother, place at, const uint32_t packed[2]) {
    atomic_store_explicit(&smoother->packed[at.corner], packed[at.flipped], memory_order_relaxed);
}

uint32_t wf_smoother_find(const wf_smoother *smoother, uint32_t corner) {
    enum { KEPT = 16 }; /* a longer fan is walked a second time */
    place kept[KEPT];
    size_t count = 0;
    /* Whole numbers, so that the sum is the same wherever in the fan the walk begins. */
    uint64_t x = 0, y = 0, z = 0;
    walk fan = walk_from(corner);
    do {
        kept[count++ % KEPT] = fan.at;
        wf_normal normal = smoother->surface->normals[fan.at.corner / 3];
        double weight = corner_weight(smoother, fan.at.corner);
        weight = fan.at.flipped ? -weight : weight;
        x += (uint64_t)(int64_t)(normal.x * weight);
        y += (uint64_t)(int64_t)(normal.y * weight);
        z += (uint64_t)(int64_t)(normal.z * weight);
    } while (walk_on(smoother, &fan));

    wf_vec3 mean = wf_unit((wf_vec3){(double)(int64_t)x, (double)(int64_t)y, (double)(int64_t)z});
    const wf_view *view = smoother->view;
    mean = (wf_vec3){wf_dot(mean, view->right), wf_dot(mean, view->up), wf_dot(mean, view->toward)};
    const uint32_t packed[2] = {pack(mean), pack(wf_scale(mean, -1))};
    if (count <= KEPT) {
        while (count > 0)
            store(smoother, kept[--count], packed);
    } else {
        fan = walk_from(corner);
        do
            store(smoother, fan.at, packed);
        while (walk_on(smoother, &fan));
    }
    return packed[0];
}

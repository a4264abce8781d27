/* Ray casting. Most parts need a few rays, and trying every triangle costs less than a BVH would.
 * The tree is built once there have been more. */
#include "core/drafting/probe.h"

#include "core/drafting/geometry.h"

enum { CASTS_WITHOUT_TREE = 24 };

typedef struct {
    wf_search search;
    const wf_surface *surface;
    bool hit;
} cast;

/* The segment meets the triangle if it passes all three sides the same way round, and its ends are
 * on opposite sides of the plane. */
static bool meets(const cast *ray, size_t triangle) {
    wf_vec3 start = ray->search.start, way = wf_sub(ray->search.end, start);
    wf_vec3 a = wf_sub(wf_surface_corner(ray->surface, 3 * triangle), start),
            b = wf_sub(wf_surface_corner(ray->surface, 3 * triangle + 1), start),
            c = wf_sub(wf_surface_corner(ray->surface, 3 * triangle + 2), start);
    wf_vec3 beside = wf_cross(way, a);
    double first = wf_dot(beside, b), second = -wf_dot(beside, c);
    if (first * second < 0)
        return false;
    double third = wf_dot(way, wf_cross(b, c)), sum = first + second + third;
    if (first * third < 0 || second * third < 0 || sum == 0)
        return false;
    double share = wf_dot(a, wf_cross(b, c)) / sum;
    return share > 0 && share < 1;
}

static bool visit(wf_search *search, const uint32_t *triangles, size_t count) {
    cast *ray = (cast *)search;
    for (size_t i = 0; i < count && !ray->hit; i++)
        ray->hit = meets(ray, triangles[i]);
    return !ray->hit;
}

bool wf_is_clear(wf_context *context, wf_probe *probe, wf_vec3 from, wf_vec3 to) {
    const wf_surface *surface = probe->surface;
    size_t count = wf_surface_triangle_count(surface);
    cast ray = {{from, to, {0, 1}, wf_reach_around(surface->tolerance), 0, visit}, surface, false};
    if (probe->casts++ < CASTS_WITHOUT_TREE) {
        for (size_t triangle = 0; triangle < count && !ray.hit; triangle++)
            ray.hit = meets(&ray, triangle);
        return wf_poll(context, count / 8) && !ray.hit;
    }
    if (!probe->tree.points) {
        probe->tree =
            (wf_bvh){surface->vertices, surface->corners.items, 3, .region = surface->bounds};
        if (!wf_bvh_build(context, &probe->tree, NULL, count))
            return false;
    }
    wf_packet packet = {{&ray.search}, 1};
    return !wf_failed(context) && wf_bvh_find(context, &probe->tree, &packet) && !ray.hit;
}

bool wf_can_escape(wf_context *context, wf_probe *probe, wf_vec3 from, wf_vec3 direction) {
    double far = wf_box_diagonal(probe->surface->bounds);
    return wf_is_clear(context, probe, from, wf_add(from, wf_scale(direction, far)));
}

bool wf_is_in_sight(wf_context *context, wf_probe *probe, wf_spot *spot, wf_vec3 toward) {
    int axis = wf_main_axis(toward);
    uint8_t bit = (uint8_t)(1U << (2 * axis + (wf_coordinate(toward, axis) < 0)));
    if (!(spot->tried & bit) && wf_can_escape(context, probe, spot->point, toward))
        spot->seen |= bit;
    spot->tried |= bit;
    return spot->seen & bit;
}

/* Ray casting. Most parts need a few dozen rays, nearly all along an axis. For those it is enough
 * to keep a box around each short run of triangles, since neighbours in a file are mostly
 * neighbours in space. A BVH costs much more to build, and is built only once there have been many.
 */
#include "core/drafting/probe.h"

#include "core/drafting/geometry.h"

enum { CASTS_WITHOUT_TREE = 100, RUN = 8 };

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

static bool box_runs(wf_context *context, wf_probe *probe) {
    const wf_surface *surface = probe->surface;
    size_t corners = surface->corners.count;
    if (!(probe->runs = WF_NEW(context, wf_box, corners / 3 / RUN + 1)))
        return false;
    for (size_t first = 0; first < corners; first += (size_t)3 * RUN) {
        wf_box box = wf_box_empty();
        for (size_t i = first; i < wf_min_size(first + (size_t)3 * RUN, corners); i++)
            box = wf_box_with(box, wf_surface_corner(surface, i));
        probe->runs[first / 3 / RUN] = box;
    }
    return true;
}

static bool meets_any(const wf_probe *probe, const cast *ray) {
    size_t count = wf_surface_triangle_count(probe->surface);
    wf_box reach = wf_box_around(ray->search.start, ray->search.end, ray->search.end);
    for (size_t first = 0; first < count; first += RUN) {
        const wf_box *box = &probe->runs[first / RUN];
        if (box->low.x > reach.high.x || box->high.x < reach.low.x || box->low.y > reach.high.y ||
            box->high.y < reach.low.y || box->low.z > reach.high.z || box->high.z < reach.low.z)
            continue;
        for (size_t triangle = first; triangle < wf_min_size(first + RUN, count); triangle++)
            if (meets(ray, triangle))
                return true;
    }
    return false;
}

bool wf_is_clear(wf_context *context, wf_probe *probe, wf_vec3 from, wf_vec3 to) {
    const wf_surface *surface = probe->surface;
    size_t count = wf_surface_triangle_count(surface);
    cast ray = {{from, to, {0, 1}, wf_reach_around(surface->tolerance), 0, visit}, surface, false};
    if (probe->casts++ < CASTS_WITHOUT_TREE)
        return (probe->runs || box_runs(context, probe)) && wf_poll(context, count / RUN) &&
               !meets_any(probe, &ray);
    if (!probe->tree.points) {
        probe->tree =
            (wf_bvh){surface->vertices, surface->corners.items, 3, .region = surface->bounds};
        if (!wf_bvh_build(context, &probe->tree, nullptr, count))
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

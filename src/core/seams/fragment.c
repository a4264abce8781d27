/* Sutherland-Hodgman clipping of convex polygons, in canvas space. */
#include "core/seams/fragment.h"

static void set_wall(wf_shadow *shadow, size_t wall, wf_vec3 inward, wf_vec3 point, double slack) {
    shadow->x[wall] = inward.x;
    shadow->y[wall] = inward.y;
    shadow->z[wall] = inward.z;
    shadow->offset[wall] = -wf_dot(inward, point);
    shadow->slack[wall] = slack;
}

wf_shadow wf_shadow_of(const wf_tolerances *tolerances, wf_triangle corners) {
    const wf_vec3 p[] = {*corners.a, *corners.b, *corners.c, *corners.a};
    wf_vec3 normal = wf_cross(wf_sub(p[1], p[0]), wf_sub(p[2], p[0]));
    wf_shadow shadow;
    for (size_t i = 0; i < WF_FACE_WALL; i++) {
        wf_vec3 inward = wf_scale((wf_vec3){p[i].y - p[i + 1].y, p[i + 1].x - p[i].x, 0},
                                  copysign(1, normal.z) / wf_flat_distance(p[i], p[i + 1]));
        set_wall(&shadow, i, inward, p[i], tolerances->on_line / 16);
    }
    set_wall(&shadow, WF_FACE_WALL, wf_scale(normal, -1 / normal.z), p[0],
             wf_flush_gap(tolerances, corners, wf_max(p[0].z, wf_max(p[1].z, p[2].z))));
    return shadow;
}

/* Counts on past the room for corners, so that the caller can tell. */
static inline void add_corner(wf_fragment *fragment, wf_vec3 point) {
    fragment->corners[fragment->count++ % WF_MAX_FRAGMENT_CORNERS] = point;
}

/* Either half is left empty if no corner is clearly on its side. */
static void split(const wf_shadow *shadow, size_t wall, const wf_fragment *whole,
                  wf_fragment *inside, wf_fragment *outside) {
    double depths[WF_MAX_FRAGMENT_CORNERS] = {};
    wf_vec3 inward = {shadow->x[wall], shadow->y[wall], shadow->z[wall]};
    bool any_inside = false, any_outside = false;
    for (size_t i = 0; i < whole->count; i++) {
        double depth = wf_dot(inward, whole->corners[i]) + shadow->offset[wall];
        depths[i] = fabs(depth) > shadow->slack[wall] ? depth : 0;
        any_inside |= depths[i] > 0;
        any_outside |= depths[i] < 0;
    }
    inside->triangle = outside->triangle = whole->triangle;
    inside->count = outside->count = 0;
    for (size_t i = 0; i < whole->count; i++) {
        size_t next = i + 1 < whole->count ? i + 1 : 0;
        if (any_inside && depths[i] >= 0)
            add_corner(inside, whole->corners[i]);
        if (any_outside && depths[i] <= 0)
            add_corner(outside, whole->corners[i]);
        if (depths[i] * depths[next] < 0) {
            wf_vec3 crossing = wf_lerp(whole->corners[i], whole->corners[next],
                                       depths[i] / (depths[i] - depths[next]));
            add_corner(inside, crossing);
            add_corner(outside, crossing);
        }
    }
}

static double area_of(const wf_fragment *fragment) {
    const wf_vec3 *corners = fragment->corners;
    double area = 0;
    for (size_t i = 2; i < fragment->count; i++)
        area += wf_flat_area((wf_triangle){corners, corners + i - 1, corners + i});
    return area;
}

void wf_subtract_shadow(const wf_shadow *shadow, const wf_fragment *fragment, wf_remains *remains) {
    wf_fragment insides[2];
    insides[0].count = insides[1].count = 0;
    remains->count = 0;
    remains->hidden_area = 0;
    for (size_t k = 0; k < WF_SHADOW_WALLS; k++) {
        wf_fragment *inside = &insides[k % 2], *outside = &remains->fragments[remains->count];
        split(shadow, (k + WF_FACE_WALL) % WF_SHADOW_WALLS, fragment, inside, outside);
        if (inside->count < 3 || inside->count > WF_MAX_FRAGMENT_CORNERS ||
            outside->count > WF_MAX_FRAGMENT_CORNERS)
            return;
        remains->count += outside->count >= 3;
        fragment = inside;
    }
    remains->hidden_area = area_of(fragment);
}

static wf_vec3 farthest_from(const wf_fragment *fragment, wf_vec3 from) {
    wf_vec3 best = from;
    for (size_t i = 0; i < fragment->count; i++)
        if (wf_flat_distance(from, fragment->corners[i]) > wf_flat_distance(from, best))
            best = fragment->corners[i];
    return best;
}

/* Sweeps a box along a long diagonal. */
wf_search wf_search_over(const wf_fragment *fragment, double slack) {
    wf_vec3 start = farthest_from(fragment, fragment->corners[0]),
            end = farthest_from(fragment, start);
    wf_vec3 step = wf_sub(end, start);
    wf_box reach = wf_reach_around(0), margin = wf_reach_around(slack);
    for (size_t i = 0; i < fragment->count; i++) {
        wf_vec3 offset = wf_sub(fragment->corners[i], start);
        double along =
            (offset.x * step.x + offset.y * step.y) / (step.x * step.x + step.y * step.y);
        reach = wf_box_with(reach, wf_sub(offset, wf_scale(step, wf_clamp(along, 0, 1))));
    }
    reach = (wf_box){wf_add(reach.low, margin.low), wf_add(reach.high, margin.high)};
    reach.high.z = WF_ENDLESS;
    return (wf_search){start, end, {0, 1}, .reach = reach};
}

#include "core/seams/groups.h"

#include "core/hide/soundness.h"
#include "core/surface/half_edge.h"

enum {
    MOST_FACES_UNGROUPED = 8, /* on one edge */
    FEWEST_IN_PLANE = 32,
    MOST_NEAR_PLANE = 4, /* for each triangle that is in it */
    FEWEST_IN_FAN = 64,
};

bool wf_group_by_shells(wf_context *context, const wf_scene *scene, wf_groups *groups) {
    size_t count = wf_surface_triangle_count(scene->surface);
    const wf_soundness *verdict = wf_judge_shells(context, scene);
    uint32_t *of = WF_NEW(context, uint32_t, count);
    if (!verdict || !of)
        return false;
    const uint32_t *shells = verdict->shells;
    size_t found = 0;
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        of[triangle] = verdict->suspect[shells[triangle]] ? triangle : shells[triangle];
        found += of[triangle] == triangle;
    }
    *groups = (wf_groups){shells, of, found, .fan_stride = UINT32_MAX};
    return true;
}

typedef struct {
    const wf_surface *surface;
    wf_groups *groups;
    uint32_t triangles, next_group; /* new groups are numbered from `triangles` on */
} regrouper;

static bool is_regrouped(const regrouper *job, uint32_t triangle) {
    return job->groups->of[triangle] >= job->triangles;
}

/* The least and the most of a triangle's corners along a direction, from a point. */
static wf_vec2 extent_along(const wf_surface *surface, uint32_t triangle, wf_vec3 from,
                            wf_vec3 direction) {
    wf_vec2 extent = {INFINITY, -INFINITY};
    for (size_t corner = 3 * (size_t)triangle; corner < 3 * (size_t)triangle + 3; corner++) {
        double height = wf_dot(direction, wf_sub(wf_surface_corner(surface, corner), from));
        extent = (wf_vec2){wf_min(extent.x, height), wf_max(extent.y, height)};
    }
    return extent;
}

/* Of its farthest corner. */
static double distance_from_plane(const wf_surface *surface, uint32_t triangle, wf_vec3 point,
                                  wf_vec3 normal) {
    wf_vec2 extent = extent_along(surface, triangle, point, normal);
    return wf_max(-extent.x, extent.y);
}

/* ---- Sheets on one edge, like the pages of a book ---- */

/* Whether the triangle lies in the half-plane that begins at the half-edge and holds its face. */
static bool is_on_page(const wf_surface *surface, uint32_t spine, uint32_t triangle) {
    wf_vec3 start = wf_surface_corner(surface, spine);
    wf_vec3 normal = wf_unit(wf_surface_area(surface, spine / 3));
    wf_vec3 outward = wf_unit(wf_cross(normal, wf_surface_vector(surface, spine)));
    return distance_from_plane(surface, triangle, start, normal) <= surface->tolerance / 2 &&
           extent_along(surface, triangle, start, outward).x >= -surface->tolerance;
}

static size_t faces_at(const uint32_t *radial, uint32_t leader) {
    size_t faces = 1;
    for (uint32_t other = radial[leader]; other != leader; other = radial[other])
        faces++;
    return faces;
}

/* A flood fill from the triangle at the spine. `queue` has room for all. */
static void group_page(const regrouper *job, uint32_t spine, uint32_t *queue) {
    const wf_surface *surface = job->surface;
    queue[0] = spine / 3;
    job->groups->of[spine / 3] = job->next_group;
    for (size_t at = 0, count = 1; at < count; at++) {
        for (uint32_t own = 3 * queue[at]; own < 3 * queue[at] + 3; own++) {
            uint32_t next = surface->radial[own] / 3;
            if (next < job->triangles && !is_regrouped(job, next) &&
                is_on_page(surface, spine, next)) {
                job->groups->of[next] = job->next_group;
                queue[count++] = next;
            }
        }
    }
}

/* The edges are linked afresh, since taking a model apart into solids parts its pages too. */
static bool group_books(wf_context *context, regrouper *job) {
    const wf_surface *surface = job->surface;
    uint32_t *queue = WF_NEW(context, uint32_t, job->triangles);
    const uint32_t *radial =
        wf_link_half_edges(context, surface->corners, WF_TRIANGLES, surface->vertex_count);
    if (!queue || !radial)
        return false;
    for (uint32_t leader = 0; leader < surface->corners.count; leader++) {
        size_t faces = radial[leader] > leader ? faces_at(radial, leader) : 0;
        if (faces <= MOST_FACES_UNGROUPED)
            continue;
        for (uint32_t other = leader; faces-- > 0; other = radial[other])
            if (!is_regrouped(job, other / 3))
                group_page(job, other, queue);
        job->next_group++;
    }
    wf_free(context, queue);
    wf_free(context, radial);
    return true;
}

/* ---- Triangles in one plane ---- */

/* Rounding tilts a sliver, so its normal is taken from all that are nearly in its plane: those
 * of its own shell, if they are enough, since another's face may be a little askew. */
static wf_vec3 normal_around(const regrouper *job, uint32_t seed) {
    const wf_surface *surface = job->surface;
    const uint32_t *shells = job->groups->shells;
    const double least_cosine = 0.9999, most_slope = 0.01;
    wf_vec3 point = wf_surface_corner(surface, 3 * (size_t)seed);
    wf_vec3 rough = wf_unit(wf_surface_area(surface, seed)), sum = {0, 0, 0}, own_sum = sum;
    size_t own_count = 0;
    for (size_t triangle = 0; triangle < wf_surface_triangle_count(surface); triangle++) {
        if (fabs(wf_dot(rough, wf_triangle_normal(surface, triangle))) < least_cosine)
            continue;
        wf_vec3 offset = wf_sub(wf_surface_corner(surface, 3 * triangle), point);
        wf_vec3 area = wf_surface_area(surface, triangle);
        if (fabs(wf_dot(rough, offset)) > most_slope * wf_length(offset))
            continue;
        area = wf_scale(area, copysign(1, wf_dot(rough, area)));
        sum = wf_add(sum, area);
        if (shells[triangle] == shells[seed]) {
            own_sum = wf_add(own_sum, area);
            own_count++;
        }
    }
    return wf_unit(own_count >= FEWEST_IN_PLANE ? own_sum : sum);
}

static bool is_sliver(const wf_surface *surface, uint32_t triangle) {
    return wf_is_sliver_along(surface, wf_longest_half_edge(surface, triangle),
                              wf_surface_height(surface, triangle));
}

/* Two faces of slivers that are all but flush touch by the square of their number, and where they
 * cross is left to rounding. So slivers that are only near the seed's plane count too, unless its
 * own shell has so many of them that the plane merely touches a curved face. */
static bool list_in_plane(wf_context *context, const regrouper *job, uint32_t seed,
                          wf_indices *members) {
    const wf_surface *surface = job->surface;
    wf_vec3 point = wf_surface_corner(surface, 3 * (size_t)seed), normal = normal_around(job, seed);
    size_t own_slivers = 0;
    double near = WF_NEARLY_FLUSH * wf_box_diagonal(surface->bounds);
    wf_indices slivers = {};
    for (uint32_t triangle = 0; triangle < job->triangles && wf_length(normal) > 0; triangle++) {
        if (is_regrouped(job, triangle))
            continue;
        double off = distance_from_plane(surface, triangle, point, normal);
        bool is_in = off <= surface->tolerance / 2;
        bool is_near = !is_in && off <= near && is_sliver(surface, triangle);
        own_slivers += is_near && job->groups->shells[triangle] == job->groups->shells[seed];
        if ((is_in || is_near) && !WF_PUSH(context, is_in ? members : &slivers, triangle))
            return false;
    }
    bool listed = slivers.count == 0 || own_slivers > MOST_NEAR_PLANE * members->count ||
                  WF_APPEND(context, members, slivers.items, slivers.count);
    WF_LIST_FREE(context, &slivers);
    return listed;
}

static bool group_plane(wf_context *context, regrouper *job, uint32_t seed, wf_indices *members) {
    members->count = 0;
    if (!list_in_plane(context, job, seed, members))
        return false;
    if (members->count >= FEWEST_IN_PLANE) {
        for (size_t i = 0; i < members->count; i++)
            job->groups->of[members->items[i]] = job->next_group;
        job->next_group++;
    }
    return wf_poll(context, job->triangles / 8);
}

/* ---- Fans ---- */

/* The vertex at a sliver's sharp end, or WF_NONE. `radius` gets how far off its other corners are,
 * along its longest edge. */
static uint32_t tip_of(const wf_surface *surface, uint32_t triangle, double *radius) {
    uint32_t base = wf_longest_half_edge(surface, triangle);
    wf_vec3 along = wf_surface_vector(surface, base);
    wf_vec3 apex = wf_surface_vector(surface, wf_opposite_corner(base));
    double length = wf_length(along), from_start = -wf_dot(apex, along) / length;
    *radius = wf_max(from_start, length - from_start);
    if (wf_length(wf_surface_area(surface, triangle)) > length * *radius / 4)
        return WF_NONE;
    return surface->corners.items[2 * from_start > length ? base : wf_next_half_edge(base)];
}

static bool find_fans(wf_context *context, regrouper *job) {
    wf_groups *groups = job->groups;
    uint32_t *slivers = WF_NEW_ZEROED(context, uint32_t, job->surface->vertex_count);
    uint32_t *numbers = WF_NEW_ZEROED(context, uint32_t, job->surface->vertex_count);
    if (wf_failed(context))
        return false;
    double radius;
    for (uint32_t triangle = 0; triangle < job->triangles; triangle++) {
        uint32_t tip = tip_of(job->surface, triangle, &radius);
        if (tip == WF_NONE || is_regrouped(job, triangle) || ++slivers[tip] != FEWEST_IN_FAN ||
            groups->fans.count + 3 > UINT32_MAX / job->next_group)
            continue;
        if (!WF_PUSH(context, &groups->fans, (wf_fan){tip, INFINITY}))
            return false;
        numbers[tip] = (uint32_t)groups->fans.count;
    }
    groups->fan_stride = job->next_group;
    for (uint32_t triangle = 0; triangle < job->triangles && groups->fans.count; triangle++) {
        uint32_t tip = tip_of(job->surface, triangle, &radius);
        if (tip == WF_NONE || is_regrouped(job, triangle) || !numbers[tip])
            continue;
        wf_fan *fan = &groups->fans.items[numbers[tip] - 1];
        fan->radius = wf_min(fan->radius, radius);
        groups->of[triangle] += numbers[tip] * groups->fan_stride;
    }
    wf_free(context, slivers);
    wf_free(context, numbers);
    return true;
}

bool wf_regroup(wf_context *context, const wf_surface *surface, wf_indices crowded,
                wf_groups *groups, bool *changed) {
    uint32_t triangles = (uint32_t)wf_surface_triangle_count(surface);
    regrouper job = {surface, groups, triangles, triangles};
    wf_indices members = {};
    if (!group_books(context, &job))
        return false;
    for (size_t i = 0; i < crowded.count; i++)
        if (!is_regrouped(&job, crowded.items[i]) &&
            !group_plane(context, &job, crowded.items[i], &members))
            return false;
    WF_LIST_FREE(context, &members);
    if (!find_fans(context, &job))
        return false;
    *changed = job.next_group > triangles || groups->fans.count > 0;
    groups->count = 0;
    return true;
}

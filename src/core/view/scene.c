#include "core/view/scene.h"

#include "core/base/parallel.h"
#include "core/base/tolerance.h"

#include <stdatomic.h>

enum { SLICE = 1 << 14 };

/* For the points that were projected, and not made by clipping. */
static wf_vec3 eye_point(const wf_scene *scene, size_t point) {
    size_t vertices = scene->mesh->vertices.count;
    return wf_view_to_eye(scene->view, point < vertices
                                           ? scene->mesh->vertices.items[point]
                                           : scene->added.items[point - scene->first_added]);
}

/* With no margin, a line along the canvas's side must not be lost for rounding a hair outside. */
static double snap_within(double value, double size) {
    double wall = wf_clamp(value, 0, size);
    return fabs(value - wall) <= WF_CANVAS_SNAP * size ? wall : value;
}

typedef struct {
    const wf_view *view;
    const wf_vec3 *from;
    wf_vec3 *to;
    atomic_bool behind_eye, off_canvas;
} projector;

static bool project_slice(wf_context *, void *shared, wf_slice slice) {
    projector *job = shared;
    const wf_view view = *job->view;
    const wf_vec3 *from = job->from;
    wf_vec3 *to = job->to;
    bool behind_eye = false, all_on_canvas = true;
    for (size_t i = slice.begin; i < slice.end; i++) {
        wf_vec3 point = wf_view_project(&view, from[i]);
        if (!wf_on_canvas(&view, point)) {
            behind_eye |= wf_behind_eye(point);
            point.x = snap_within(point.x, view.width);
            point.y = snap_within(point.y, view.height);
            all_on_canvas &= wf_on_canvas(&view, point);
        }
        to[i] = point;
    }
    if (behind_eye)
        job->behind_eye = true;
    if (!all_on_canvas)
        job->off_canvas = true;
    return true;
}

static bool project_points(wf_context *context, wf_scene *scene, wf_points points) {
    projector job = {scene->view, points.items, .to = scene->points.items + scene->points.count};
    if (!wf_parallel(context, points.count, SLICE, project_slice, &job))
        return false;
    scene->points.count += points.count;
    scene->reaches_behind_eye |= job.behind_eye;
    scene->leaves_canvas |= job.off_canvas;
    return true;
}

/* Adds the point where an edge leaves for behind the eye. Always measured from the end in front,
 * so that the faces on both sides agree to the bit. */
static bool add_near_crossing(wf_context *context, wf_scene *scene, uint32_t in_front,
                              uint32_t behind, uint32_t *added) {
    wf_vec3 from = eye_point(scene, in_front), to = eye_point(scene, behind);
    wf_vec3 crossing = wf_lerp(from, to, (scene->view->near_z - from.z) / (to.z - from.z));
    crossing.z = scene->view->near_z;
    *added = (uint32_t)scene->points.count;
    return WF_PUSH(context, &scene->points, wf_view_to_canvas(scene->view, crossing));
}

static bool is_behind(const wf_scene *scene, uint32_t point) {
    return wf_behind_eye(scene->points.items[point]);
}

static bool clip_triangle(wf_context *context, wf_scene *scene, uint32_t triangle) {
    const uint32_t *corners = &scene->surface->corners.items[3 * (size_t)triangle];
    uint32_t kept[4];
    size_t count = 0;
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t from = corners[i], to = corners[wf_next_half_edge(i)];
        bool behind = is_behind(scene, from);
        if (!behind)
            kept[count++] = from;
        if (behind != is_behind(scene, to) &&
            !add_near_crossing(context, scene, behind ? to : from, behind ? from : to,
                               &kept[count++]))
            return false;
    }
    for (size_t i = 2; i < count; i++) {
        const uint32_t front[] = {kept[0], kept[i - 1], kept[i]};
        if (!WF_APPEND(context, &scene->corners, front, 3) ||
            !WF_PUSH(context, &scene->sources, triangle))
            return false;
    }
    return wf_poll(context, 1);
}

/* In eye space, for a triangle that has no place on the canvas. Signed as on the canvas. */
static double turn_seen_from_eye(const wf_scene *scene, const uint32_t *corners) {
    wf_vec3 rays[3], eye = {0, 0, scene->view->camera.rho};
    for (int i = 0; i < 3; i++)
        rays[i] = wf_sub(wf_view_to_eye(scene->view, scene->surface->vertices[corners[i]]), eye);
    return wf_dot(rays[0], wf_cross(wf_sub(rays[1], rays[0]), wf_sub(rays[2], rays[0])));
}

/* A thin triangle has the normal of the face that it belongs to, however rounding has tilted it. If
 * it did not face as that does, its edges would be contours. */
static double turn_if_thin(const wf_scene *scene, uint32_t triangle, double turn) {
    const wf_surface *surface = scene->surface;
    const wf_view *view = scene->view;
    wf_vec3 ray = wf_scale(view->toward, -view->camera.rho);
    if (!view->camera.orthographic)
        ray = wf_add(ray,
                     wf_sub(wf_surface_corner(surface, 3 * (size_t)triangle), view->camera.target));
    double own = wf_dot(ray, wf_triangle_normal(surface, triangle));
    bool differs = own * turn <= 0 && own * own > wf_dot(ray, ray) / (WF_MAX_SLOPE * WF_MAX_SLOPE);
    return differs && wf_is_thin(surface, triangle) ? own : turn;
}

static bool find_facing(wf_context *, void *shared, wf_slice slice) {
    const wf_scene scene = *(wf_scene *)shared;
    const wf_vec3 *points = scene.points.items;
    const uint32_t *all_corners = scene.surface->corners.items;
    /* As for hiding. Else a face could make a contour of its far edge alone, which the face
     * beyond its near edge would hide. */
    double rounding = WF_CANVAS_ROUNDING * (scene.view->width + scene.view->height);
    double zoom = WF_MOST_MAGNIFIED * scene.view->camera.d / scene.view->camera.rho;
    double narrow = wf_max(WF_THIN_TOLERANCES * scene.surface->tolerance * zoom, rounding);
    for (size_t triangle = slice.begin; triangle < slice.end; triangle++) {
        wf_fetch_corners_ahead(points, all_corners, triangle, slice.end);
        const uint32_t *corners = &all_corners[3 * triangle];
        wf_vec3 ab = wf_sub(points[corners[1]], points[corners[0]]);
        wf_vec3 ac = wf_sub(points[corners[2]], points[corners[0]]);
        double turn = ab.x * ac.y - ab.y * ac.x;
        double extent = fabs(ab.x) + fabs(ab.y) + fabs(ac.x) + fabs(ac.y);
        if (isnan(turn))
            turn = turn_if_thin(shared, (uint32_t)triangle, turn_seen_from_eye(shared, corners));
        else if (fabs(turn) <= narrow * extent)
            turn =
                turn_if_thin(shared, (uint32_t)triangle, fabs(turn) > rounding * extent ? turn : 0);
        scene.facing[triangle] = (int8_t)((turn > 0) - (turn < 0));
    }
    return true;
}

bool wf_scene_add_points(wf_context *context, wf_scene *scene, wf_points points) {
    scene->first_added = scene->points.count - scene->added.count;
    return WF_APPEND(context, &scene->added, points.items, points.count) &&
           WF_RESERVE(context, &scene->points, points.count) &&
           project_points(context, scene, points);
}

bool wf_scene_project(wf_context *context, const wf_view *view, const wf_mesh *mesh,
                      const wf_surface *surface, wf_scene *scene) {
    *scene = (wf_scene){.view = view, .mesh = mesh, .surface = surface};
    size_t room_for_seams = surface ? mesh->vertices.count / 8 : 0;
    if (!WF_RESERVE(context, &scene->points, mesh->vertices.count + room_for_seams) ||
        !project_points(context, scene, mesh->vertices))
        return false;
    if (!surface)
        return true;
    size_t triangles = wf_surface_triangle_count(surface);
    scene->facing = WF_NEW(context, int8_t, triangles);
    if (!scene->facing ||
        !wf_parallel(context, triangles, wf_slice_size(triangles, SLICE / 2), find_facing, scene))
        return false;
    if (!scene->reaches_behind_eye) {
        scene->corners = surface->corners;
        return true;
    }
    for (uint32_t triangle = 0; triangle < triangles; triangle++)
        if (!clip_triangle(context, scene, triangle))
            return false;
    return true;
}

/* Slides `outside` along the line until it is within [0, size] on one axis. False if none of the
 * line is. Measuring from the nearer end keeps precision when the other is very far off. */
static bool slide_within(wf_vec3 *outside, wf_vec3 other, bool vertical, double size) {
    double own = vertical ? outside->y : outside->x, far = vertical ? other.y : other.x;
    double wall = wf_clamp(own, 0, size);
    if (wall == own)
        return true;
    if (own < 0 ? far <= 0 : far >= size)
        return false;
    *outside = fabs(wall - own) < fabs(wall - far)
                   ? wf_lerp(*outside, other, (wall - own) / (far - own))
                   : wf_lerp(other, *outside, (wall - far) / (own - far));
    *(vertical ? &outside->y : &outside->x) = wall;
    return true;
}

static bool cut_to_canvas(const wf_view *view, wf_vec3 ends[2]) {
    for (int step = 0; step < 4; step++) {
        bool vertical = step >= 2;
        if (!slide_within(&ends[step % 2], ends[1 - step % 2], vertical,
                          vertical ? view->height : view->width))
            return false;
    }
    for (int i = 0; i < 2; i++) /* sliding in y can round x a hair outside */
        ends[i].x = wf_clamp(ends[i].x, 0, view->width);
    return true;
}

/* Renumbers the ends that it moves. `kept` says whether any of the line is left. */
static bool clip_line(wf_context *context, wf_scene *scene, uint32_t line[2], bool *kept) {
    *kept = !(is_behind(scene, line[0]) && is_behind(scene, line[1]));
    if (!*kept)
        return true;
    wf_vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        if (is_behind(scene, line[i]) &&
            !add_near_crossing(context, scene, line[1 - i], line[i], &line[i]))
            return false;
        ends[i] = scene->points.items[line[i]];
    }
    *kept = cut_to_canvas(scene->view, ends);
    for (int i = 0; i < 2 && *kept; i++) {
        if (wf_on_canvas(scene->view, scene->points.items[line[i]]))
            continue;
        line[i] = (uint32_t)scene->points.count;
        if (!WF_PUSH(context, &scene->points, ends[i]))
            return false;
    }
    return true;
}

bool wf_scene_clip_tagged(wf_context *context, wf_scene *scene, wf_lines *lines) {
    if (!scene->leaves_canvas)
        return true;
    uint32_t *ends = lines->ends.items;
    size_t count = 0, tagged = 0;
    for (size_t i = 0; i < wf_line_count(lines); i++) {
        uint32_t line[2] = {ends[2 * i], ends[2 * i + 1]};
        bool kept = wf_on_canvas(scene->view, scene->points.items[line[0]]) &&
                    wf_on_canvas(scene->view, scene->points.items[line[1]]);
        if (!wf_poll(context, 1) || (!kept && !clip_line(context, scene, line, &kept)))
            return false;
        if (!kept)
            continue;
        ends[count++] = line[0];
        ends[count++] = line[1];
        if (i < lines->tags.count)
            lines->tags.items[tagged++] = lines->tags.items[i];
    }
    lines->ends.count = count;
    lines->tags.count = tagged;
    return true;
}

bool wf_scene_clip_lines(wf_context *context, wf_scene *scene, wf_indices *lines) {
    wf_lines untagged = {.ends = *lines};
    bool clipped = wf_scene_clip_tagged(context, scene, &untagged);
    *lines = untagged.ends;
    return clipped;
}

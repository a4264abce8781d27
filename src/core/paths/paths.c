#include "core/paths/paths.h"

#include "core/base/angle.h"

bool wf_path_is_closed(const wf_paths *paths, size_t first, size_t end) {
    wf_vec3 a = wf_path_point(paths, first), b = wf_path_point(paths, end - 1);
    return a.x == b.x && a.y == b.y;
}

double wf_path_length(const wf_paths *paths, size_t first, size_t end) {
    double length = 0;
    for (size_t step = first + 1; step < end; step++)
        length += wf_flat_distance(wf_path_point(paths, step - 1), wf_path_point(paths, step));
    return length;
}

double wf_paths_length(const wf_paths *paths) {
    double length = 0;
    for (size_t first = 0, end; first < paths->steps.count; first = end)
        length += wf_path_length(paths, first, end = wf_path_end(paths, first));
    return length;
}

wf_box wf_paths_box(const wf_paths *paths) {
    wf_box box = wf_box_empty();
    for (size_t step = 0; step < paths->steps.count; step++)
        box = wf_box_with(box, wf_path_point(paths, step));
    return box;
}

static bool make_room(wf_context *context, wf_paths *paths, size_t extra) {
    wf_points own = {};
    if (!WF_RESERVE(context, &paths->steps, extra))
        return false;
    if (paths->point_capacity)
        own = (wf_points){(wf_vec3 *)paths->points, paths->point_count, paths->point_capacity};
    else if (!WF_APPEND(context, &own, paths->points, paths->point_count))
        return false;
    if (!WF_RESERVE(context, &own, extra))
        return false;
    paths->points = own.items;
    paths->point_capacity = own.capacity;
    return true;
}

/* There must be room. */
static void put_step(wf_paths *paths, double x, double y, uint32_t flag) {
    paths->steps.items[paths->steps.count++] = (uint32_t)paths->point_count | flag;
    ((wf_vec3 *)paths->points)[paths->point_count++] = (wf_vec3){x, y, 0};
}

static bool add_step(wf_context *context, wf_paths *paths, double x, double y, uint32_t flag) {
    bool full =
        paths->point_count >= paths->point_capacity || paths->steps.count == paths->steps.capacity;
    if (full && !make_room(context, paths, 1))
        return false;
    put_step(paths, x, y, flag);
    return true;
}

bool wf_move_to(wf_context *context, wf_paths *paths, double x, double y) {
    return add_step(context, paths, x, y, WF_PATH_START);
}

bool wf_line_to(wf_context *context, wf_paths *paths, double x, double y) {
    return add_step(context, paths, x, y, 0);
}

bool wf_paths_append_steps(wf_context *context, wf_paths *paths, const wf_paths *more, size_t first,
                           size_t end, wf_vec2 offset) {
    if (!make_room(context, paths, end - first))
        return false;
    for (size_t step = first; step < end; step++) {
        wf_vec3 point = wf_path_point(more, step);
        put_step(paths, point.x + offset.x, point.y + offset.y,
                 step == first ? WF_PATH_START : more->steps.items[step] & WF_PATH_START);
    }
    return wf_poll(context, end - first);
}

bool wf_paths_add_ring(wf_context *context, wf_paths *paths, wf_vec2 center, double radius,
                       size_t sides) {
    for (size_t i = 0; i <= sides; i++) {
        wf_vec2 turn = wf_direction(2 * WF_PI * (double)(i % sides) / (double)sides);
        if (!(i ? wf_line_to : wf_move_to)(context, paths, center.x + radius * turn.x,
                                           center.y + radius * turn.y))
            return false;
    }
    return true;
}

void wf_paths_free(wf_context *context, wf_paths *paths) {
    if (paths->point_capacity)
        wf_free(context, paths->points);
    wf_free(context, paths->steps.items);
    *paths = (wf_paths){};
}

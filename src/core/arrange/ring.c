#include "core/arrange/ring.h"

#include "core/base/angle.h"
#include "core/base/flat.h"

static wf_vec2 normal_of(size_t side) {
    return wf_direction(2 * WF_PI * (double)(side % WF_HULL_SIDES) / WF_HULL_SIDES);
}

static void reach_over(const wf_paths *paths, const wf_vec2 *normals, wf_hull *hull) {
    for (size_t step = 0; step < paths->steps.count; step++) {
        wf_vec3 point = wf_path_point(paths, step);
        for (size_t i = 0; i < WF_HULL_SIDES; i++)
            hull->reach[i] =
                wf_max(point.x * normals[i].x + point.y * normals[i].y, hull->reach[i]);
    }
}

wf_hull wf_hull_of(const wf_drawing *drawing) {
    wf_hull hull;
    wf_vec2 normals[WF_HULL_SIDES];
    for (size_t i = 0; i < WF_HULL_SIDES; i++) {
        normals[i] = normal_of(i);
        hull.reach[i] = -INFINITY;
    }
    for (size_t i = 0; i < drawing->regions.count; i++)
        reach_over(&drawing->regions.items[i].loops, normals, &hull);
    for (const wf_layer *layer = drawing->layers.items; layer != WF_END(&drawing->layers); layer++)
        if (layer->kind == WF_LINE_TRAIL || layer->kind == WF_LINE_ANNOTATION)
            reach_over(&layer->paths, normals, &hull);
    return hull;
}

double wf_hull_depth(const wf_hull *hull, wf_vec2 point) {
    double depth = INFINITY;
    for (size_t i = 0; i < WF_HULL_SIDES; i++) {
        wf_vec2 normal = normal_of(i);
        depth = wf_min(depth, hull->reach[i] - point.x * normal.x - point.y * normal.y);
    }
    return depth;
}

/* Where a side of the ring meets the next. */
static wf_vec3 corner_of(const wf_hull *hull, double distance, size_t side) {
    wf_vec2 a = normal_of(side), b = normal_of(side + 1);
    double own = hull->reach[side % WF_HULL_SIDES] + distance,
           next = hull->reach[(side + 1) % WF_HULL_SIDES] + distance, sine = a.x * b.y - a.y * b.x;
    return (wf_vec3){(own * b.y - next * a.y) / sine, (next * a.x - own * b.x) / sine, 0};
}

bool wf_ring_around(wf_context *context, const wf_hull *hull, double distance, double step,
                    wf_box room, bool squeezes, wf_places *places) {
    enum { TRIES_A_STEP = 8 };
    places->count = 0;
    for (size_t side = 0; side < WF_HULL_SIDES; side++) {
        wf_vec3 from = corner_of(hull, distance, side), to = corner_of(hull, distance, side + 1);
        size_t tries = 1 + (size_t)(wf_flat_distance(from, to) / step * TRIES_A_STEP);
        for (size_t i = 0; i < tries; i++) {
            wf_vec3 wish = wf_lerp(from, to, (double)i / (double)tries);
            wf_vec3 at = {wf_clamp(wish.x, room.low.x, room.high.x),
                          wf_clamp(wish.y, room.low.y, room.high.y), 0};
            if ((!squeezes && wf_flat_distance(wish, at) > distance / 8) ||
                (places->count > 0 &&
                 (wf_distance(wf_xy(at), places->items[places->count - 1]) < step ||
                  wf_distance(wf_xy(at), places->items[0]) < step)))
                continue;
            if (!WF_PUSH(context, places, wf_xy(at)))
                return false;
        }
    }
    return true;
}

#include "scoring.h"

#include <stdlib.h>
#include <string.h>

static wf_vec3 point_of(const cJSON *list) {
    const cJSON *x = list->child;
    return (wf_vec3){x->valuedouble, x->next->valuedouble, x->next->next->valuedouble};
}

static void add_points(wf_context *context, wf_vec3 a, wf_vec3 b, wf_edge_kind kind, double step,
                       edge_points *points) {
    double length = wf_length(wf_sub(b, a)), count = ceil(length / step);
    for (int i = 0; i < count; i++) {
        edge_point point = {wf_lerp(a, b, (i + 0.5) / count), length / count, kind, false};
        if (!WF_PUSH(context, points, point))
            abort();
    }
}

enum { BUCKETS = 1 << 18 };

/* `neighbour` counts through the 27 cells around the point's, from that one. */
static size_t bucket_of(wf_vec3 point, double reach, int neighbour) {
    static const int offsets[] = {0, -1, 1};
    int64_t x = (int64_t)floor(point.x / reach) + offsets[neighbour % 3];
    int64_t y = (int64_t)floor(point.y / reach) + offsets[neighbour / 3 % 3];
    int64_t z = (int64_t)floor(point.z / reach) + offsets[neighbour / 9];
    return ((uint64_t)x * 73856093 + (uint64_t)y * 19349663 + (uint64_t)z * 83492791) % BUCKETS;
}

static void match(wf_context *context, edge_points these, edge_points those, double reach) {
    uint32_t *first = wf_allocate_filled(context, BUCKETS, sizeof(uint32_t), 0xFF);
    uint32_t *next = WF_NEW(context, uint32_t, those.count);
    for (uint32_t i = 0; i < those.count; i++) {
        size_t bucket = bucket_of(those.items[i].point, reach, 0);
        next[i] = first[bucket];
        first[bucket] = i;
    }
    for (size_t i = 0; i < these.count; i++) {
        edge_point *own = &these.items[i];
        for (int cell = 0; cell < 27 && !own->matched; cell++) {
            for (uint32_t j = first[bucket_of(own->point, reach, cell)];
                 j != WF_NONE && !own->matched; j = next[j])
                own->matched = wf_length(wf_sub(own->point, those.items[j].point)) <= reach;
        }
    }
}

static double length_of(edge_points points, wf_edge_kind kind, bool matched_only) {
    double sum = 0;
    for (size_t i = 0; i < points.count; i++) {
        const edge_point *point = &points.items[i];
        sum += point->kind == kind && (point->matched || !matched_only) ? point->length : 0;
    }
    return sum;
}

static bool has_bore(const wf_faces *faces, const cJSON *bore) {
    double radius = cJSON_GetObjectItem(bore, "diameter")->valuedouble / 2;
    wf_vec3 point = point_of(cJSON_GetObjectItem(bore, "point"));
    wf_vec3 axis = point_of(cJSON_GetObjectItem(bore, "axis"));
    for (size_t i = 0; i < faces->primitives.count; i++) {
        const wf_primitive *found = &faces->primitives.items[i];
        if (found->geometry == WF_CYLINDER && fabs(found->radius - radius) < 0.005 * radius &&
            wf_length(wf_cross(found->axis, axis)) < 0.005 &&
            wf_length(wf_cross(wf_sub(found->origin, point), axis)) < 0.02 * radius)
            return true;
    }
    return false;
}

static void list_drawn(wf_context *context, const wf_surface *surface, const wf_faces *faces,
                       double step, edge_points *drawn) {
    for (uint32_t half_edge = 0; half_edge < surface->corners.count; half_edge++) {
        uint32_t other = surface->radial[half_edge];
        bool paired = other != half_edge && surface->radial[other] == half_edge;
        wf_edge_kind kind = paired ? faces->edge_kinds[half_edge] : WF_EDGE_SHARP;
        if (other >= half_edge && kind != WF_EDGE_SMOOTH)
            add_points(context, wf_surface_corner(surface, half_edge),
                       wf_surface_corner(surface, wf_next_half_edge(half_edge)), kind, step, drawn);
    }
}

score score_faces(wf_context *context, const wf_surface *surface, const wf_faces *faces,
                  const cJSON *truth) {
    score result = {0};
    const cJSON *bounds = cJSON_GetObjectItem(truth, "bounds")->child, *item;
    double reach = wf_length(wf_sub(point_of(bounds), point_of(bounds->next))) / 700;
    cJSON_ArrayForEach(item, cJSON_GetObjectItem(truth, "edges")) {
        bool is_sharp = !strcmp(cJSON_GetObjectItem(item, "kind")->valuestring, "sharp");
        for (const cJSON *a = cJSON_GetObjectItem(item, "points")->child; a->next; a = a->next)
            add_points(context, point_of(a), point_of(a->next),
                       is_sharp ? WF_EDGE_SHARP : WF_EDGE_TANGENT, reach / 2, &result.truth);
    }
    cJSON_ArrayForEach(item, cJSON_GetObjectItem(truth, "bores")) {
        result.bores++;
        result.bores_found += has_bore(faces, item);
    }
    list_drawn(context, surface, faces, reach / 2, &result.drawn);
    match(context, result.truth, result.drawn, reach);
    match(context, result.drawn, result.truth, reach);
    double sharp = length_of(result.truth, WF_EDGE_SHARP, false);
    double tangent = length_of(result.truth, WF_EDGE_TANGENT, false);
    result.sharp = 100 * length_of(result.truth, WF_EDGE_SHARP, true) / sharp;
    result.tangent = tangent > 0.05 * (sharp + tangent)
                         ? 100 * length_of(result.truth, WF_EDGE_TANGENT, true) / tangent
                         : NAN;
    result.right = 100 *
                   (length_of(result.drawn, WF_EDGE_SHARP, true) +
                    length_of(result.drawn, WF_EDGE_TANGENT, true)) /
                   (length_of(result.drawn, WF_EDGE_SHARP, false) +
                    length_of(result.drawn, WF_EDGE_TANGENT, false));
    return result;
}

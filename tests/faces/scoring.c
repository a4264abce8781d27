#include "scoring.h"

#include "../unit/support.h"
#include "core/read/read.h"
#include "core/surface/build.h"

#include <cjson/cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A point on an edge, which stands for a length of it. */
typedef struct {
    wf_vec3 point;
    double length;
    wf_edge_kind kind;
    bool matched; /* the other set has a point within reach */
} edge_point;

typedef WF_LIST(edge_point) edge_points;

static wf_vec3 point_of(const cJSON *list) {
    const cJSON *x = list->child;
    return (wf_vec3){x->valuedouble, x->next->valuedouble, x->next->next->valuedouble};
}

static truth read_truth(wf_context *context, wf_bytes json) {
    cJSON *root = cJSON_ParseWithLength(json.data, json.size);
    const cJSON *bounds = cJSON_GetObjectItem(root, "bounds")->child, *item;
    truth read = {.size = wf_length(wf_sub(point_of(bounds), point_of(bounds->next)))};
    cJSON_ArrayForEach(item, cJSON_GetObjectItem(root, "edges")) {
        bool is_sharp = !strcmp(cJSON_GetObjectItem(item, "kind")->valuestring, "sharp");
        for (const cJSON *a = cJSON_GetObjectItem(item, "points")->child; a->next; a = a->next) {
            true_edge edge = {point_of(a), point_of(a->next),
                              is_sharp ? WF_EDGE_SHARP : WF_EDGE_TANGENT};
            if (!WF_PUSH(context, &read.edges, edge))
                abort();
        }
    }
    cJSON_ArrayForEach(item, cJSON_GetObjectItem(root, "bores")) {
        wf_primitive bore = {WF_CYLINDER, point_of(cJSON_GetObjectItem(item, "point")),
                             point_of(cJSON_GetObjectItem(item, "axis")),
                             .radius = cJSON_GetObjectItem(item, "diameter")->valuedouble / 2};
        if (!WF_PUSH(context, &read.bores, bore))
            abort();
    }
    cJSON_Delete(root);
    return read;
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

enum { BUCKETS = 1 << 16 };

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
    for (size_t i = 0; those.count && i < these.count; i++) {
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

static bool has_bore(const wf_faces *faces, wf_primitive bore) {
    for (size_t i = 0; i < faces->primitives.count; i++) {
        const wf_primitive *found = &faces->primitives.items[i];
        if (found->geometry == WF_CYLINDER &&
            fabs(found->radius - bore.radius) < 0.005 * bore.radius &&
            wf_length(wf_cross(found->axis, bore.axis)) < 0.005 &&
            wf_length(wf_cross(wf_sub(found->origin, bore.origin), bore.axis)) < 0.02 * bore.radius)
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

static double percent(double part, double whole) {
    return whole > 0 ? 100 * part / whole : 100;
}

static score compare(wf_context *context, edge_points wanted, edge_points drawn, double reach) {
    match(context, wanted, drawn, reach);
    match(context, drawn, wanted, reach);
    double sharp = length_of(wanted, WF_EDGE_SHARP, false);
    double tangent = length_of(wanted, WF_EDGE_TANGENT, false);
    return (score){
        percent(length_of(wanted, WF_EDGE_SHARP, true), sharp),
        tangent > 0.05 * (sharp + tangent)
            ? percent(length_of(wanted, WF_EDGE_TANGENT, true), tangent)
            : NAN,
        percent(length_of(drawn, WF_EDGE_SHARP, true) + length_of(drawn, WF_EDGE_TANGENT, true),
                length_of(drawn, WF_EDGE_SHARP, false) + length_of(drawn, WF_EDGE_TANGENT, false)),
        0};
}

score score_model(wf_context *context, wf_bytes model, const truth *wanted) {
    wf_mesh mesh = {};
    wf_options body = {};
    wf_surface surface;
    wf_faces faces;
    if (!read_mesh(context, (wf_text){model.data, model.size}, WF_FORMAT_DETECT, &mesh, &body) ||
        !wf_mesh_finish(context, &mesh) || !wf_surface_build(context, &mesh, &surface) ||
        !wf_recover_faces(context, &mesh, &surface, nullptr, &faces))
        abort();
    double reach = wanted->size / 700;
    edge_points true_points = {}, drawn = {};
    for (size_t i = 0; i < wanted->edges.count; i++) {
        true_edge edge = wanted->edges.items[i];
        add_points(context, edge.from, edge.to, edge.kind, reach / 2, &true_points);
    }
    list_drawn(context, &surface, &faces, reach / 2, &drawn);
    score result = compare(context, true_points, drawn, reach);
    for (size_t i = 0; i < wanted->bores.count; i++)
        result.bores_missed += !has_bore(&faces, wanted->bores.items[i]);
    return result;
}

score score_file(const char *path) {
    char *beside = nullptr;
    assert_true(asprintf(&beside, "%.*s.json", (int)(strrchr(path, '.') - path), path) > 0);
    wf_bytes model = read_file(path), json = read_file(beside);
    wf_context *context = wf_context_create(nullptr);
    truth wanted = read_truth(context, json);
    score result = score_model(context, model, &wanted);
    wf_context_destroy(context);
    free_bytes(model);
    free_bytes(json);
    free(beside);
    return result;
}

void add_score(score_sheet *sheet, score part) {
    sheet->least_right = sheet->parts ? wf_min(sheet->least_right, part.right) : part.right;
    sheet->parts++;
    sheet->sharp += part.sharp;
    sheet->right += part.right;
    sheet->rounded_parts += isnan(part.tangent) ? 0U : 1U;
    sheet->tangent += isnan(part.tangent) ? 0 : part.tangent;
    sheet->bores_missed += part.bores_missed;
}

score mean_score(const score_sheet *sheet) {
    return (score){sheet->sharp / (double)sheet->parts,
                   sheet->tangent / (double)sheet->rounded_parts,
                   sheet->right / (double)sheet->parts, sheet->bores_missed};
}

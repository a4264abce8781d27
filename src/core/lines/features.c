#include "core/lines/features.h"

#include "core/base/parallel.h"
#include "core/surface/faces/faces.h"

enum { SLICE = 1 << 13 };

/* A copy of what the inner loop reads, so that it stays in registers. */
typedef struct {
    wf_surface surface;
    float crease_bend;
    const int8_t *facing;
    const uint8_t *edge_kinds;
    uint8_t line_kinds[2][3]; /* by whether the edge is a contour, and by its wf_edge_kind */
} selector;

static selector selector_for(const wf_edge_rule *rule) {
    return (selector){*rule->scene->surface,
                      wf_crease_bend(rule->crease),
                      rule->scene->facing,
                      rule->edge_kinds,
                      {{[WF_EDGE_SMOOTH] = WF_LINE_UNDRAWN,
                        [WF_EDGE_SHARP] = WF_LINE_EDGE,
                        [WF_EDGE_TANGENT] = rule->tangents ? WF_LINE_TANGENT : WF_LINE_UNDRAWN},
                       {WF_LINE_OUTLINE, WF_LINE_OUTLINE, WF_LINE_OUTLINE}}};
}

/* Which side of the edge a face lies on, as seen, relative to the leader's direction. */
static inline int wing_of(const selector *select, uint32_t leader, uint32_t half_edge) {
    int facing = (int)select->facing[half_edge / 3];
    return wf_wound_alike(&select->surface, leader, half_edge) ? -facing : facing;
}

/* An edge is a contour if it has faces on one side only, as seen. Edge-on faces do not count. */
static bool is_contour(const selector *select, uint32_t leader) {
    bool left = false, right = false;
    uint32_t half_edge = leader;
    do {
        left |= wing_of(select, leader, half_edge) > 0;
        right |= wing_of(select, leader, half_edge) < 0;
    } while ((half_edge = select->surface.radial[half_edge]) != leader);
    return left != right;
}

/* An edge is a crease unless the leader's face goes on smoothly, and every other face doubles one
 * of those two. So a border is one too. */
static bool is_crease(const selector *select, uint32_t leader) {
    const wf_surface *surface = &select->surface;
    if (select->edge_kinds && wf_has_two_faces(&select->surface, leader))
        return select->edge_kinds[leader] == WF_EDGE_SHARP;
    uint32_t second = WF_NONE;
    for (uint32_t other = surface->radial[leader]; other != leader;
         other = surface->radial[other]) {
        if (wf_bend(surface, leader, other) > WF_DOUBLED)
            continue;
        if (second == WF_NONE)
            second = other;
        else if (wf_bend(surface, second, other) <= WF_DOUBLED)
            return true;
    }
    return second == WF_NONE || wf_bend(surface, leader, second) > select->crease_bend;
}

/* Nearly every edge has two faces. This judges those with no guessed branch. */
static inline wf_line_kind kind_between_two(const selector *select, uint32_t half_edge,
                                            bool alike) {
    const wf_normal *normals = select->surface.normals;
    uint32_t other = select->surface.radial[half_edge];
    bool folded = select->facing[half_edge / 3] !=
                  (alike ? select->facing[other / 3] : -select->facing[other / 3]);
    static_assert(WF_EDGE_SHARP == true, "a comparison gives the kind");
    unsigned edge =
        select->edge_kinds
            ? select->edge_kinds[half_edge]
            : (alike ? wf_bend_between(normals[half_edge / 3], normals[other / 3])
                     : wf_bend(&select->surface, half_edge, other)) > select->crease_bend;
    return select->line_kinds[folded][edge];
}

static inline wf_line_kind kind_of(const selector *select, uint32_t leader) {
    if (__builtin_expect(select->surface.is_closed || wf_is_paired(&select->surface, leader), true))
        return kind_between_two(select, leader, true);
    return wf_has_two_faces(&select->surface, leader) ? kind_between_two(select, leader, false)
           : is_contour(select, leader)               ? WF_LINE_OUTLINE
           : is_crease(select, leader)                ? WF_LINE_EDGE
                                                      : WF_LINE_UNDRAWN;
}

typedef struct {
    uint32_t leader;
    wf_line_kind kind;
} feature;

typedef WF_LIST(feature) feature_list;

static bool list_features(wf_context *context, void *shared, wf_slice slice, void *found) {
    const selector select = *(selector *)shared;
    enum { BATCH = 768 };
    uint32_t leaders[BATCH] = {};
    for (uint32_t first = 3 * (uint32_t)slice.begin; first < 3 * slice.end; first += BATCH) {
        uint32_t count = 0, end = (uint32_t)wf_min_size(first + BATCH, 3 * slice.end);
        for (uint32_t half_edge = first; half_edge < end; half_edge++) {
            leaders[count] = half_edge;
            count += select.surface.radial[half_edge] >= half_edge;
        }
        feature batch[BATCH];
        size_t drawn = 0;
        for (uint32_t i = 0; i < count; i++) {
            batch[drawn] = (feature){leaders[i], kind_of(&select, leaders[i])};
            drawn += batch[drawn].kind != WF_LINE_UNDRAWN;
        }
        if (drawn > 0 && !WF_APPEND(context, (feature_list *)found, batch, drawn))
            return false;
    }
    return true;
}

uint32_t wf_part_to_tag(const wf_edge_rule *rule, uint32_t triangle) {
    const wf_scene *scene = rule->scene;
    return rule->parts && scene->mesh->parts.runs.count
               ? wf_run_of_face(&scene->mesh->parts, scene->surface->face_of[triangle])->part
               : 0;
}

bool wf_add_features(wf_context *context, const wf_edge_rule *rule, wf_lines *lines) {
    selector select = selector_for(rule);
    const uint32_t *corners = select.surface.corners.items;
    feature_list features = {};
    size_t count = wf_surface_triangle_count(&select.surface);
    if (!WF_COLLECT(context, count, wf_slice_size(count, SLICE), list_features, &select,
                    &features) ||
        !WF_RESERVE(context, &lines->ends, 2 * features.count))
        return false;
    for (size_t i = 0; i < features.count; i++) {
        feature own = features.items[i];
        wf_line_kind kind =
            own.kind == WF_LINE_OUTLINE && !rule->outlines ? WF_LINE_EDGE : own.kind;
        if (!wf_add_line(context, lines, corners[own.leader],
                         corners[wf_next_half_edge(own.leader)],
                         wf_tag_for(kind, wf_part_to_tag(rule, own.leader / 3))))
            return false;
    }
    WF_LIST_FREE(context, &features);
    return true;
}

bool wf_is_feature_edge(const wf_edge_rule *rule, uint32_t half_edge) {
    selector select = selector_for(rule);
    return is_contour(&select, half_edge) || is_crease(&select, half_edge);
}

bool wf_select_contours(wf_context *context, const wf_scene *scene, wf_indices *lines) {
    wf_lines found = {.ends = *lines};
    bool added = wf_add_features(context, &(wf_edge_rule){scene, .crease = WF_PI}, &found);
    *lines = found.ends;
    return added;
}

static bool list_edges_in_sight(wf_context *context, void *shared, wf_slice slice, void *found) {
    const selector select = *(selector *)shared;
    const uint32_t *corners = select.surface.corners.items;
    wf_indices *lines = found;
    if (!WF_RESERVE(context, lines, 6 * (slice.end - slice.begin)))
        return false;
    for (uint32_t half_edge = 3 * (uint32_t)slice.begin; half_edge < 3 * slice.end; half_edge++) {
        uint32_t other = select.surface.radial[half_edge];
        bool inner = wf_has_two_faces(&select.surface, half_edge) &&
                     !(select.facing[half_edge / 3] | select.facing[other / 3]) &&
                     wf_bend(&select.surface, half_edge, other) <= WF_FOLDED_SHUT;
        lines->items[lines->count] = corners[half_edge];
        lines->items[lines->count + 1] = corners[wf_next_half_edge(half_edge)];
        lines->count += other >= half_edge && !inner ? 2 : 0;
    }
    return true;
}

bool wf_select_edges_in_sight(wf_context *context, const wf_scene *scene, wf_indices *lines) {
    selector select = selector_for(&(wf_edge_rule){.scene = scene});
    return WF_COLLECT(context, wf_surface_triangle_count(scene->surface), SLICE,
                      list_edges_in_sight, &select, lines);
}

/* Sweep and prune. An axis is keyed by its point nearest the model's middle, which is the same
 * wherever along it a face lies, so only faces with close keys need to be compared. */
#include "core/drafting/axes.h"

#include <stdlib.h>

/* In radians. The fit to a short hole in a file of few digits can lean this much. */
static constexpr double LEAST_TILT = 0.005;

typedef struct {
    double key;
    uint32_t primitive;
    wf_vec3 centre; /* the point of its axis beside the face, where a fit is best */
    bool taken;
} entry;

typedef WF_LIST(entry) entries;

static int by_key(const void *left, const void *right) {
    const entry *a = left, *b = right;
    return a->key != b->key ? wf_compare(a->key, b->key) : wf_compare(a->primitive, b->primitive);
}

static wf_vec3 foot(const wf_primitive *face, wf_vec3 point) {
    return wf_add(face->origin,
                  wf_scale(face->axis, wf_dot(wf_sub(point, face->origin), face->axis)));
}

static wf_axis axis_of(const wf_primitive *face, wf_vec3 centre) {
    wf_vec3 direction = face->axis;
    int main = wf_main_axis(direction);
    if (wf_length(wf_cross(direction, wf_axis_direction(main))) < LEAST_TILT)
        direction = wf_axis_direction(main);
    else if (wf_coordinate(direction, main) < 0)
        direction = wf_scale(direction, -1);
    wf_vec3 across = wf_unit(wf_cross(direction, wf_axis_direction((main + 1) % 3)));
    return (wf_axis){centre, direction, {across, wf_cross(direction, across)}};
}

static bool are_coaxial(const wf_primitive *faces, const entry *a, const entry *b,
                        double tolerance) {
    const wf_primitive *first = &faces[a->primitive], *second = &faces[b->primitive];
    double reach = tolerance + WF_SAME_RADIUS * wf_min(fabs(first->radius), fabs(second->radius));
    return wf_length(wf_cross(first->axis, second->axis)) < WF_SAME_RADIUS &&
           wf_min(wf_length(wf_sub(foot(first, b->centre), b->centre)),
                  wf_length(wf_sub(foot(second, a->centre), a->centre))) < reach;
}

/* Uses `round_of` to mark the primitives that it has met. */
static bool list_faces(wf_context *context, const wf_model *model, uint32_t *round_of,
                       entries *list) {
    const wf_vec3 askew = {0.7548776662466927, 0.5698402909980532, 0.324717957244746};
    wf_vec3 middle = wf_box_middle(model->mesh.bounds);
    for (size_t triangle = 0; triangle < wf_surface_triangle_count(&model->surface); triangle++) {
        uint32_t index = model->faces.primitive_of[triangle];
        if (index == WF_NONE || round_of[index] != WF_NONE)
            continue;
        const wf_primitive *face = &model->faces.primitives.items[index];
        if (!wf_is_revolved(face->geometry))
            continue;
        round_of[index] = 0;
        entry found = {wf_dot(wf_sub(foot(face, middle), middle), askew), index,
                       foot(face, wf_surface_corner(&model->surface, 3 * triangle)), false};
        if (!WF_PUSH(context, list, found))
            return false;
    }
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, by_key);
    return true;
}

static bool gather(wf_context *context, const wf_model *model, entries list, size_t leader,
                   uint32_t *round_of, wf_rounds *rounds) {
    const wf_primitive *faces = model->faces.primitives.items;
    const entry *lead = &list.items[leader];
    double window = WF_SAME_RADIUS * wf_box_diagonal(model->mesh.bounds);
    size_t first = leader, at;
    while (first > 0 && lead->key - list.items[first - 1].key < window)
        first--;
    for (at = first; at < list.count && list.items[at].key - lead->key <= window; at++) {
        entry *other = &list.items[at];
        if (other->taken || (at != leader && !are_coaxial(faces, lead, other, rounds->tolerance)))
            continue;
        other->taken = true;
        round_of[other->primitive] = (uint32_t)rounds->list.count;
        wf_round round = {&faces[other->primitive], (uint32_t)rounds->axes.count,
                          .ends = {INFINITY, -INFINITY}};
        if (!WF_PUSH(context, &rounds->list, round))
            return false;
    }
    return WF_PUSH(context, &rounds->axes, axis_of(&faces[lead->primitive], lead->centre)) &&
           wf_poll(context, at - first);
}

uint32_t *wf_gather_by_axis(wf_context *context, const wf_model *model, wf_rounds *rounds) {
    const wf_primitives *faces = &model->faces.primitives;
    uint32_t *round_of = wf_allocate_filled(context, faces->count, sizeof *round_of, 0xFF);
    entries list = {};
    if (!round_of || !list_faces(context, model, round_of, &list))
        return nullptr;
    /* Cylinders lead first: their axes are the best known. */
    for (int any = 0; any < 2; any++)
        for (size_t i = 0; i < list.count; i++)
            if (!list.items[i].taken &&
                (any || faces->items[list.items[i].primitive].geometry == WF_CYLINDER) &&
                !gather(context, model, list, i, round_of, rounds))
                return nullptr;
    WF_LIST_FREE(context, &list);
    return round_of;
}

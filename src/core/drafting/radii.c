/* The radii of a model besides those of its holes and steps. A fillet is a strip of a cylinder or a
 * torus that meets its neighbours smoothly on both sides. The commonest comes first; then come
 * bosses and other arcs, by how much of them there is to see. */
#include "core/drafting/measures.h"

#include <stdlib.h>

/* Of a turn. A cylinder that turns farther is the end of a slot or of a lug. */
#define WIDEST_FILLET 0.4
/* Of a turn. A shorter arc has no radius that a gauge could check. */
#define SHORTEST_ARC 0.05

/* One face or boss. */
typedef struct {
    double radius, length;
    bool fillet, boss;
    const wf_round *round; /* NULL for a boss */
    const wf_axis *axis;
    double height; /* of its middle, along the axis */
} sample;

typedef WF_LIST(sample) samples;

/* Samples of one radius. */
typedef struct {
    const sample *first;
    size_t count, fillets;
    double length;
} group;

static bool sample_round(const wf_round *round, const wf_axis *axis, sample *found) {
    const wf_primitive *face = round->primitive;
    double share = wf_sector_share(round->sectors);
    *found =
        (sample){.round = round, .axis = axis, .height = (round->ends[0] + round->ends[1]) / 2};
    if (face->geometry == WF_TORUS) {
        found->radius = found->length = face->tube;
        found->fillet = round->tangent_length > 2 * round->sharp_length;
        return found->fillet;
    }
    found->radius = face->radius;
    found->length = 2 * WF_PI * share * face->radius;
    found->fillet =
        share < WIDEST_FILLET && round->tangent_length > 1.2 * (round->ends[1] - round->ends[0]);
    return face->geometry == WF_CYLINDER && !round->in_barrel &&
           (found->fillet || share > SHORTEST_ARC);
}

static bool take_samples(wf_context *context, const wf_rounds *rounds, wf_barrels barrels,
                         const wf_measures *measures, samples *list) {
    for (const wf_round *round = rounds->list.items;
         round < rounds->list.items + rounds->list.count; round++) {
        sample found;
        if (sample_round(round, &rounds->axes.items[round->axis], &found) &&
            !WF_PUSH(context, list, found))
            return false;
    }
    for (size_t i = 0; i < barrels.count; i++) {
        const wf_barrel *barrel = &barrels.items[i];
        sample boss = {barrel->radius, 2 * WF_PI * barrel->radius, .boss = true,
                       .axis = &rounds->axes.items[barrel->axis],
                       .height = (barrel->ends[0].at + barrel->ends[1].at) / 2};
        bool is_step = measures->steps.count && measures->steps.items->axis == barrel->axis;
        if (!barrel->concave && !is_step && !WF_PUSH(context, list, boss))
            return false;
    }
    return true;
}

static int by_radius(const void *left, const void *right) {
    const sample *a = left, *b = right;
    int order = a->boss != b->boss ? a->boss - b->boss : wf_order(a->radius, b->radius);
    order = order ? order : (a->axis > b->axis) - (a->axis < b->axis);
    return order ? order : wf_order(a->height, b->height);
}

static int by_length(const void *left, const void *right) {
    const group *a = left, *b = right;
    return a->length != b->length ? wf_order(b->length, a->length) : by_radius(a->first, b->first);
}

/* A whole ring shows its profile at both edges of a view from the side. */
static wf_arc ring_arc(const sample *own, int quarter) {
    const wf_round *ring = own->round;
    const wf_primitive *face = ring->primitive;
    const wf_axis *axis = own->axis;
    double height = wf_dot(wf_sub(face->origin, axis->origin), axis->direction);
    wf_vec3 side = wf_scale(axis->across[quarter / 2], quarter % 2 ? -1 : 1);
    wf_vec3 way =
        wf_unit(wf_add(wf_scale(side, (ring->radii[0] + ring->radii[1]) / 2 - face->radius),
                       wf_scale(axis->direction, own->height - height)));
    wf_vec3 centre = wf_add(wf_along(axis, height), wf_scale(side, face->radius));
    bool along_way = (wf_dot(way, side) > 0) != ring->concave;
    return (wf_arc){wf_add(centre, wf_scale(way, face->tube)), wf_scale(way, along_way ? 1 : -1),
                    axis->across[1 - quarter / 2]};
}

static wf_arc cylinder_arc(const sample *own, int quarter) {
    const wf_axis *axis = own->axis;
    wf_vec3 way = own->round ? own->round->middle
                             : wf_unit(wf_add(wf_scale(axis->across[0], quarter % 2 ? -1 : 1),
                                              wf_scale(axis->across[1], quarter / 2 ? -1 : 1)));
    return (wf_arc){wf_add(wf_along(axis, own->height), wf_scale(way, own->radius)),
                    wf_scale(way, own->round && own->round->concave ? -1 : 1), axis->direction};
}

static bool add_radius(wf_context *context, const group *alike, wf_measures *measures) {
    wf_radius *radius = &measures->radii[measures->radius_count++];
    *radius = (wf_radius){alike->first[alike->count / 2].radius, alike->count,
                          .boss = alike->first->boss};
    for (const sample *own = alike->first; own < alike->first + alike->count; own++) {
        bool ring = own->round && own->round->primitive->geometry == WF_TORUS;
        int arcs = own->boss ? 4 : !ring ? 1 : wf_sector_share(own->round->sectors) == 1 ? 4 : 0;
        for (int i = 0; i < arcs; i++)
            if (!WF_PUSH(context, &radius->arcs, ring ? ring_arc(own, i) : cylinder_arc(own, i)))
                return false;
    }
    return true;
}

bool wf_find_radii(wf_context *context, const wf_rounds *rounds, wf_barrels barrels,
                   wf_measures *measures) {
    samples list = {0};
    if (!rounds->list.count || !take_samples(context, rounds, barrels, measures, &list) ||
        !list.count)
        return !wf_failed(context);
    qsort(list.items, list.count, sizeof *list.items, by_radius);
    group *groups = WF_NEW_ZEROED(context, group, list.count), *last = groups, *commonest = groups;
    if (!groups)
        return false;
    last->first = list.items;
    for (const sample *own = list.items; own < list.items + list.count; own++) {
        if (own->boss != last->first->boss ||
            own->radius > last->first->radius * (1 + WF_SAME_RADIUS))
            (++last)->first = own;
        last->count++;
        last->fillets += own->fillet;
        last->length += own->length;
        commonest = last->fillets >= commonest->fillets ? last : commonest;
    }
    measures->has_fillets = commonest->fillets > 0;
    if (measures->has_fillets)
        commonest->length = INFINITY;
    qsort(groups, (size_t)(last - groups) + 1, sizeof *groups, by_length);
    for (const group *own = groups; own <= last && measures->radius_count < WF_MOST_RADII; own++)
        if (!add_radius(context, own, measures))
            return false;
    return true;
}

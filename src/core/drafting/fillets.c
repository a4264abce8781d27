/* A fillet is a strip of a cylinder or a torus that meets its neighbours smoothly on both sides. */
#include "core/drafting/measures.h"

#include <stdlib.h>

/* Of a turn. A cylinder that turns farther is the end of a slot or of a lug. */
#define WIDEST_FILLET 0.4

/* 0 if it is no fillet. */
static double fillet_radius(const wf_round *round) {
    const wf_primitive *face = round->primitive;
    if (face->geometry == WF_TORUS)
        return round->tangent_length > 2 * round->sharp_length ? face->tube : 0;
    bool smooth = round->tangent_length > 1.2 * (round->ends[1] - round->ends[0]);
    return face->geometry == WF_CYLINDER && smooth &&
                   wf_sector_share(round->sectors) < WIDEST_FILLET
               ? face->radius
               : 0;
}

static int by_value(const void *a, const void *b) {
    return wf_order(*(const double *)a, *(const double *)b);
}

static bool find_commonest(wf_context *context, const wf_rounds *rounds, wf_measures *measures) {
    double *radii = WF_NEW(context, double, rounds->list.count);
    if (!radii)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < rounds->list.count; i++)
        if ((radii[count] = fillet_radius(&rounds->list.items[i])) > 0)
            count++;
    qsort(radii, count, sizeof *radii, by_value);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && radii[end] <= radii[first] * (1 + WF_SAME_RADIUS))
            end++;
        if (end - first >= measures->fillet_count) {
            measures->fillet_count = end - first;
            measures->fillet_radius = radii[(first + end) / 2];
        }
    }
    return true;
}

/* A whole ring shows its profile at both edges of a view from the side. */
static bool add_ring(wf_context *context, const wf_axis *axis, const wf_round *ring,
                     wf_measures *measures) {
    const wf_primitive *face = ring->primitive;
    double height = wf_dot(wf_sub(face->origin, axis->origin), axis->direction);
    for (int i = 0; i < 4; i++) {
        wf_vec3 side = wf_scale(axis->across[i / 2], i % 2 ? -1 : 1);
        wf_vec3 way = wf_unit(
            wf_add(wf_scale(side, (ring->radii[0] + ring->radii[1]) / 2 - face->radius),
                   wf_scale(axis->direction, (ring->ends[0] + ring->ends[1]) / 2 - height)));
        wf_vec3 centre = wf_add(wf_along(axis, height), wf_scale(side, face->radius));
        bool along_way = (wf_dot(way, side) > 0) != ring->concave;
        wf_fillet_arc arc = {wf_add(centre, wf_scale(way, face->tube)),
                             wf_scale(way, along_way ? 1 : -1), axis->across[1 - i / 2]};
        if (!WF_PUSH(context, &measures->fillet_arcs, arc))
            return false;
    }
    return true;
}

bool wf_find_fillets(wf_context *context, const wf_rounds *rounds, wf_measures *measures) {
    if (!find_commonest(context, rounds, measures))
        return false;
    for (size_t i = 0; measures->fillet_count && i < rounds->list.count; i++) {
        const wf_round *round = &rounds->list.items[i];
        const wf_axis *axis = &rounds->axes.items[round->axis];
        double radius = fillet_radius(round);
        if (fabs(radius - measures->fillet_radius) > WF_SAME_RADIUS * radius)
            continue;
        if (round->primitive->geometry == WF_TORUS) {
            if (wf_sector_share(round->sectors) == 1 && !add_ring(context, axis, round, measures))
                return false;
            continue;
        }
        wf_vec3 centre = wf_along(axis, (round->ends[0] + round->ends[1]) / 2);
        wf_fillet_arc arc = {wf_add(centre, wf_scale(round->middle, radius)),
                             wf_scale(round->middle, round->concave ? -1 : 1), axis->direction};
        if (!WF_PUSH(context, &measures->fillet_arcs, arc))
            return false;
    }
    return true;
}

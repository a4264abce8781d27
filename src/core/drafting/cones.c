/* A file may cut one cone into several faces, so those with the same ends are pooled. */
#include "core/drafting/cones.h"

#include <stdlib.h>

/* Of a turn. A slot or a keyway may take some of a convex cone; a hole must be whole. */
static constexpr double LEAST_OF_A_SHAFT = 0.8;

static int by_place(const void *left, const void *right) {
    const wf_round *a = left, *b = right;
    int order = wf_compare(a->axis, b->axis);
    order = order ? order : a->concave - b->concave;
    order = order ? order : wf_compare(a->ends[0] + a->ends[1], b->ends[0] + b->ends[1]);
    return order ? order : wf_compare(a->radii[0], b->radii[0]);
}

static bool are_one(const wf_round *a, const wf_round *b, double tolerance) {
    double apart = 0;
    for (int end = 0; end < 2; end++)
        apart += fabs(a->ends[end] - b->ends[end]) + fabs(a->radii[end] - b->radii[end]);
    return a->axis == b->axis && a->concave == b->concave && apart < 4 * tolerance;
}

bool wf_find_cones(wf_context *context, const wf_rounds *rounds, wf_cones *cones) {
    WF_LIST(wf_round) faces = {};
    for (size_t i = 0; i < rounds->list.count; i++)
        if (rounds->list.items[i].primitive->geometry == WF_CONE &&
            !WF_PUSH(context, &faces, rounds->list.items[i]))
            return false;
    if (faces.count)
        qsort(faces.items, faces.count, sizeof *faces.items, by_place);
    for (size_t i = 0; i < faces.count;) {
        wf_round sum = faces.items[i];
        while (++i < faces.count && are_one(&sum, &faces.items[i], rounds->tolerance))
            wf_add_sectors(&sum.sectors, faces.items[i].sectors);
        wf_cone cone = {
            sum.axis, sum.concave, {sum.ends[0], sum.ends[1]}, {sum.radii[0], sum.radii[1]}};
        if (wf_sector_share(sum.sectors) >= (sum.concave ? 1 : LEAST_OF_A_SHAFT) &&
            !WF_PUSH(context, cones, cone))
            return false;
    }
    WF_LIST_FREE(context, &faces);
    return true;
}

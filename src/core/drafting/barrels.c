/* A file may cut one cylinder into several faces, and other features may interrupt it. So faces
 * are pooled by axis and radius, and then split where there is a gap along the axis. */
#include "core/drafting/barrels.h"

#include <stdlib.h>

/* A rim has a floor if this share of it does: a printed counterbore's floor is only two bridges. */
static constexpr double LEAST_FLOOR = 0.25;
/* A cone that is longer than this share of a shaft's radius is a taper, and no chamfer. */
static constexpr double LONGEST_CHAMFER = 0.5;

typedef struct {
    wf_context *context;
    wf_rounds *rounds;
    wf_probe *probe;
    wf_barrels *barrels;
    const wf_round *others, *others_end; /* the cones and tori on the axis */
} job;

static bool is_cylinder(const wf_round *round) {
    return round->primitive->geometry == WF_CYLINDER;
}

static int by_start(const void *left, const void *right) {
    const wf_round *a = left, *b = right;
    return a->ends[0] != b->ends[0] ? wf_compare(a->ends[0], b->ends[0])
                                    : (a->primitive > b->primitive) - (a->primitive < b->primitive);
}

static int by_size(const void *left, const void *right) {
    const wf_round *a = left, *b = right;
    int order = wf_compare(a->axis, b->axis);
    order = order ? order : is_cylinder(b) - is_cylinder(a);
    order = order ? order : a->concave - b->concave;
    order = order ? order : wf_compare(a->primitive->radius, b->primitive->radius);
    return order ? order : by_start(a, b);
}

static void pool(wf_round *sum, const wf_round *more, double tolerance) {
    wf_add_sectors(&sum->sectors, more->sectors);
    for (int end = 0; end < 2; end++) {
        double beyond = (more->ends[end] - sum->ends[end]) * (end ? 1 : -1);
        if (beyond > tolerance)
            sum->floors[end] = 0;
        if (beyond >= -tolerance)
            sum->floors[end] += more->floors[end];
        if (beyond > 0)
            sum->ends[end] = more->ends[end];
    }
}

/* Follows a barrel's end over the chamfer or fillet there, if any. */
static void follow_end(const job *work, wf_barrel *barrel, int which) {
    wf_barrel_end *end = &barrel->ends[which];
    double tolerance = work->rounds->tolerance + WF_SAME_RADIUS * barrel->radius;
    for (const wf_round *next = work->others; next < work->others_end; next++) {
        bool cone = next->primitive->geometry == WF_CONE;
        if (next->concave != barrel->concave || fabs(next->ends[!which] - end->at) > tolerance ||
            fabs(next->radii[!which] - barrel->radius) > tolerance ||
            wf_sector_share(next->sectors) < 0.4)
            continue;
        /* A blind hole's depth leaves out the drill's point, and a taper is a hole by itself. */
        if (barrel->concave
                ? cone && (end->closed || fabs(next->primitive->slope) <= WF_STEEPEST_TAPER)
                : next->ends[1] - next->ends[0] > LONGEST_CHAMFER * barrel->radius)
            continue;
        end->face = next->ends[which];
        if (cone && barrel->concave) {
            end->sink = next->radii[which];
            end->slope = fabs(next->primitive->slope);
        }
    }
}

static bool continues(const job *work, const wf_barrel *last, const wf_barrel *next) {
    const wf_axis *axis = &work->rounds->axes.items[next->axis];
    if (!next->concave || last->ends[1].closed || next->ends[0].closed)
        return false;
    return wf_is_clear(work->context, work->probe, wf_along(axis, last->ends[1].at),
                       wf_along(axis, next->ends[0].at));
}

static bool add_barrel(const job *work, const wf_round *sum, bool after_another) {
    wf_barrel barrel = {sum->axis, sum->concave, .radius = sum->primitive->radius};
    for (int end = 0; end < 2; end++) {
        bool closed = sum->concave && sum->floors[end] > LEAST_FLOOR * 2 * WF_PI * barrel.radius;
        barrel.ends[end] = (wf_barrel_end){sum->ends[end], sum->ends[end], .closed = closed};
        follow_end(work, &barrel, end);
    }
    wf_barrel *last = after_another ? &work->barrels->items[work->barrels->count - 1] : nullptr;
    if (last && continues(work, last, &barrel))
        last->ends[1] = barrel.ends[1];
    else if (!WF_PUSH(work->context, work->barrels, barrel))
        return false;
    return !wf_failed(work->context) &&
           wf_poll(work->context, (size_t)(work->others_end - work->others));
}

/* For cylinders of one axis, side and radius. */
static bool add_barrels(const job *work, wf_round *faces, size_t count) {
    double tolerance = work->rounds->tolerance;
    size_t before = work->barrels->count;
    qsort(faces, count, sizeof *faces, by_start);
    wf_round all = faces[0];
    for (size_t i = 0; i < count;) {
        wf_round sum = faces[i];
        while (++i < count && faces[i].ends[0] <= sum.ends[1] + tolerance)
            pool(&sum, &faces[i], tolerance);
        pool(&all, &sum, tolerance);
        if (wf_sector_share(sum.sectors) == 1 &&
            !add_barrel(work, &sum, work->barrels->count > before))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        faces[i].in_barrel = wf_sector_share(all.sectors) == 1;
    /* Half shells on alternate sides, as in a printed hinge, hold a pin as a bore does. */
    return work->barrels->count > before || wf_sector_share(all.sectors) < 1 ||
           add_barrel(work, &all, false);
}

bool wf_find_barrels(wf_context *context, wf_rounds *rounds, wf_probe *probe, wf_barrels *barrels) {
    if (!rounds->list.count)
        return true;
    wf_round *at = rounds->list.items, *end = at + rounds->list.count;
    qsort(at, rounds->list.count, sizeof *at, by_size);
    while (at < end) {
        wf_round *others = at, *others_end;
        while (others < end && others->axis == at->axis && is_cylinder(others))
            others++;
        for (others_end = others; others_end < end && others_end->axis == at->axis;)
            others_end++;
        job work = {context, rounds, probe, barrels, others, others_end};
        for (wf_round *next = at; at < others; at = next) {
            while (++next < others && wf_is_same_cylinder(at, next))
                continue;
            if (!add_barrels(&work, at, (size_t)(next - at)))
                return false;
        }
        at = others_end;
    }
    return true;
}

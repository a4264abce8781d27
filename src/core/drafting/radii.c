/* The radii of a model besides those of its holes and steps. A fillet is a strip of a cylinder or a
 * torus that meets its neighbours smoothly on both sides. The commonest comes first; then come
 * the others, by how much of them there is to see. */
#include "core/drafting/measures.h"

#include <stdlib.h>

/* Of a turn. A cylinder that turns farther is no fillet. */
static constexpr double WIDEST_FILLET = 0.4;
/* Of a turn. An arc of about half or more has a centre that matters, as a slot's end has. */
static constexpr double SHORTEST_CENTRED = 0.47;
/* Of a turn. A shorter arc has no radius that a gauge could check. */
static constexpr double SHORTEST_ARC = 0.05;
/* Of the square of the model's size. Arcs with less area are details, as in embossed lettering. */
static constexpr double LEAST_AREA = 2e-4;

/* One face, or the faces of one centred arc. */
typedef struct {
    wf_radius_kind kind;
    double radius, area;
    bool fillet;
    const wf_round *ring; /* a torus, which has an arc on each side; else null */
    const wf_axis *axis;  /* of the ring */
    wf_arc arc;
    size_t serial;
} sample;

typedef WF_LIST(sample) samples;

/* Samples of one kind and radius. */
typedef struct {
    const sample *first;
    size_t count, fillets;
    double area;
} group;

static bool add_sample(wf_context *context, samples *list, sample found) {
    found.serial = list->count;
    return WF_PUSH(context, list, found);
}

static double cylinder_area(const wf_round *round) {
    return 2 * WF_PI * wf_sector_share(round->sectors) * round->primitive->radius *
           (round->ends[1] - round->ends[0]);
}

static sample sample_cylinder(const wf_round *round, const wf_axis *axis) {
    double share = wf_sector_share(round->sectors), length = round->ends[1] - round->ends[0];
    return (sample){WF_RADIUS_PLAIN, round->primitive->radius, cylinder_area(round),
                    .fillet = share < WIDEST_FILLET && round->tangent_length > 1.2 * length,
                    .arc = {wf_along(axis, round->ends[0] + length / 2), round->middle,
                            axis->direction, WF_PI * share, length / 2, .concave = round->concave}};
}

/* For cylinders of one axis, side and radius. */
static bool sample_cylinders(wf_context *context, const wf_round *faces, size_t count,
                             const wf_axis *axis, samples *list) {
    const wf_round *largest = faces;
    wf_sectors all = {};
    double area = 0;
    for (const wf_round *own = faces; own < faces + count; own++) {
        wf_add_sectors(&all, own->sectors);
        area += cylinder_area(own);
        largest = cylinder_area(own) > cylinder_area(largest) ? own : largest;
    }
    if (wf_sector_share(all) >= SHORTEST_CENTRED) {
        sample found = sample_cylinder(largest, axis);
        return add_sample(context, list,
                          (sample){WF_RADIUS_CENTRED, found.radius, area, .arc = found.arc});
    }
    for (const wf_round *own = faces; own < faces + count; own++) {
        sample found = sample_cylinder(own, axis);
        if ((found.fillet || wf_sector_share(own->sectors) > SHORTEST_ARC) &&
            !add_sample(context, list, found))
            return false;
    }
    return true;
}

static bool sample_rounds(wf_context *context, const wf_rounds *rounds, samples *list) {
    const wf_round *faces = rounds->list.items;
    for (size_t first = 0, end = 0; first < rounds->list.count; first = end) {
        const wf_round *round = &faces[end++];
        const wf_axis *axis = &rounds->axes.items[round->axis];
        const wf_primitive *face = round->primitive;
        if (face->geometry == WF_CYLINDER) {
            while (end < rounds->list.count && wf_is_same_cylinder(round, &faces[end]))
                end++;
            if (!round->in_barrel && !sample_cylinders(context, round, end - first, axis, list))
                return false;
        } else if (face->geometry == WF_TORUS && round->tangent_length > 2 * round->sharp_length) {
            sample ring = {WF_RADIUS_PLAIN, face->tube,    face->tube * round->tangent_length / 2,
                           .fillet = true,  .ring = round, .axis = axis};
            if (!add_sample(context, list, ring))
                return false;
        }
    }
    return true;
}

static bool sample_bosses(wf_context *context, const wf_rounds *rounds, wf_barrels barrels,
                          const wf_measures *measures, samples *list) {
    for (size_t i = 0; i < barrels.count; i++) {
        const wf_barrel *barrel = &barrels.items[i];
        const wf_axis *axis = &rounds->axes.items[barrel->axis];
        double length = barrel->ends[1].at - barrel->ends[0].at;
        sample boss = {WF_RADIUS_BOSS, barrel->radius, 2 * WF_PI * barrel->radius * length,
                       .arc = {wf_along(axis, barrel->ends[0].at + length / 2),
                               wf_unit(wf_add(axis->across[0], axis->across[1])), axis->direction,
                               WF_PI, length / 2, .concave = false}};
        bool is_step = measures->steps.count && measures->steps.items->axis == barrel->axis;
        if (!barrel->concave && !is_step && !add_sample(context, list, boss))
            return false;
    }
    return true;
}

/* A sphere shows its radius on its outline. Each triangle that an outline along one of the mesh's
 * axes runs through is a sample. */
static bool sample_spheres(wf_context *context, const wf_model *model, const int8_t *outward,
                           samples *list) {
    const wf_surface *surface = &model->surface;
    for (size_t triangle = 0; triangle < wf_surface_triangle_count(surface); triangle++) {
        uint32_t index = model->faces.primitive_of[triangle];
        if (index == WF_NONE || model->faces.primitives.items[index].geometry != WF_SPHERE)
            continue;
        const wf_primitive *face = &model->faces.primitives.items[index];
        wf_vec3 a = wf_sub(wf_surface_corner(surface, 3 * triangle), face->origin),
                b = wf_sub(wf_surface_corner(surface, 3 * triangle + 1), face->origin),
                c = wf_sub(wf_surface_corner(surface, 3 * triangle + 2), face->origin);
        wf_box box = wf_box_around(a, b, c);
        bool concave = outward[triangle] * wf_dot(wf_surface_area(surface, triangle), a) < 0;
        for (int axis = 0; axis < 3; axis++) {
            if (wf_coordinate(box.low, axis) > 0 || wf_coordinate(box.high, axis) < 0)
                continue;
            wf_vec3 sight = wf_axis_direction(axis);
            wf_vec3 way = wf_unit(wf_reject(wf_add(a, wf_add(b, c)), sight));
            sample found = {WF_RADIUS_SPHERE, face->radius, face->radius * wf_box_diagonal(box) / 4,
                            .arc = {face->origin, way, sight, .concave = concave}};
            if (!add_sample(context, list, found))
                return false;
        }
    }
    return wf_poll(context, wf_surface_triangle_count(surface));
}

static int by_radius(const void *left, const void *right) {
    const sample *a = left, *b = right;
    int order =
        a->kind != b->kind ? wf_compare(a->kind, b->kind) : wf_compare(a->radius, b->radius);
    return order ? order : wf_compare((double)a->serial, (double)b->serial);
}

static int by_area(const void *left, const void *right) {
    const group *a = left, *b = right;
    return a->area != b->area ? wf_compare(b->area, a->area) : by_radius(a->first, b->first);
}

/* A whole ring shows its profile at both edges of a view from the side. Its ends must also tell
 * which part of the tube it is, as they do if it is well short of half. */
static bool shows_profile(const wf_round *ring) {
    double chord = hypot(ring->ends[1] - ring->ends[0], ring->radii[1] - ring->radii[0]);
    return wf_sector_share(ring->sectors) == 1 && chord < 1.9 * ring->primitive->tube;
}

static wf_arc ring_arc(const sample *own, int quarter) {
    const wf_round *ring = own->ring;
    const wf_primitive *face = ring->primitive;
    const wf_axis *axis = own->axis;
    double height = wf_dot(wf_sub(face->origin, axis->origin), axis->direction);
    wf_vec3 side = wf_scale(axis->across[quarter / 2], quarter % 2 ? -1 : 1);
    wf_vec3 to_chord =
        wf_add(wf_scale(side, (ring->radii[0] + ring->radii[1]) / 2 - face->radius),
               wf_scale(axis->direction, (ring->ends[0] + ring->ends[1]) / 2 - height));
    wf_vec3 way = wf_unit(to_chord);
    return (wf_arc){wf_add(wf_along(axis, height), wf_scale(side, face->radius)), way,
                    axis->across[1 - quarter / 2],
                    acos(wf_min(1, wf_length(to_chord) / face->tube)),
                    .concave = (wf_dot(way, side) > 0) == ring->concave};
}

static bool add_arc(wf_context *context, wf_radius *radius, wf_arc arc) {
    /* A concave face's facets stand inside its true surface. */
    arc.beside.point =
        wf_add(arc.centre, wf_scale(arc.way, radius->size * (arc.concave ? 0.95 : 1.025)));
    return WF_PUSH(context, &radius->arcs, arc);
}

static bool add_radius(wf_context *context, const group *alike, wf_measures *measures) {
    wf_radius *radius = &measures->radii[measures->radius_count++];
    *radius = (wf_radius){alike->first->kind, alike->first[alike->count / 2].radius,
                          .count = alike->count};
    for (const sample *own = alike->first; own < alike->first + alike->count; own++) {
        int arcs = !own->ring ? 1 : shows_profile(own->ring) ? 4 : 0;
        for (int i = 0; i < arcs; i++)
            if (!add_arc(context, radius, own->ring ? ring_arc(own, i) : own->arc))
                return false;
    }
    return true;
}

static bool read_alike(const wf_measures *measures, double smaller, double larger) {
    return larger <= smaller * (1 + WF_SAME_RADIUS) ||
           wf_hundredths(smaller * measures->millimetres) ==
               wf_hundredths(larger * measures->millimetres);
}

/* Returns how many groups there are. */
static size_t group_samples(const wf_measures *measures, samples list, group *groups) {
    qsort(list.items, list.count, sizeof *list.items, by_radius);
    group *last = groups;
    last->first = list.items;
    for (const sample *own = list.items; own != WF_END(&list); own++) {
        /* Fits to narrow fillets scatter, so theirs may chain. Others are counted, and may not. */
        const sample *like = own->kind == WF_RADIUS_PLAIN && last->count ? own - 1 : last->first;
        if (own->kind != last->first->kind || !read_alike(measures, like->radius, own->radius))
            (++last)->first = own;
        last->count++;
        last->fillets += own->fillet;
        last->area += own->area;
    }
    return (size_t)(last - groups) + 1;
}

bool wf_find_radii(wf_context *context, const wf_model *model, const wf_rounds *rounds,
                   wf_barrels barrels, wf_measures *measures) {
    samples list = {};
    if (!sample_rounds(context, rounds, &list) ||
        !sample_bosses(context, rounds, barrels, measures, &list) ||
        !sample_spheres(context, model, rounds->outward, &list) || !list.count)
        return !wf_failed(context);
    group *groups = WF_NEW_ZEROED(context, group, list.count), *commonest = groups;
    if (!groups)
        return false;
    size_t count = group_samples(measures, list, groups);
    for (group *own = groups; own < groups + count; own++)
        commonest = own->fillets >= commonest->fillets ? own : commonest;
    measures->has_fillets = commonest->fillets > 0;
    if (measures->has_fillets)
        commonest->area = INFINITY;
    qsort(groups, count, sizeof *groups, by_area);
    double size = wf_box_diagonal(measures->overall.bounds);
    for (size_t i = 0; i < wf_min_size(count, WF_MOST_RADII); i++)
        if (groups[i].area >= LEAST_AREA * size * size &&
            !add_radius(context, &groups[i], measures))
            return false;
    wf_free(context, groups);
    WF_LIST_FREE(context, &list);
    return true;
}

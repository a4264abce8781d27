/* The flat faces that are square to an axis and inside the overall size: the other side of a wall,
 * a step, the walls and the floor of a pocket. Faces in one plane count together. A slope that has
 * sharp ends, such as a cut corner, is given by where those are. */
#include "core/drafting/measures.h"

#include <stdlib.h>

/* Shares of the model's outline across the axis. A face below the least is a detail. */
static constexpr double LEAST_AREA = 0.003;
static constexpr double LARGE_AREA = 0.02;
/* Of the model's size. A slope that rises less is a chamfer or a draft. */
static constexpr double LEAST_RISE = 0.04;

typedef struct {
    wf_flat flat;
    double area, largest_triangle;
    bool blends; /* it meets a neighbour smoothly */
} face;

typedef WF_LIST(face) faces;

static double level_of(const face *own) {
    return wf_coordinate(own->flat.box.low, own->flat.axis);
}

static int by_level(const void *left, const void *right) {
    const face *a = left, *b = right;
    int order = a->flat.axis - b->flat.axis;
    order = order ? order : wf_compare(level_of(a), level_of(b));
    return order ? order : wf_compare(b->area, a->area);
}

static int by_area(const void *left, const void *right) {
    const face *a = left, *b = right;
    return a->area != b->area ? wf_compare(b->area, a->area) : by_level(a, b);
}

/* Gives one for each primitive. Those that are not planes have no area. */
static bool measure_faces(wf_context *context, const wf_model *model, const int8_t *outward,
                          face *all) {
    const wf_surface *surface = &model->surface;
    for (size_t triangle = 0; triangle < wf_surface_triangle_count(surface); triangle++) {
        uint32_t index = model->faces.primitive_of[triangle];
        if (index == WF_NONE || model->faces.primitives.items[index].geometry != WF_PLANE)
            continue;
        face *own = &all[index];
        wf_vec3 a = wf_surface_corner(surface, 3 * triangle),
                b = wf_surface_corner(surface, 3 * triangle + 1),
                c = wf_surface_corner(surface, 3 * triangle + 2);
        wf_vec3 normal = wf_surface_area(surface, triangle);
        double area = wf_length(normal) / 2;
        wf_box box = wf_box_around(a, b, c);
        own->flat.box = own->area > 0 ? wf_box_join(own->flat.box, box) : box;
        own->area += area;
        for (size_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
            own->blends |= model->faces.edge_kinds[edge] == WF_EDGE_TANGENT;
        if (area > own->largest_triangle) {
            own->largest_triangle = area;
            own->flat.axis = wf_main_axis(normal);
            own->flat.normal = wf_scale(wf_unit(normal), outward[triangle]);
            own->flat.beside.point = wf_scale(wf_add(a, wf_add(b, c)), 1.0 / 3);
        }
    }
    return wf_poll(context, wf_surface_triangle_count(surface));
}

/* A floor in a hole needs no ordinate, since its depth is in the hole's callout. */
static bool is_in_hole(const wf_measures *measures, const wf_flat *flat) {
    const double widest = 2.9; /* in radii: just over the diagonal of a circle's box */
    wf_vec3 middle = wf_box_middle(flat->box);
    double size = wf_box_diagonal(flat->box);
    for (size_t i = 0; i < measures->drillings.count; i++) {
        const wf_drilling *hole = &measures->drillings.items[i];
        double rim = wf_max(hole->rims[0], hole->rims[1]);
        if (size < widest * rim && wf_main_axis(hole->out) == flat->axis &&
            wf_length(wf_reject(wf_sub(middle, hole->ends[0]), hole->out)) < rim)
            return true;
    }
    return false;
}

static double outline_across(const wf_measures *measures, int axis) {
    wf_vec3 size = wf_sub(measures->overall.bounds.high, measures->overall.bounds.low);
    return wf_coordinate(size, (axis + 1) % 3) * wf_coordinate(size, (axis + 2) % 3);
}

static bool add_if_inner(wf_context *context, const wf_measures *measures, face own, faces *list) {
    wf_box all = measures->overall.bounds;
    double margin = wf_max(measures->tolerance, 2 * WF_LEAST_SIZE / measures->millimetres);
    return level_of(&own) <= wf_coordinate(all.low, own.flat.axis) + margin ||
           level_of(&own) >= wf_coordinate(all.high, own.flat.axis) - margin ||
           WF_PUSH(context, list, own);
}

/* For a slope that runs along `axis`. It goes from one corner of its box to the opposite one. */
static bool add_ends(wf_context *context, const wf_measures *measures, face slope, int axis,
                     faces *list) {
    int u = (axis + 1) % 3, v = (axis + 2) % 3;
    wf_box box = slope.flat.box;
    wf_vec3 size = wf_sub(box.high, box.low);
    wf_vec3 along_u = wf_scale(wf_axis_direction(u), wf_coordinate(size, u));
    wf_vec3 along_v = wf_scale(wf_axis_direction(v), wf_coordinate(size, v));
    bool falls = wf_coordinate(slope.flat.normal, u) * wf_coordinate(slope.flat.normal, v) > 0;
    const wf_vec3 ends[2] = {falls ? wf_add(box.low, along_u) : box.low,
                             wf_add(falls ? box.low : wf_add(box.low, along_u), along_v)};
    /* Only a slope that is large both ways counts, and it comes after flats of its size. */
    if (wf_min(wf_length(along_u), wf_length(along_v)) <
        LEAST_RISE * wf_box_diagonal(measures->overall.bounds))
        return true;
    slope.area /= 4;
    for (int i = 0; i < 4; i++) {
        slope.flat.axis = i % 2 ? u : v;
        slope.flat.box =
            (wf_box){ends[i / 2], wf_add(ends[i / 2], wf_sub(size, wf_add(along_u, along_v)))};
        if (slope.area >= LEAST_AREA * outline_across(measures, slope.flat.axis) &&
            !add_if_inner(context, measures, slope, list))
            return false;
    }
    return true;
}

static bool add_face(wf_context *context, const wf_measures *measures, face own, faces *list) {
    wf_flat *flat = &own.flat;
    flat->beside.point =
        wf_add(flat->beside.point, wf_scale(flat->normal, 4 * measures->tolerance));
    wf_vec3 size = wf_sub(flat->box.high, flat->box.low);
    if (wf_coordinate(size, flat->axis) < measures->tolerance) {
        flat->normal = wf_axis_direction(flat->axis);
        return add_if_inner(context, measures, own, list);
    }
    for (int axis = 0; axis < 3 && !own.blends; axis++)
        if (wf_are_square(flat->normal, wf_axis_direction(axis)))
            return add_ends(context, measures, own, axis, list);
    return true;
}

static double depth_of(const face *own, wf_vec3 inward) {
    return wf_dot(wf_box_middle(own->flat.box), inward);
}

/* The largest of some faces, with the area of them all. Of several alike, as on the two sides of a
 * part, it is the nearest to the datum: ordinates stand on that side of each view. */
static face pool(const face *all, size_t count, wf_vec3 inward) {
    const double alike = 0.99;
    double largest = 0, area = 0;
    for (size_t i = 0; i < count; i++) {
        largest = wf_max(all[i].area, largest);
        area += all[i].area;
    }
    face chosen = all[0];
    for (const face *own = all + 1; own < all + count; own++)
        if (chosen.area < alike * largest ||
            (own->area >= alike * largest && depth_of(own, inward) < depth_of(&chosen, inward)))
            chosen = *own;
    chosen.area = area;
    return chosen;
}

/* Leaves one face for each plane. */
static void pool_planes(faces *list, const wf_measures *measures) {
    size_t kept = 0;
    face *all = list->items;
    qsort(all, list->count, sizeof *all, by_level);
    for (size_t first = 0, end = 0; first < list->count; first = end) {
        double limit = level_of(&all[first]) + measures->tolerance;
        while (end < list->count && all[end].flat.axis == all[first].flat.axis &&
               level_of(&all[end]) <= limit)
            end++;
        all[kept++] = pool(all + first, end - first, measures->inward);
    }
    list->count = kept;
}

bool wf_find_flats(wf_context *context, const wf_model *model, const int8_t *outward,
                   wf_measures *measures) {
    enum { MOST_FLATS = 60 };
    faces list = {};
    face *all = WF_NEW_ZEROED(context, face, model->faces.primitives.count);
    if (!all || !measure_faces(context, model, outward, all))
        return false;
    for (size_t i = 0; i < model->faces.primitives.count; i++)
        if (all[i].area > 0 && !add_face(context, measures, all[i], &list))
            return false;
    wf_free(context, all);
    if (!list.count)
        return true;
    pool_planes(&list, measures);
    qsort(list.items, list.count, sizeof *list.items, by_area);
    list.count = wf_min_size(list.count, MOST_FLATS);
    for (face *own = list.items; own != WF_END(&list); own++) {
        double outline = outline_across(measures, own->flat.axis);
        own->flat.large = own->area >= LARGE_AREA * outline;
        if (own->area >= LEAST_AREA * outline && !is_in_hole(measures, &own->flat) &&
            !WF_PUSH(context, &measures->flats, own->flat))
            return false;
    }
    WF_LIST_FREE(context, &list);
    return true;
}

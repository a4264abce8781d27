/* The large flat faces that are square to an axis and inside the overall size: the other side of a
 * wall, a step, the floor of a pocket. Faces in one plane count together. */
#include "core/drafting/measures.h"

#include <stdlib.h>

/* Of the model's outline across the axis: a smaller face is a detail. */
#define LEAST_AREA 0.01

typedef struct {
    wf_flat flat;
    double area, largest_triangle;
} face;

static int by_level(const void *left, const void *right) {
    const face *a = left, *b = right;
    int order = a->flat.axis - b->flat.axis;
    return order ? order
                 : wf_order(wf_coordinate(a->flat.point, a->flat.axis),
                            wf_coordinate(b->flat.point, b->flat.axis));
}

static int by_area(const void *left, const void *right) {
    const face *a = left, *b = right;
    return a->area != b->area ? wf_order(b->area, a->area) : by_level(a, b);
}

static bool measure_faces(wf_context *context, const wf_model *model, const int8_t *outward,
                          face *faces) {
    const wf_surface *surface = &model->surface;
    for (size_t triangle = 0; triangle < wf_surface_triangle_count(surface); triangle++) {
        uint32_t index = model->faces.primitive_of[triangle];
        if (index == WF_NONE || model->faces.primitives.items[index].geometry != WF_PLANE)
            continue;
        face *own = &faces[index];
        wf_vec3 a = wf_surface_corner(surface, 3 * triangle),
                b = wf_surface_corner(surface, 3 * triangle + 1),
                c = wf_surface_corner(surface, 3 * triangle + 2);
        wf_vec3 normal = wf_surface_area(surface, triangle);
        double area = wf_length(normal) / 2;
        wf_box box = wf_box_around(a, b, c);
        own->flat.box = own->area > 0 ? wf_box_join(own->flat.box, box) : box;
        own->area += area;
        if (area > own->largest_triangle) {
            own->largest_triangle = area;
            own->flat.axis = wf_main_axis(normal);
            own->flat.normal = wf_scale(wf_unit(normal), outward[triangle]);
            own->flat.point = wf_scale(wf_add(a, wf_add(b, c)), 1.0 / 3);
        }
    }
    return wf_poll(context, wf_surface_triangle_count(surface));
}

/* Its depth is in the hole's callout. */
static bool is_in_hole(const wf_measures *measures, const wf_flat *flat) {
    wf_vec3 middle = wf_box_middle(flat->box);
    for (size_t i = 0; i < measures->drillings.count; i++) {
        const wf_drilling *hole = &measures->drillings.items[i];
        double rim = wf_max(hole->rims[0], hole->rims[1]);
        if (wf_box_diagonal(flat->box) < 2.9 * rim &&
            wf_length(wf_reject(wf_sub(middle, hole->ends[0]), hole->out)) < rim &&
            wf_main_axis(hole->out) == flat->axis)
            return true;
    }
    return false;
}

static bool is_inner(const wf_measures *measures, const face *own) {
    int axis = own->flat.axis;
    double low = wf_coordinate(own->flat.box.low, axis),
           high = wf_coordinate(own->flat.box.high, axis);
    wf_box all = measures->overall.bounds;
    return own->area > 0 && high - low < measures->tolerance &&
           low > wf_coordinate(all.low, axis) + measures->tolerance &&
           high < wf_coordinate(all.high, axis) - measures->tolerance;
}

/* Leaves the largest face of each plane, with the area of them all. */
static size_t pool_planes(face *faces, size_t count, double tolerance) {
    size_t kept = 0;
    qsort(faces, count, sizeof *faces, by_level);
    for (size_t i = 0; i < count;) {
        face largest = faces[i];
        int axis = largest.flat.axis;
        double area = 0, limit = wf_coordinate(largest.flat.point, axis) + tolerance;
        for (; i < count && faces[i].flat.axis == axis &&
               wf_coordinate(faces[i].flat.point, axis) <= limit;
             i++) {
            area += faces[i].area;
            largest = faces[i].area > largest.area ? faces[i] : largest;
        }
        largest.area = area;
        faces[kept++] = largest;
    }
    return kept;
}

bool wf_find_flats(wf_context *context, const wf_model *model, const int8_t *outward,
                   wf_measures *measures) {
    enum { MOST_ON_AXIS = 4, MOST_TRIES = 100 };
    face *faces = WF_NEW_ZEROED(context, face, model->faces.primitives.count);
    if (!faces || !measure_faces(context, model, outward, faces))
        return false;
    size_t count = 0, on_axis[3] = {0};
    for (size_t i = 0; i < model->faces.primitives.count; i++)
        if (is_inner(measures, &faces[i]))
            faces[count++] = faces[i];
    count = pool_planes(faces, count, measures->tolerance);
    qsort(faces, count, sizeof *faces, by_area);
    wf_vec3 size = wf_sub(measures->overall.bounds.high, measures->overall.bounds.low);
    for (const face *own = faces; own < faces + wf_min_size(count, MOST_TRIES); own++) {
        int axis = own->flat.axis;
        double outline = wf_coordinate(size, (axis + 1) % 3) * wf_coordinate(size, (axis + 2) % 3);
        if (own->area < LEAST_AREA * outline || on_axis[axis] == MOST_ON_AXIS ||
            is_in_hole(measures, &own->flat))
            continue;
        on_axis[axis]++;
        if (!WF_PUSH(context, &measures->flats, own->flat))
            return false;
    }
    wf_free(context, faces);
    return true;
}

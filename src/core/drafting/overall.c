/* A round face reaches farthest in a direction where its normal points that way. That point counts
 * if one of the face's triangles spans it, both around the axis and, for a torus, around the tube.
 */
#include "core/drafting/overall.h"

#include "core/drafting/geometry.h"

/* Of its width: no facet falls short of a round face by more. An octagon's side does by 0.1. */
static constexpr double MOST_SAGITTA = 0.15;
/* A low pyramid may pass for round, though a prism needs eleven sides to. These are such a side's
 * length in radii, and the share of the prism's size by which it falls short of the circle. */
static constexpr double WIDEST_SIDE = 0.57;
static constexpr double MOST_ADDED = 0.021;

typedef struct {
    wf_vec3 way;
    double reach, most_reach, tolerance;
    wf_box touch;
} bound;

static void reach_to(bound *side, wf_vec3 point) {
    double reach = wf_dot(point, side->way);
    if (reach < side->reach - side->tolerance || reach > side->most_reach)
        return;
    side->touch =
        wf_box_with(reach > side->reach + side->tolerance ? wf_box_empty() : side->touch, point);
    side->reach = wf_max(side->reach, reach);
}

static bool changes_sign(const double values[3]) {
    return wf_min(values[0], wf_min(values[1], values[2])) <= 0 &&
           wf_max(values[0], wf_max(values[1], values[2])) >= 0;
}

static void reach_over(bound *side, wf_primitive face, const wf_vec3 corners[3]) {
    if (face.geometry == WF_SPHERE) /* a torus with no hole, around any axis */
        face = (wf_primitive){WF_TORUS, face.origin,
                              wf_axis_direction((wf_main_axis(side->way) + 1) % 3),
                              .tube = face.radius};
    bool end_on = wf_are_parallel(face.axis, side->way);
    wf_vec3 out =
        wf_unit(wf_reject(end_on ? wf_sub(corners[0], face.origin) : side->way, face.axis));
    wf_vec3 aside = wf_cross(face.axis, out);
    double asides[3], heights[3], radii[3], turns[3];
    for (int i = 0; i < 3; i++) {
        wf_vec3 offset = wf_sub(corners[i], face.origin);
        if (wf_dot(offset, out) <= 0)
            return;
        asides[i] = wf_dot(offset, aside);
        heights[i] = wf_dot(offset, face.axis);
        radii[i] = wf_length(wf_reject(offset, face.axis));
        wf_vec2 in_tube = {radii[i] - face.radius, heights[i]};
        wf_vec2 wanted = {wf_dot(side->way, out), wf_dot(side->way, face.axis)};
        bool same_side = in_tube.x * wanted.x + in_tube.y * wanted.y > 0;
        turns[i] = same_side ? in_tube.x * wanted.y - in_tube.y * wanted.x : INFINITY;
    }
    for (int i = 0, j = 2; i < 3 && !end_on; j = i++) {
        if (asides[i] * asides[j] >= 0 ||
            fabs(asides[i] - asides[j]) > WIDEST_SIDE * wf_max(radii[i], radii[j]))
            continue;
        double share = asides[i] / (asides[i] - asides[j]);
        wf_vec3 up = wf_scale(face.axis, heights[i] + share * (heights[j] - heights[i]));
        reach_to(side, wf_add(wf_add(face.origin, up),
                              wf_scale(out, radii[i] + share * (radii[j] - radii[i]))));
    }
    if (face.geometry == WF_TORUS && isfinite(turns[0] + turns[1] + turns[2]) &&
        changes_sign(turns) && (end_on || changes_sign(asides)))
        reach_to(side, wf_add(wf_add(face.origin, wf_scale(out, face.radius)),
                              wf_scale(side->way, face.tube)));
}

static bool reach_over_faces(wf_context *context, const wf_model *model, bound sides[6]) {
    const wf_surface *surface = &model->surface;
    const wf_box all = model->mesh.bounds;
    for (size_t triangle = 0; triangle < wf_surface_triangle_count(surface); triangle++) {
        uint32_t index = model->faces.primitive_of[triangle];
        const wf_primitive *face =
            index == WF_NONE ? nullptr : &model->faces.primitives.items[index];
        if (!face || face->geometry == WF_PLANE)
            continue;
        const wf_vec3 corners[3] = {wf_surface_corner(surface, 3 * triangle),
                                    wf_surface_corner(surface, 3 * triangle + 1),
                                    wf_surface_corner(surface, 3 * triangle + 2)};
        wf_box box = wf_box_around(corners[0], corners[1], corners[2]);
        double near = MOST_SAGITTA * wf_box_diagonal(box);
        for (int axis = 0; axis < 3; axis++) {
            if (wf_coordinate(box.low, axis) - near < wf_coordinate(all.low, axis))
                reach_over(&sides[2 * (size_t)axis], *face, corners);
            if (wf_coordinate(box.high, axis) + near > wf_coordinate(all.high, axis))
                reach_over(&sides[2 * axis + 1], *face, corners);
        }
        if (!wf_poll(context, 1))
            return false;
    }
    return true;
}

bool wf_measure_overall(wf_context *context, const wf_model *model, double tolerance,
                        wf_overall *overall) {
    const wf_mesh *mesh = &model->mesh;
    bound sides[6];
    for (int i = 0; i < 6; i++) {
        wf_vec3 way = wf_scale(wf_axis_direction(i / 2), i % 2 ? 1 : -1);
        double low = wf_dot(way, mesh->bounds.low), high = wf_dot(way, mesh->bounds.high);
        double reach = wf_max(low, high);
        double most =
            wf_max(MOST_ADDED * fabs(high - low), WF_MOST_SAG * wf_box_diagonal(mesh->bounds));
        sides[i] = (bound){way, reach, reach + most, tolerance, wf_box_empty()};
    }
    for (size_t vertex = 0; vertex < mesh->vertices.count; vertex++)
        for (int i = 0; i < 6 && (!mesh->used || mesh->used[vertex]); i++)
            reach_to(&sides[i], mesh->vertices.items[vertex]);
    if (!wf_poll(context, mesh->vertices.count) ||
        (model->faces.primitive_of && !reach_over_faces(context, model, sides)))
        return false;
    overall->bounds = (wf_box){{-sides[0].reach, -sides[2].reach, -sides[4].reach},
                               {sides[1].reach, sides[3].reach, sides[5].reach}};
    for (int i = 0; i < 6; i++)
        overall->touches[i / 2][i % 2] = sides[i].touch;
    return true;
}

/* Measures each face of revolution from its triangles, in cylindrical coordinates. */
#include "core/arrange/solids.h"
#include "core/drafting/axes.h"
#include "core/surface/outward.h"

/* The sine of the least angle by which a floor turns away from a bore's wall. The first facet of a
 * fillet turns by more. */
static constexpr double LEAST_TURN = 0.02;

/* A pseudo-angle: it grows with the angle, but needs no arc tangent. */
static unsigned sector_of(wf_vec2 way) {
    double sum = fabs(way.x) + fabs(way.y), share = sum > 0 ? way.x / sum : 1;
    return (unsigned)(way.y >= 0 ? 64 - 64 * share : 192 + 64 * share) & 255;
}

/* The short way round. */
static void cover(wf_sectors *sectors, unsigned from, unsigned to) {
    unsigned span = (to - from) & 255;
    if (span > 128) {
        from = to;
        span = 256 - span;
    }
    for (unsigned left = span + 1, run; left > 0; from += run, left -= run) {
        run = (unsigned)wf_min_size(left, 64 - from % 64);
        sectors->words[from / 64 % 4] |= UINT64_MAX >> (64 - run) << from % 64;
    }
}

/* The direction square to an edge in which its triangle lies. */
static wf_vec3 into_triangle(const wf_surface *surface, uint32_t edge) {
    wf_vec3 to_corner = wf_sub(wf_surface_corner(surface, wf_opposite_corner(edge)),
                               wf_surface_corner(surface, edge));
    return wf_unit(wf_reject(to_corner, wf_unit(wf_surface_vector(surface, edge))));
}

static void measure_border(const wf_model *model, const wf_axis *axis, uint32_t edge,
                           wf_vec3 radial, wf_round *round) {
    const wf_surface *surface = &model->surface;
    wf_vec3 vector = wf_surface_vector(surface, edge);
    bool cylinder = round->primitive->geometry == WF_CYLINDER;
    double length = cylinder ? fabs(wf_dot(vector, axis->direction)) : wf_length(vector);
    wf_edge_kind kind = model->faces.edge_kinds[edge];
    round->tangent_length += kind == WF_EDGE_TANGENT ? length : 0;
    round->sharp_length += kind == WF_EDGE_SHARP ? length : 0;
    if (!cylinder)
        return;
    wf_vec3 around = wf_reject(vector, axis->direction);
    wf_vec3 away = wf_unit(wf_add(radial, wf_scale(around, 0.5)));
    if (wf_dot(into_triangle(surface, surface->radial[edge]), away) < -LEAST_TURN)
        round->floors[wf_dot(into_triangle(surface, edge), axis->direction) < 0] +=
            wf_length(around);
}

/* Returns how far the triangle faces away from the axis, weighted by its area. */
static double measure(const wf_model *model, const wf_axis *axis, uint32_t triangle,
                      wf_round *round) {
    const wf_surface *surface = &model->surface;
    const uint32_t *primitive_of = model->faces.primitive_of;
    unsigned sectors[3];
    wf_vec3 sum = {};
    for (uint32_t i = 0, edge = 3 * triangle; i < 3; i++, edge++) {
        wf_vec3 offset = wf_sub(wf_surface_corner(surface, edge), axis->origin);
        double height = wf_dot(offset, axis->direction);
        wf_vec3 radial = wf_reject(offset, axis->direction);
        for (int end = 0; end < 2; end++)
            if (end ? height > round->ends[1] : height < round->ends[0]) {
                round->ends[end] = height;
                round->radii[end] = wf_length(radial);
            }
        sectors[i] =
            sector_of((wf_vec2){wf_dot(offset, axis->across[0]), wf_dot(offset, axis->across[1])});
        sum = wf_add(sum, radial);
        if (primitive_of[surface->radial[edge] / 3] != primitive_of[triangle])
            measure_border(model, axis, edge, radial, round);
    }
    cover(&round->sectors, sectors[0], sectors[1]);
    cover(&round->sectors, sectors[0], sectors[2]);
    wf_vec3 area = wf_surface_area(surface, triangle);
    round->middle = wf_add(round->middle, wf_scale(sum, wf_length(area)));
    return wf_dot(area, sum);
}

/* The model's solids know it already, if they were found in this very surface. */
static const int8_t *outward_of(wf_context *context, const wf_model *model) {
    bool known = model->solids && model->solids->surface.radial == model->surface.radial;
    return known ? model->solids->turns : wf_find_outward(context, &model->surface, nullptr);
}

bool wf_find_rounds(wf_context *context, const wf_model *model, wf_rounds *rounds) {
    *rounds = (wf_rounds){.tolerance = wf_max(WF_SAME_LENGTH * wf_box_diagonal(model->mesh.bounds),
                                              2 * model->surface.precision.rounding)};
    if (!model->faces.primitive_of)
        return true;
    const uint32_t *round_of = wf_gather_by_axis(context, model, rounds);
    const int8_t *outward = rounds->outward = outward_of(context, model);
    double *facing = WF_NEW_ZEROED(context, double, rounds->list.count);
    if (!round_of || !outward || !facing)
        return false;
    for (uint32_t triangle = 0; triangle < wf_surface_triangle_count(&model->surface); triangle++) {
        uint32_t primitive = model->faces.primitive_of[triangle];
        if (primitive == WF_NONE || round_of[primitive] == WF_NONE)
            continue;
        wf_round *round = &rounds->list.items[round_of[primitive]];
        facing[round_of[primitive]] +=
            outward[triangle] * measure(model, &rounds->axes.items[round->axis], triangle, round);
        if (!wf_poll(context, 1))
            return false;
    }
    for (size_t i = 0; i < rounds->list.count; i++) {
        rounds->list.items[i].concave = facing[i] < 0;
        rounds->list.items[i].middle = wf_unit(rounds->list.items[i].middle);
    }
    return true;
}

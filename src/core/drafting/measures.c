#include "core/drafting/measures.h"

#include "core/view/view.h"

/* Whether the axis runs along one of the mesh's, through the middle of the model. */
static bool is_central(const wf_measures *measures, const wf_axis *axis) {
    wf_vec3 offset = wf_sub(wf_box_middle(measures->overall.bounds), axis->origin);
    return wf_is_along_axis(axis->direction) &&
           wf_length(wf_reject(offset, axis->direction)) < 4 * measures->tolerance;
}

static bool spans_model(const wf_measures *measures, const wf_axis *axis, double radius) {
    wf_vec3 size = wf_sub(measures->overall.bounds.high, measures->overall.bounds.low);
    return fabs(fabs(wf_dot(size, axis->across[0])) - 2 * radius) < 4 * measures->tolerance &&
           fabs(fabs(wf_dot(size, axis->across[1])) - 2 * radius) < 4 * measures->tolerance;
}

/* Whether a step can be seen from the side, as a shaft in a housing cannot. */
static bool is_outside(wf_context *context, wf_measures *measures, double radius, double at) {
    const wf_axis *spindle = &measures->spindle;
    for (int i = 0; i < 4; i++) {
        wf_vec3 out = wf_scale(spindle->across[i / 2], i % 2 ? -1 : 1);
        wf_vec3 beside =
            wf_add(wf_along(spindle, at), wf_scale(out, radius + 2 * measures->tolerance));
        if (wf_can_escape(context, &measures->probe, beside, out))
            return true;
    }
    return false;
}

static bool find_steps(wf_context *context, const wf_rounds *rounds, wf_barrels barrels,
                       wf_cones cones, wf_measures *measures) {
    const wf_barrel *widest = nullptr;
    for (size_t i = 0; i < barrels.count; i++) {
        const wf_barrel *barrel = &barrels.items[i];
        if (!barrel->concave && is_central(measures, &rounds->axes.items[barrel->axis]) &&
            (!widest || barrel->radius > widest->radius))
            widest = barrel;
    }
    if (!widest)
        return true;
    measures->spindle = rounds->axes.items[widest->axis];
    measures->round = spans_model(measures, &measures->spindle, widest->radius);
    for (size_t i = 0; i < barrels.count; i++)
        if (barrels.items[i].axis == widest->axis && !barrels.items[i].concave &&
            (&barrels.items[i] == widest ||
             is_outside(context, measures, barrels.items[i].radius,
                        (barrels.items[i].ends[0].at + barrels.items[i].ends[1].at) / 2)) &&
            !WF_PUSH(context, &measures->steps, barrels.items[i]))
            return false;
    for (size_t i = 0; i < cones.count; i++)
        if (cones.items[i].axis == widest->axis && !cones.items[i].concave &&
            !WF_PUSH(context, &measures->tapers, cones.items[i]))
            return false;
    return true;
}

bool wf_measure(wf_context *context, const wf_options *options, wf_model *model,
                wf_measures *measures) {
    double millimetres = wf_model_millimetres(options, &model->mesh);
    *measures = (wf_measures){millimetres > 0 ? millimetres : 1,
                              .inward = wf_mesh_direction(options->up, (wf_vec3){1, 1, 1}),
                              .probe.surface = &model->surface};
    wf_rounds rounds;
    wf_barrels barrels = {};
    wf_cones cones = {};
    if ((model->mesh.corners.count && !wf_need_faces(context, model)) ||
        !wf_find_rounds(context, model, &rounds))
        return false;
    measures->tolerance = rounds.tolerance;
    if (!wf_measure_overall(context, model, rounds.tolerance, &measures->overall))
        return false;
    return !rounds.outward || (wf_find_barrels(context, &rounds, &measures->probe, &barrels) &&
                               wf_find_cones(context, &rounds, &cones) &&
                               find_steps(context, &rounds, barrels, cones, measures) &&
                               wf_find_drillings(context, &rounds, barrels, cones, measures) &&
                               (options->dimensions != WF_DIMENSIONS_ALL ||
                                (wf_find_radii(context, model, &rounds, barrels, measures) &&
                                 wf_find_flats(context, model, rounds.outward, measures))));
}

bool wf_is_on_spindle(const wf_measures *measures, const wf_drilling *hole) {
    const wf_axis *spindle = &measures->spindle;
    return measures->round && wf_are_parallel(hole->out, spindle->direction) &&
           wf_length(wf_reject(wf_sub(hole->ends[0], spindle->origin), spindle->direction)) <
               4 * measures->tolerance;
}

bool wf_hole_lies_in(const wf_measures *measures, const wf_drilling *hole, wf_vec3 point,
                     wf_vec3 normal) {
    return wf_are_square(hole->out, normal) &&
           fabs(wf_dot(wf_sub(hole->ends[0], point), normal)) < 4 * measures->tolerance;
}

bool wf_hole_is_cut(const wf_measures *measures, const wf_drilling *hole, wf_vec3 point,
                    wf_vec3 normal) {
    return wf_hole_lies_in(measures, hole, point, normal) ||
           (wf_are_parallel(hole->out, normal) &&
            wf_dot(wf_sub(hole->ends[0], point), normal) *
                    wf_dot(wf_sub(hole->ends[1], point), normal) <
                0);
}

/* The bores of a model, for the JSON member `holes`. */
#include "core/drafting/barrels.h"
#include "core/drafting/drafting.h"

static wf_hole hole_of(const wf_barrel *bore, const wf_axis *axis) {
    int mouth = !bore->ends[1].closed;
    return (wf_hole){2 * bore->radius, bore->ends[1].at - bore->ends[0].at,
                     wf_along(axis, bore->ends[mouth].at),
                     mouth ? wf_sub((wf_vec3){}, axis->direction) : axis->direction,
                     !bore->ends[0].closed && !bore->ends[1].closed};
}

bool wf_list_holes(wf_context *context, wf_model *model, wf_holes *holes) {
    wf_rounds rounds;
    wf_barrels barrels = {};
    wf_probe probe = {.surface = &model->surface};
    if (!model->mesh.corners.count)
        return true;
    if (!wf_need_faces(context, model) || !wf_find_rounds(context, model, &rounds) ||
        !wf_find_barrels(context, &rounds, &probe, &barrels))
        return false;
    for (size_t i = 0; i < barrels.count; i++) {
        const wf_barrel *barrel = &barrels.items[i];
        if (barrel->concave &&
            !WF_PUSH(context, holes, hole_of(barrel, &rounds.axes.items[barrel->axis])))
            return false;
    }
    return true;
}

#include "core/prepare.h"

#include "core/surface/build.h"

bool wf_need_surface(wf_context *context, wf_model *model) {
    if (!model->prepared)
        model->prepared = wf_begin_stage(context, WF_STAGE_PREPARE) &&
                          wf_surface_build(context, &model->mesh, &model->surface);
    return model->prepared;
}

static bool recover(wf_context *context, wf_model *model, const wf_errand *meanwhile) {
    return model->recovered =
               wf_need_surface(context, model) &&
               wf_recover_faces(context, &model->mesh, &model->surface, meanwhile, &model->faces);
}

bool wf_need_faces(wf_context *context, wf_model *model) {
    return model->recovered || recover(context, model, nullptr);
}

bool wf_need_faces_while(wf_context *context, wf_model *model, wf_errand meanwhile) {
    return model->recovered ? meanwhile.run(context, meanwhile.shared)
                            : recover(context, model, &meanwhile);
}

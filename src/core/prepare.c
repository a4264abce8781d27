#include "core/prepare.h"

#include "core/surface/build.h"

bool wf_need_surface(wf_context *context, wf_model *model) {
    if (!model->prepared)
        model->prepared = wf_begin_stage(context, WF_STAGE_PREPARE) &&
                          wf_surface_build(context, &model->mesh, &model->surface);
    return model->prepared;
}

bool wf_need_faces(wf_context *context, wf_model *model) {
    if (!model->recovered)
        model->recovered =
            wf_need_surface(context, model) &&
            wf_recover_faces(context, &model->mesh, &model->surface, NULL, &model->faces);
    return model->recovered;
}

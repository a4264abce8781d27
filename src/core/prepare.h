/* A model: a mesh, and what is worked out from it once for all views. */
#ifndef WF_PREPARE_H
#define WF_PREPARE_H

#include "core/options/options.h"
#include "core/surface/surface.h"

struct wf_model {
    wf_mesh mesh;
    wf_options options; /* those that came with a JSON request */
    bool prepared;      /* if not, each render prepares as much as it needs, in its own copy */
    wf_surface surface;
};

bool wf_prepare(wf_context *context, const wf_mesh *mesh, wf_surface *surface);

/* Builds the surface, unless it is there already. */
bool wf_need_surface(wf_context *context, wf_model *model);

#endif

/* The pipeline from a mesh that has been read to the bytes of an answer. */
#ifndef WF_RENDER_H
#define WF_RENDER_H

#include "core/options/options.h"
#include "core/surface/surface.h"

struct wf_model {
    wf_mesh mesh;
    wf_options options; /* those that came with a JSON request */
    bool prepared;      /* if not, each render prepares as much of a surface as it needs */
    wf_surface surface;
};

bool wf_prepare(wf_context *context, const wf_mesh *mesh, wf_surface *surface);

bool wf_render(wf_context *context, const wf_model *model, wf_options options, wf_output output,
               wf_buffer *answer);

#endif

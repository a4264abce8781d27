/* The pipeline from a mesh that has been read to the bytes of an answer. */
#ifndef WF_RENDER_H
#define WF_RENDER_H

#include "core/prepare.h"

bool wf_render(wf_context *context, const wf_model *model, wf_options options, wf_output output,
               wf_buffer *answer);

#endif

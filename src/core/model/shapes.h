/* The built-in shapes. */
#ifndef WF_MODEL_SHAPES_H
#define WF_MODEL_SHAPES_H

#include "core/base/text.h"
#include "core/model/mesh.h"

/* The shapes' names in turn, then null. */
const char *wf_shape_name(size_t index);
bool wf_is_shape(wf_text name);
/* Fills a zeroed mesh, as a reader does. */
bool wf_shape_build(wf_context *context, wf_text name, wf_mesh *mesh);

#endif

/* Bytes to a mesh. The input has no terminator or padding, and the mesh does not point into it. */
#ifndef WF_READ_READ_H
#define WF_READ_READ_H

#include "core/options/options.h"

/* Fills a zeroed mesh from a model file or a JSON request. The options that a JSON request carries
 * go to `body`, which is zeroed too. */
bool wf_read(wf_context *context, wf_text input, wf_format format, wf_mesh *mesh, wf_options *body);

/* Fills a zeroed mesh from the options "vertices", "edges" and "faces". */
bool wf_read_query(wf_context *context, const wf_options *options, wf_mesh *mesh);

bool wf_read_obj(wf_context *context, wf_text input, wf_mesh *mesh);
bool wf_read_stl(wf_context *context, wf_text input, wf_mesh *mesh);
bool wf_read_ply(wf_context *context, wf_text input, wf_mesh *mesh);
bool wf_read_off(wf_context *context, wf_text input, wf_mesh *mesh);
bool wf_read_gltf(wf_context *context, wf_text input, wf_mesh *mesh);
bool wf_read_glb(wf_context *context, wf_text input, wf_mesh *mesh);
bool wf_read_3mf(wf_context *context, wf_text input, wf_mesh *mesh);

#endif

/* The JSON request: a mesh as lists, and options. */
#ifndef WF_READ_JSON_REQUEST_H
#define WF_READ_JSON_REQUEST_H

#include "core/options/options.h"

/* Tells the two kinds of JSON apart, by the first key that only one of them has. */
bool wf_json_is_gltf(wf_text input);
/* Whether it is glTF or has vertices, and is not some other program's settings. */
bool wf_json_has_mesh(wf_text input);
bool wf_read_request(wf_context *context, wf_text input, wf_mesh *mesh, wf_options *body);

#endif

/* Primitives that KHR_draco_mesh_compression has packed. A child process decodes them, so all of a
 * file's are gathered first. */
#ifndef WF_READ_GLTF_DRACO_H
#define WF_READ_GLTF_DRACO_H

#include "core/read/gltf/accessor.h"

/* Decodes what these meshes need. They may be listed more than once. */
bool wf_gltf_decode_draco(wf_gltf *gltf, wf_indices meshes);

/* As wf_gltf_optional_accessor, for an attribute of a primitive that may be packed. */
bool wf_gltf_attribute(wf_gltf *gltf, const wf_gltf_item *mesh, const cJSON *primitive,
                       const char *key, size_t width, const wf_accessor **accessor);

/* The same for its indices. Those of a packed primitive are always a list of triangles. */
bool wf_gltf_indices(wf_gltf *gltf, const wf_gltf_item *mesh, const cJSON *primitive,
                     const wf_accessor **accessor, bool *packed);

#endif

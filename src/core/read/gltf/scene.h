/* glTF's tree of nodes. */
#ifndef WF_READ_GLTF_SCENE_H
#define WF_READ_GLTF_SCENE_H

#include "core/model/mesh.h"
#include "core/read/gltf/document.h"

/* Fills the mesh with the default scene, or else the first. A file without a scene gives all its
 * nodes, and one without nodes all its meshes. */
bool wf_gltf_read_scene(wf_gltf *gltf, wf_mesh *mesh);

#endif

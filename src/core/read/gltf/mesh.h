/* glTF's meshes: their primitives, and the vertices and indices that those make. */
#ifndef WF_READ_GLTF_MESH_H
#define WF_READ_GLTF_MESH_H

#include "core/read/assembly.h"
#include "core/read/gltf/accessor.h"

typedef struct wf_gltf_primitive wf_gltf_primitive;

typedef struct {
    const wf_gltf_item *item;
    WF_LIST(wf_gltf_primitive) primitives; /* only those that draw something */
    wf_amount amount;
    const cJSON *weights; /* the first default morph weight, or null */
    bool has_joints;
    wf_text name;
    uint32_t first_part; /* the first that was made of it, or WF_NONE */
} wf_gltf_mesh;

typedef WF_LIST(wf_transform) wf_gltf_joints;

/* How a node deforms its mesh when nothing is animated. */
typedef struct {
    const cJSON *weights;         /* the first morph weight, or null */
    const wf_gltf_joints *joints; /* Null without a skin */
} wf_gltf_pose;

/* Null on failure. */
wf_gltf_mesh *wf_gltf_read_mesh(wf_gltf *gltf, wf_gltf_item *item);

/* Appends the source's `amount`, as a new part, to a mesh that has room. Indices count from the
 * first new vertex. */
bool wf_gltf_append_mesh(wf_context *context, wf_gltf_mesh *source, wf_gltf_pose pose, wf_text name,
                         wf_mesh *mesh);

#endif

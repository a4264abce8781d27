/* The one thing that a drawing takes from a glTF material: its flat colour. */
#ifndef WF_READ_GLTF_MATERIAL_H
#define WF_READ_GLTF_MATERIAL_H

#include "core/read/gltf/document.h"

/* No colour if the primitive's material is missing, broken or has no factor: the shape is still
 * good. */
wf_rgba wf_gltf_colour(const wf_gltf *gltf, const cJSON *primitive);

#endif

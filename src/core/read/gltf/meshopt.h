/* Buffer views that EXT_meshopt_compression or KHR_meshopt_compression has packed. */
#ifndef WF_READ_GLTF_MESHOPT_H
#define WF_READ_GLTF_MESHOPT_H

#include "core/read/gltf/document.h"

/* The view's extension object, or null if it is not packed. */
const cJSON *wf_meshopt_of(const wf_gltf_item *view);

/* Replaces the packed bytes by the view's own, which last until wf_gltf_free. */
bool wf_meshopt_unpack(wf_gltf *gltf, const wf_gltf_item *view, wf_bytes *bytes);

#endif

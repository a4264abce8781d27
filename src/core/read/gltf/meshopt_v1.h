/* Version 1 of meshopt's codec for attributes, which KHR_meshopt_compression prefers and which is
 * newer than the libmeshoptimizer of Debian 12. */
#ifndef WF_READ_GLTF_MESHOPT_V1_H
#define WF_READ_GLTF_MESHOPT_V1_H

#include "core/base/memory.h"

enum { WF_MESHOPT_MAX_STRIDE = 256 };

static inline bool wf_is_meshopt_v1(wf_bytes packed) {
    return packed.size && (uint8_t)packed.data[0] == 0xA1;
}

/* `stride` is a multiple of 4. False, with no error, if the data is damaged. */
bool wf_decode_meshopt_v1(wf_context *context, wf_bytes packed, size_t count, size_t stride,
                          uint8_t *elements);

#endif

/* libmeshoptimizer's decoders are safe on any bytes and allocate nothing, so they need no child
 * process. They do assert on their other arguments, which are all checked here. */
#include "core/read/gltf/meshopt.h"

#include "core/read/gltf/meshopt_v1.h"

#include <meshoptimizer.h>

enum { ATTRIBUTES, TRIANGLES, INDICES };
enum { NO_FILTER, OCTAHEDRAL, QUATERNION, EXPONENTIAL };

typedef struct {
    int mode, filter;
    size_t count, stride;
} packing;

const cJSON *wf_meshopt_of(const wf_gltf_item *view) {
    const cJSON *json = wf_gltf_extension(view->json, "KHR_meshopt_compression");
    return json ? json : wf_gltf_extension(view->json, "EXT_meshopt_compression");
}

static bool is_allowed(packing how) {
    if (how.mode != ATTRIBUTES)
        return how.filter == NO_FILTER && (how.stride == 2 || how.stride == 4) &&
               (how.mode == INDICES || how.count % 3 == 0);
    if (how.filter == OCTAHEDRAL || how.filter == QUATERNION)
        return how.stride == 8 || (how.stride == 4 && how.filter == OCTAHEDRAL);
    return how.stride > 0 && how.stride <= WF_MESHOPT_MAX_STRIDE && how.stride % 4 == 0;
}

/* The filter for colours is not among these, as no colour is read from a buffer. */
static bool read_packing(const wf_gltf_item *view, packing *how) {
    static const char *const modes[] = {"attributes", "triangles", "indices", nullptr};
    static const char *const filters[] = {"none", "octahedral", "quaternion", "exponential",
                                          nullptr};
    const cJSON *json = wf_meshopt_of(view);
    const char *mode = cJSON_GetStringValue(wf_gltf_member(json, "mode"));
    const char *filter = cJSON_GetStringValue(wf_gltf_member(json, "filter"));
    *how =
        (packing){wf_find_word(modes, wf_text_of(mode ? mode : "")),
                  wf_find_word(filters, wf_text_of(filter ? filter : "none")), SIZE_MAX, SIZE_MAX};
    return wf_gltf_size(view, json, "count", &how->count) &&
           wf_gltf_size(view, json, "byteStride", &how->stride) &&
           ((how->mode >= 0 && how->filter >= 0 && is_allowed(*how)) ||
            wf_gltf_fail(view,
                         "its meshopt mode, filter, byteStride and count do not go together"));
}

static bool decode(wf_context *context, packing how, wf_bytes packed, uint8_t *bytes) {
    const uint8_t *from = (const uint8_t *)packed.data;
    if (how.mode == TRIANGLES)
        return meshopt_decodeIndexBuffer(bytes, how.count, how.stride, from, packed.size) == 0;
    if (how.mode == INDICES)
        return meshopt_decodeIndexSequence(bytes, how.count, how.stride, from, packed.size) == 0;
    if (wf_is_meshopt_v1(packed)
            ? !wf_decode_meshopt_v1(context, packed, how.count, how.stride, bytes)
            : meshopt_decodeVertexBuffer(bytes, how.count, how.stride, from, packed.size) != 0)
        return false;
    if (how.filter == OCTAHEDRAL)
        meshopt_decodeFilterOct(bytes, how.count, how.stride);
    else if (how.filter == QUATERNION)
        meshopt_decodeFilterQuat(bytes, how.count, how.stride);
    else if (how.filter == EXPONENTIAL)
        meshopt_decodeFilterExp(bytes, how.count, how.stride);
    return true;
}

bool wf_meshopt_unpack(wf_gltf *gltf, const wf_gltf_item *view, wf_bytes *bytes) {
    enum { BEST_RATIO = 1024 }; /* one byte for four bytes of each of a block's 256 elements */
    packing how;
    if (!read_packing(view, &how))
        return false;
    size_t size = how.count * how.stride;
    if (!wf_count_inflated(gltf->context, gltf->input->inflated, size, "the meshopt data"))
        return false;
    bool possible = size / BEST_RATIO <= bytes->size;
    uint8_t *unpacked = possible ? WF_NEW(gltf->context, uint8_t, size) : nullptr;
    if (!unpacked || !decode(gltf->context, how, *bytes, unpacked))
        return wf_gltf_fail(view, "its meshopt data is damaged or cut off");
    *bytes = (wf_bytes){(const char *)unpacked, size};
    return WF_PUSH(gltf->context, &gltf->decoded, *bytes) && wf_poll(gltf->context, size / 16);
}

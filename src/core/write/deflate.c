#include "core/write/deflate.h"

#include "core/base/vector.h"

#include <libdeflate.h>

/* Coordinates shrink to under half, so a large drawing first tries that much room. Room for the
 * worst case would double the job's memory. */
static bool compress(wf_context *context, struct libdeflate_compressor *compressor,
                     const void *bytes, size_t size, size_t spare, wf_buffer *out) {
    enum { LEAST_ROOM = 4 << 20 };
    size_t bound = libdeflate_zlib_compress_bound(compressor, size);
    for (size_t room = wf_max_size(size / 2, LEAST_ROOM);; room *= 3) {
        room = wf_min_size(room, bound);
        if (!WF_RESERVE(context, out, room + spare))
            return false;
        size_t used =
            libdeflate_zlib_compress(compressor, bytes, size, out->items + out->count, room);
        out->count += used;
        if (used > 0)
            return true;
        wf_shrink(context, out->items, out->capacity = out->count);
        if (!wf_report_progress(context))
            return false;
    }
}

bool wf_add_deflated(wf_context *context, const void *bytes, size_t size, size_t spare,
                     wf_buffer *out) {
    enum { FASTEST = 1, COMPRESSOR_BYTES = 256 << 10 };
    if (!wf_charge(context, COMPRESSOR_BYTES))
        return false;
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(FASTEST);
    if (!compressor)
        return wf_fail(context, WF_ERROR_BUSY, "there is not enough free memory just now");
    bool compressed = compress(context, compressor, bytes, size, spare, out);
    libdeflate_free_compressor(compressor);
    wf_refund(context, COMPRESSOR_BYTES);
    return compressed;
}

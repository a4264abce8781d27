#include "server/protocol/gzip.h"

#include "core/internal.h"

#include <libdeflate.h>
#include <string.h>

enum {
    /* On coordinates, higher levels take far longer and save little more. */
    LEVEL = 1,
    COMPRESSOR_BYTES = 256 << 10,
    LARGEST_RATIO = 1032, /* that deflate can reach */
    SMALLEST_MEMBER = 18, /* a header and a trailer */
};

wf_bytes gzip_deflate(wf_context *context, wf_bytes plain) {
    size_t room = libdeflate_gzip_compress_bound(nullptr, plain.size);
    char *packed = wf_charge(context, COMPRESSOR_BYTES) ? WF_NEW(context, char, room) : nullptr;
    if (!packed)
        return (wf_bytes){};
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(LEVEL);
    if (!compressor) {
        wf_record_error(context, WF_ERROR_BUSY, "", "there is no memory to compress the answer");
        return (wf_bytes){};
    }
    size_t size = libdeflate_gzip_compress(compressor, plain.data, plain.size, packed, room);
    libdeflate_free_compressor(compressor);
    wf_refund(context, COMPRESSOR_BYTES);
    wf_shrink(context, packed, size);
    return (wf_bytes){packed, size};
}

static bool fail_too_large(wf_context *context) {
    return wf_fail(context, WF_ERROR_INFLATED,
                   "the body inflates to more than the limit of %zu bytes (max-body)",
                   context->settings.max_inflated_bytes);
}

/* The trailer's word for the inflated size. It is only a hint: the stream may be cut off, or have
 * several members. */
static size_t guess_size(wf_bytes packed) {
    uint32_t stated = 0;
    if (packed.size >= SMALLEST_MEMBER)
        memcpy(&stated, packed.data + packed.size - sizeof stated, sizeof stated);
    return stated / LARGEST_RATIO <= packed.size ? wf_max_size(stated, packed.size) : packed.size;
}

/* Gives `plain` room for `wanted` bytes in all, or for as many as the limit allows. */
static bool make_room(wf_context *context, wf_buffer *plain, size_t wanted) {
    size_t limit = context->settings.max_inflated_bytes;
    if (plain->capacity >= limit)
        return fail_too_large(context);
    if (plain->count == 0)
        WF_LIST_FREE(context, plain);
    if (!WF_RESERVE(context, plain, wf_min_size(wanted, limit) - plain->count))
        return false;
    plain->capacity = wf_min_size(plain->capacity, limit);
    return true;
}

static bool inflate_members(wf_context *context, struct libdeflate_decompressor *decompressor,
                            wf_bytes rest, wf_buffer *plain) {
    for (size_t position = 0; rest.size > 0;) {
        size_t taken, made;
        enum libdeflate_result result = libdeflate_gzip_decompress_ex(
            decompressor, rest.data, rest.size, plain->items + plain->count,
            plain->capacity - plain->count, &taken, &made);
        if (result == LIBDEFLATE_SUCCESS) {
            rest = (wf_bytes){rest.data + taken, rest.size - taken};
            position += taken;
            plain->count += made;
        } else if (result != LIBDEFLATE_INSUFFICIENT_SPACE) {
            return wf_fail(context, WF_ERROR_MESH,
                           "Content-Encoding says gzip, but from byte %zu the body is not gzip, "
                           "is damaged or is cut off",
                           position);
        } else if (!make_room(context, plain, plain->capacity * 2)) {
            return false;
        }
        if (!wf_report_progress(context))
            return false;
    }
    return true;
}

wf_bytes gzip_inflate(wf_context *context, wf_bytes packed) {
    wf_buffer plain = {};
    size_t guess = guess_size(packed), limit = context->settings.max_inflated_bytes;
    /* A size past the limit may be only the last bytes of a damaged stream, so it is tried. But if
     * the job could never hold that much, the body is too large: more memory would not help. */
    if (guess > limit && limit > context->settings.max_memory / 2) {
        fail_too_large(context);
        return (wf_bytes){};
    }
    if (!make_room(context, &plain, guess))
        return (wf_bytes){};
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    bool inflated = decompressor
                        ? inflate_members(context, decompressor, packed, &plain)
                        : wf_fail(context, WF_ERROR_BUSY, "there is no memory to inflate the body");
    libdeflate_free_decompressor(decompressor);
    if (!inflated)
        return (wf_bytes){};
    wf_shrink(context, plain.items, plain.count);
    return (wf_bytes){plain.items, plain.count};
}

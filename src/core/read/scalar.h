/* The numbers of binary files: PLY, OFF, and the buffers of glTF. */
#ifndef WF_READ_SCALAR_H
#define WF_READ_SCALAR_H

#include "core/base/scan.h"

typedef enum { WF_ENCODING_TEXT, WF_ENCODING_LITTLE, WF_ENCODING_BIG } wf_encoding;

typedef enum {
    WF_INT8,
    WF_UINT8,
    WF_INT16,
    WF_UINT16,
    WF_INT32,
    WF_UINT32,
    WF_FLOAT32,
    WF_INT64,
    WF_UINT64,
    WF_FLOAT64,
} wf_scalar;

WF_INLINE size_t wf_scalar_size(wf_scalar type) {
    static const uint8_t sizes[] = {1, 1, 2, 2, 4, 4, 4, 8, 8, 8};
    return sizes[type];
}

WF_INLINE uint64_t wf_load_bits(const char *at, size_t size, wf_encoding encoding) {
    uint64_t bits = 0;
    memcpy(&bits, at, size);
    return encoding == WF_ENCODING_BIG ? __builtin_bswap64(bits) >> (64 - 8 * size) : bits;
}

WF_INLINE double wf_load_number(const char *at, wf_scalar type, wf_encoding encoding) {
    union {
        uint64_t bits;
        float single;
        double full;
    } value;
    switch (type) {
    case WF_INT8:
        return (int8_t)wf_load_bits(at, 1, encoding);
    case WF_UINT8:
        return (uint8_t)wf_load_bits(at, 1, encoding);
    case WF_INT16:
        return (int16_t)wf_load_bits(at, 2, encoding);
    case WF_UINT16:
        return (uint16_t)wf_load_bits(at, 2, encoding);
    case WF_INT32:
        return (int32_t)wf_load_bits(at, 4, encoding);
    case WF_UINT32:
        return (uint32_t)wf_load_bits(at, 4, encoding);
    case WF_FLOAT32:
        value.bits = wf_load_bits(at, 4, encoding);
        return value.single;
    case WF_INT64:
        return (double)(int64_t)wf_load_bits(at, 8, encoding);
    case WF_UINT64:
        return (double)wf_load_bits(at, 8, encoding);
    default:
        value.bits = wf_load_bits(at, 8, encoding);
        return value.full;
    }
}

/* INT64_MIN if the value is not a whole number. The usual types come first. */
WF_INLINE int64_t wf_load_integer(const char *at, wf_scalar type, wf_encoding encoding) {
    if (type == WF_INT32)
        return (int32_t)wf_load_bits(at, 4, encoding);
    if (type == WF_UINT8)
        return (uint8_t)*at;
    if (type == WF_UINT32)
        return (uint32_t)wf_load_bits(at, 4, encoding);
    double value = wf_load_number(at, type, encoding);
    return wf_is_whole(value) ? (int64_t)value : INT64_MIN;
}

#endif

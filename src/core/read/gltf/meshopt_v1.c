/* Delta coding, as appendix A of KHR_meshopt_compression defines it. Elements come in blocks. A
 * block stores a plane for each byte of an element: that byte's differences from one element to the
 * next, in groups of sixteen, each packed in as few bits as most of its differences need. Every
 * four bytes of an element are a channel, which has its own kind of difference. The stream ends
 * with the element that comes before the first, and the channels' kinds. */
#include "core/read/gltf/meshopt_v1.h"

#include "core/base/vector.h"

#include <string.h>

enum { GROUP = 16, BLOCK_ELEMENTS = 256, BLOCK_BYTES = 8192, LEAST_TAIL = 24, CHANNEL = 4 };
enum { FEW_BITS, MANY_BITS, ALL_ZERO, LITERAL }; /* a plane's control */
enum { BYTE_DELTAS, SHORT_DELTAS, ROTATED_XOR }; /* a channel's kind */

/* Null if there are not that many bytes. */
static const uint8_t *take(wf_bytes *rest, size_t size) {
    if (size > rest->size)
        return nullptr;
    *rest = (wf_bytes){rest->data + size, rest->size - size};
    return (const uint8_t *)rest->data - size;
}

static unsigned two_bits(const uint8_t *bytes, size_t index) {
    return (unsigned)bytes[index / 4] >> (2 * (index % 4)) & 3U;
}

/* A value with all its bits set stands for a whole byte, which follows the group. */
static bool read_group(wf_bytes *rest, unsigned bits, uint8_t *deltas) {
    const uint8_t *packed = take(rest, GROUP * bits / 8);
    unsigned all_set = (1U << bits) - 1;
    for (unsigned i = 0; packed && bits && i < GROUP; i++) {
        unsigned shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
        deltas[i] = (uint8_t)((unsigned)packed[i * bits / 8] >> shift & all_set);
        if (deltas[i] == all_set && bits < 8) {
            const uint8_t *whole = take(rest, 1);
            if (!whole)
                return false;
            deltas[i] = *whole;
        }
    }
    return packed;
}

/* `plane` starts as zeros. */
static bool read_plane(wf_bytes *rest, unsigned control, size_t count, uint8_t *plane) {
    static const unsigned bits[] = {0, 1, 2, 4, 8};
    if (control == ALL_ZERO)
        return true;
    size_t groups = (count + GROUP - 1) / GROUP;
    const uint8_t *head = take(rest, control == LITERAL ? count : (groups + 3) / 4);
    if (head && control == LITERAL)
        return memcpy(plane, head, count);
    for (size_t i = 0; head && i < groups; i++)
        if (!read_group(rest, bits[control + two_bits(head, i)], plane + GROUP * i))
            return false;
    return head;
}

static uint32_t apply_delta(uint32_t previous, uint32_t delta, unsigned kind) {
    unsigned rotation = kind >> 4, width = kind == BYTE_DELTAS ? 8 : 16;
    if ((kind & 15) == ROTATED_XOR)
        return previous ^ (delta >> rotation | delta << (-rotation & 31));
    uint32_t sum = 0, mask = (1U << width) - 1;
    for (unsigned shift = 0; shift < 32; shift += width) {
        uint32_t zigzag = delta >> shift & mask;
        sum |= (((previous >> shift) + (zigzag >> 1 ^ -(zigzag & 1))) & mask) << shift;
    }
    return sum;
}

/* `before` is the element before the block. */
static bool read_block(wf_bytes *rest, const uint8_t *kinds, const uint8_t *before, size_t count,
                       size_t stride, uint8_t *elements) {
    const uint8_t *controls = take(rest, stride / CHANNEL);
    for (size_t first = 0; controls && first < stride; first += CHANNEL) {
        uint8_t planes[CHANNEL][BLOCK_ELEMENTS] = {};
        for (size_t i = 0; i < CHANNEL; i++)
            if (!read_plane(rest, two_bits(controls, first + i), count, planes[i]))
                return false;
        uint32_t value, delta;
        memcpy(&value, before + first, CHANNEL);
        for (size_t i = 0; i < count; i++) {
            memcpy(&delta, (uint8_t[]){planes[0][i], planes[1][i], planes[2][i], planes[3][i]},
                   CHANNEL);
            value = apply_delta(value, delta, kinds[first / CHANNEL]);
            memcpy(elements + stride * i + first, &value, CHANNEL);
        }
    }
    return controls;
}

bool wf_decode_meshopt_v1(wf_context *context, wf_bytes packed, size_t count, size_t stride,
                          uint8_t *elements) {
    size_t tail = stride + stride / CHANNEL, padded_tail = wf_max_size(tail, LEAST_TAIL);
    if (packed.size < 1 + padded_tail)
        return false;
    const uint8_t *before = (const uint8_t *)packed.data + packed.size - tail,
                  *kinds = before + stride;
    for (size_t i = 0; i < stride / CHANNEL; i++)
        if (kinds[i] > SHORT_DELTAS && (kinds[i] & 15) != ROTATED_XOR)
            return false;
    wf_bytes rest = {packed.data + 1, packed.size - 1 - padded_tail};
    size_t most = wf_min_size(BLOCK_BYTES / stride / GROUP * GROUP, BLOCK_ELEMENTS);
    for (size_t block; count; count -= block) {
        block = wf_min_size(count, most);
        if (!read_block(&rest, kinds, before, block, stride, elements) || !wf_poll(context, block))
            return false;
        elements += block * stride;
        before = elements - stride;
    }
    return rest.size == 0;
}

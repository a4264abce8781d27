/* The few chunks are written here because libpng and libspng compress on one thread, which alone
 * takes longer than all the rest of a thumbnail. */
#include "core/write/png_file.h"

#include "core/base/vector.h"
#include "core/write/format.h"
#include "core/write/png_data.h"

#include <libdeflate.h>

enum { CHUNK_HEAD = 8, CHUNK_TAIL = 4 };

static void put_number(char *at, size_t number) {
    for (int i = 0; i < 4; i++)
        at[i] = (char)(number >> (24 - 8 * i));
}

/* Where the next chunk's data goes. */
static char *chunk_data(const wf_buffer *out) {
    return out->items + out->count + CHUNK_HEAD;
}

/* Wraps the data that has been put at chunk_data. */
static void end_chunk(wf_buffer *out, const char type[4], size_t size) {
    char *chunk = out->items + out->count;
    put_number(chunk, size);
    memcpy(chunk + 4, type, 4);
    put_number(chunk + CHUNK_HEAD + size, libdeflate_crc32(0, chunk + 4, 4 + size));
    out->count += CHUNK_HEAD + size + CHUNK_TAIL;
}

static void put_header(const wf_png_image *image, wf_buffer *out) {
    static const char signature[8] = {'\x89', 'P', 'N', 'G', '\r', '\n', '\x1A', '\n'};
    static const char colour_types[] = {[1] = 0, [2] = 4, [3] = 2, [4] = 6}, indexed = 3;
    memcpy(out->items, signature, sizeof signature);
    out->count = sizeof signature;

    char *data = chunk_data(out);
    put_number(data, image->width);
    put_number(data + 4, image->height);
    memset(data + 8, 0, 5); /* the only compression and filtering that there are; no interlace */
    data[8] = 8;            /* bits to a channel */
    data[9] = (char)(image->palette ? indexed : colour_types[image->channels]);
    end_chunk(out, "IHDR", 13);

    if (image->palette) {
        memcpy(chunk_data(out), image->palette, WF_PNG_PALETTE_SIZE);
        end_chunk(out, "PLTE", WF_PNG_PALETTE_SIZE);
    }

    if (image->pixels_per_metre) {
        data = chunk_data(out);
        put_number(data, image->pixels_per_metre);
        put_number(data + 4, image->pixels_per_metre);
        data[8] = 1; /* the unit is the metre */
        end_chunk(out, "pHYs", 9);
    }
}

/* An APNG's chunks are numbered: the first frame has one, and each of the others two. */
static void put_frame_control(const wf_png_image *image, wf_buffer *out) {
    const wf_animation *animation = &image->animation;
    if (animation->frame == 0) {
        put_number(chunk_data(out), animation->frame_count);
        put_number(chunk_data(out) + 4, 0); /* it loops for ever */
        end_chunk(out, "acTL", 8);
    }
    /* A frame's time is a fraction of two 16-bit numbers. */
    double scale = 10000, count = (double)animation->frame_count;
    while (wf_max(animation->period, count) * scale > UINT16_MAX)
        scale /= 10;
    char *data = chunk_data(out);
    memset(data, 0, 26); /* it starts at the corner, and replaces the frame before */
    put_number(data, animation->frame ? 2 * animation->frame - 1 : 0);
    put_number(data + 4, image->width);
    put_number(data + 8, image->height);
    put_number(data + 20,
               (size_t)(lround(animation->period * scale) << 16 | lround(count * scale)));
    end_chunk(out, "fcTL", 26);
}

bool wf_png_encode(wf_context *context, const wf_png_image *image, wf_buffer *out) {
    enum { ROOM_FOR_CHUNKS = 1024 };
    size_t frame = image->animation.frame;
    if (!WF_RESERVE(context, out, ROOM_FOR_CHUNKS))
        return false;
    if (frame == 0)
        put_header(image, out);
    if (image->animation.frame_count > 0)
        put_frame_control(image, out);
    size_t chunk = out->count;
    put_number(chunk_data(out), 2 * frame);
    out->count += CHUNK_HEAD + (frame ? 4U : 0U);
    if (!wf_png_add_data(context, image, out) || !WF_RESERVE(context, out, ROOM_FOR_CHUNKS))
        return false;
    size_t size = out->count - chunk - CHUNK_HEAD;
    out->count = chunk;
    end_chunk(out, frame ? "fdAT" : "IDAT", size);
    if (frame + 1 >= image->animation.frame_count) {
        end_chunk(out, "IEND", 0);
        wf_finish_text(context, out, out->items + out->count);
    }
    return true;
}

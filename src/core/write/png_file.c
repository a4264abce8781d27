/* The few chunks are written here because libpng and libspng compress with zlib, which alone
 * takes longer than all the rest of a thumbnail. libdeflate does the compression and the CRC. */
#include "core/write/png_file.h"

#include <libdeflate.h>
#include <string.h>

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

bool wf_png_encode(wf_context *context, const wf_png_image *image, wf_buffer *out) {
    enum { FASTEST = 1, COMPRESSOR_BYTES = 256 << 10, ROOM_FOR_CHUNKS = 1024 };
    size_t size = wf_png_row_size(image) * image->height;
    size_t bound = libdeflate_zlib_compress_bound(NULL, size);
    if (!WF_RESERVE(context, out, bound + ROOM_FOR_CHUNKS) || !wf_charge(context, COMPRESSOR_BYTES))
        return false;
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(FASTEST);
    if (!compressor)
        return wf_fail(context, WF_ERROR_BUSY, "there is not enough free memory just now");
    put_header(image, out);
    end_chunk(out, "IDAT",
              libdeflate_zlib_compress(compressor, image->rows, size, chunk_data(out), bound));
    end_chunk(out, "IEND", 0);
    libdeflate_free_compressor(compressor);
    wf_refund(context, COMPRESSOR_BYTES);
    wf_shrink(context, out->items, out->count);
    out->capacity = out->count;
    return true;
}

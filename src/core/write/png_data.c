/* Threads compress pieces of the rows apart, and the pieces are joined into one stream, as in pigz.
 * That needs zlib: libdeflate cannot leave a stream open. */
#include "core/write/png_data.h"

#include "core/base/parallel.h"
#include "core/base/vector.h"

#include <arpa/inet.h>
#include <libdeflate.h>
#define ZLIB_CONST
#include <zlib.h>

enum {
    PIECE = 64000, /* bytes: with any more, zlib stops to slide its window */
    LEVEL = 2,
    BARE_WINDOW = -15, /* the largest, with no header or checksum */
    MEMORY_LEVEL = 7,
};

typedef struct {
    const wf_png_image *image;
    size_t size;
    uint32_t *checksums; /* for each piece */
} compression;

static void *allocate(void *context, unsigned count, unsigned size) {
    return wf_allocate(context, count, size);
}

static void release(void *context, void *memory) {
    wf_free(context, memory);
}

/* With a byte to a pixel, looking only for runs is quicker, and mostly as good. */
static bool compress_piece(wf_context *context, void *shared, wf_slice piece, void *out) {
    enum { ROOM = PIECE + PIECE / 4 }; /* noise grows by a seventh at most */
    const compression *job = shared;
    uint8_t *packed = WF_NEW(context, uint8_t, ROOM);
    z_stream stream = {.next_in = job->image->rows + piece.begin,
                       .avail_in = (unsigned)(piece.end - piece.begin),
                       .next_out = packed,
                       .avail_out = ROOM,
                       .zalloc = allocate,
                       .zfree = release,
                       .opaque = context};
    job->checksums[piece.index] = libdeflate_adler32(1, stream.next_in, stream.avail_in);
    if (!packed || deflateInit2(&stream, LEVEL, Z_DEFLATED, BARE_WINDOW, MEMORY_LEVEL,
                                job->image->channels == 1 ? Z_RLE : Z_DEFAULT_STRATEGY) != Z_OK)
        return wf_fail(context, WF_ERROR_BUSY, "there is not enough free memory just now");
    deflate(&stream, piece.end == job->size ? Z_FINISH : Z_SYNC_FLUSH);
    deflateEnd(&stream);
    bool added = WF_APPEND(context, (wf_buffer *)out, (char *)packed, stream.total_out);
    wf_free(context, packed);
    return added;
}

static uint32_t checksum_of_all(const compression *job) {
    uLong checksum = 1;
    for (size_t first = 0; first < job->size; first += PIECE)
        checksum = adler32_combine(checksum, job->checksums[first / PIECE],
                                   (z_off_t)wf_min_size(job->size - first, PIECE));
    return (uint32_t)checksum;
}

bool wf_png_add_data(wf_context *context, const wf_png_image *image, wf_buffer *out) {
    static const char header[] = {0x78, 0x5E}; /* that window, and a fast level */
    size_t size = wf_png_row_size(image) * image->height;
    compression job = {image, size, WF_NEW(context, uint32_t, wf_slice_count(size, PIECE))};
    if (!job.checksums || !WF_APPEND(context, out, header, sizeof header) ||
        !WF_COLLECT(context, size, PIECE, compress_piece, &job, out))
        return false;
    uint32_t trailer = htonl(checksum_of_all(&job));
    wf_free(context, job.checksums);
    return WF_APPEND(context, out, (char *)&trailer, sizeof trailer);
}

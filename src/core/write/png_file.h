/* The PNG file format, and its animated form, APNG. */
#ifndef WF_WRITE_PNG_FILE_H
#define WF_WRITE_PNG_FILE_H

#include "core/sheet/sheet.h"

enum { WF_PNG_PALETTE_SIZE = 256 * 3 };

typedef enum { WF_PNG_UNFILTERED, WF_PNG_MINUS_LEFT } wf_png_filter;

typedef struct {
    size_t width, height;
    size_t channels;           /* of 8 bits: grey or an index, grey and alpha, RGB, or RGBA */
    const uint8_t *palette;    /* WF_PNG_PALETTE_SIZE bytes, if the one channel is an index */
    uint32_t pixels_per_metre; /* 0 if the picture has no true size */
    uint8_t *rows;             /* each is its filter's number, and then its filtered pixels */
    wf_animation animation;    /* every frame has the same size, channels and palette */
} wf_png_image;

static inline size_t wf_png_row_size(const wf_png_image *image) {
    return 1 + image->width * image->channels;
}

bool wf_png_encode(wf_context *context, const wf_png_image *image, wf_buffer *out);

#endif

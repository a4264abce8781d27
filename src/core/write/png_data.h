/* Compresses the rows of a PNG. */
#ifndef WF_WRITE_PNG_DATA_H
#define WF_WRITE_PNG_DATA_H

#include "core/write/png_file.h"

/* Appends them as a zlib stream. */
bool wf_png_add_data(wf_context *context, const wf_png_image *image, wf_buffer *out);

#endif

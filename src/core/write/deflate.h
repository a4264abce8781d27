/* The zlib format, for the streams of a PDF. */
#ifndef WF_WRITE_DEFLATE_H
#define WF_WRITE_DEFLATE_H

#include "core/base/memory.h"

/* Appends the compressed bytes, and leaves room for `spare` more. */
bool wf_add_deflated(wf_context *context, const void *bytes, size_t size, size_t spare,
                     wf_buffer *out);

#endif

/* gzip of whole buffers, in a job's memory. `data` is null after a failure. */
#ifndef WF_SERVER_PROTOCOL_GZIP_H
#define WF_SERVER_PROTOCOL_GZIP_H

#include "core/internal.h"

wf_bytes gzip_deflate(wf_context *context, wf_bytes plain);
/* Fails past the context's max_inflated_bytes. */
wf_bytes gzip_inflate(wf_context *context, wf_bytes packed);

#endif

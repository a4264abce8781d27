/* multipart/form-data (RFC 7578), read in place from the whole body.
 *
 * MHD_PostProcessor is not used: it copies the file piece by piece, finds no fields when a
 * parameter follows the boundary, and loses a name that has no quotes. */
#ifndef WF_SERVER_PROTOCOL_MULTIPART_H
#define WF_SERVER_PROTOCOL_MULTIPART_H

#include "core/internal.h"

bool multipart_is_form(wf_text content_type);

typedef WF_LIST(wf_file) file_list;

/* Adds the files to `files`, where they point into `body`. Other fields go to `options`. */
bool multipart_read(wf_context *context, wf_text content_type, wf_bytes body, file_list *files,
                    wf_options *options);

#endif

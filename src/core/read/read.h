/* Bytes to a mesh. The input has no terminator or padding, and the mesh does not point into it. */
#ifndef WF_READ_READ_H
#define WF_READ_READ_H

#include "core/options/options.h"

/* Fills a zeroed mesh from model files, zip archives and JSON requests. The options that a JSON
 * request carries go to `body`, which is zeroed too. */
bool wf_read_files(wf_context *context, const wf_file *files, size_t count, wf_format format,
                   wf_mesh *mesh, wf_options *body);

/* Fills a zeroed mesh from the options "vertices", "edges" and "faces". */
bool wf_read_query(wf_context *context, const wf_options *options, wf_mesh *mesh);

/* See wf_files_beside. Null on failure. */
const char *const *wf_list_files_beside(wf_context *context, wf_text input);

#endif

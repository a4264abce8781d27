/* The reader of each format. All fill a zeroed mesh. */
#ifndef WF_READ_FORMATS_H
#define WF_READ_FORMATS_H

#include "core/model/mesh.h"
#include "core/read/files/folder.h"

bool wf_read_obj(wf_context *context, wf_text input, wf_mesh *mesh);
bool wf_read_stl(wf_context *context, wf_text input, wf_mesh *mesh);
bool wf_read_ply(wf_context *context, wf_text input, wf_mesh *mesh);
bool wf_read_off(wf_context *context, wf_text input, wf_mesh *mesh);

bool wf_is_3mf(const wf_zip *zip);
bool wf_read_3mf(wf_context *context, wf_zip *zip, wf_mesh *mesh);

typedef struct {
    wf_text bytes;
    bool is_glb;
    wf_text path;            /* from which its buffers are looked for */
    const wf_folder *folder; /* and where */
    size_t *inflated;        /* see wf_count_inflated */
} wf_gltf_input;

bool wf_read_gltf(wf_context *context, const wf_gltf_input *input, wf_mesh *mesh);

typedef WF_LIST(const char *) wf_file_names;

/* Appends the paths of the .bin files that it names beside or below itself. */
bool wf_list_gltf_buffers(wf_context *context, const wf_gltf_input *input, wf_file_names *paths);

#endif

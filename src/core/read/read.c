#include "core/read/read.h"

#include "core/read/detect.h"
#include "core/read/json/request.h"

static bool read_file(wf_context *context, wf_text input, wf_format format, wf_mesh *mesh) {
    static bool (*const readers[])(wf_context *, wf_text, wf_mesh *) = {
        [WF_FORMAT_OBJ] = wf_read_obj,   [WF_FORMAT_STL] = wf_read_stl,
        [WF_FORMAT_PLY] = wf_read_ply,   [WF_FORMAT_OFF] = wf_read_off,
        [WF_FORMAT_GLTF] = wf_read_gltf, [WF_FORMAT_GLB] = wf_read_glb,
        [WF_FORMAT_3MF] = wf_read_3mf,
    };
    return readers[format](context, input, mesh) &&
           (mesh->vertices.count > 0 ||
            wf_fail(context, WF_ERROR_MESH, "the file is empty: no vertices and no triangles"));
}

bool wf_read(wf_context *context, wf_text input, wf_format format, wf_mesh *mesh,
             wf_options *body) {
    if (input.size == 0)
        return wf_fail(context, WF_ERROR_MESH,
                       "the input is empty: send a JSON mesh or a model file");
    if (!wf_detect_format(context, input, &format))
        return false;
    if (format == WF_FORMAT_JSON)
        return wf_read_request(context, input, mesh, body);
    if (read_file(context, input, format, mesh))
        return wf_mesh_finish_parts(context, mesh, (wf_text){0});
    wf_status status = context->error.status;
    if ((status == WF_ERROR_MESH || status == WF_ERROR_FORMAT) && format != WF_FORMAT_GLTF)
        wf_suggest_data_binary(&context->error, input);
    return false;
}

/* The formats that C++ libraries read for us, each in a child process (see child.h). */
#ifndef WF_READ_CONVERT_CONVERT_H
#define WF_READ_CONVERT_CONVERT_H

#include "core/model/mesh.h"
#include "core/read/scalar.h"

/* These fill a zeroed mesh, with its parts and its B-rep, in millimetres. Without the CAD add-on
 * they fail with WF_ERROR_FORMAT, and the message says how to get it. */
bool wf_read_step(wf_context *context, wf_text input, wf_mesh *mesh);
bool wf_read_iges(wf_context *context, wf_text input, wf_mesh *mesh);

typedef struct {
    uint32_t id;    /* as KHR_draco_mesh_compression gives it */
    uint32_t width; /* components for each vertex: 1 to 4 */
    wf_scalar type; /* of the accessor */
    /* Set by wf_decode_draco: the vertices' components, packed. Floats may be NaN or infinite. */
    const char *values;
} wf_draco_attribute;

typedef struct {
    wf_text compressed;
    size_t mesh; /* the number of its glTF mesh, for messages */
    wf_draco_attribute *attributes;
    size_t attribute_count;
    /* Set by wf_decode_draco. Every corner is in range. A point cloud has no triangles. */
    size_t vertex_count, triangle_count;
    const uint32_t *corners;
} wf_draco_primitive;

/* Decodes all of a glTF's compressed primitives in one child. The results belong to the job. */
bool wf_decode_draco(wf_context *context, wf_draco_primitive *primitives, size_t count);

#endif

/* The runs of vertices and triangles that make up nearly all of a 3MF model, read without expat.
 * Only the plain spelling that programs write is taken. The first element that is written any
 * other way, or is at fault, stays in `rest`, for expat to read or to refuse. */
#ifndef WF_READ_3MF_BULK_H
#define WF_READ_3MF_BULK_H

#include "core/read/3mf/package.h"

bool wf_3mf_take_vertices(wf_context *context, wf_text *rest, wf_points *vertices,
                          wf_fineness *fineness);
bool wf_3mf_take_triangles(wf_context *context, wf_text *rest, wf_3mf_shape *shape);

#endif

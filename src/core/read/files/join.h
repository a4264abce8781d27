/* The meshes of several files, made into one. */
#ifndef WF_READ_FILES_JOIN_H
#define WF_READ_FILES_JOIN_H

#include "core/model/mesh.h"

/* Fills a zeroed mesh, and frees the lists of the others. */
bool wf_join_meshes(wf_context *context, wf_mesh *meshes, size_t count, wf_mesh *whole);

#endif

/* Builds a model out of pieces of another, for moving and for cutting.
 *
 * The surface, its adjacency and its edges' kinds are carried over, and not worked out again. That
 * is far quicker, and a part is then drawn alike in every step of a manual. */
#ifndef WF_ARRANGE_REBUILD_H
#define WF_ARRANGE_REBUILD_H

#include "core/prepare.h"

/* The caller adds vertices, then a copy of each run with its faces and edges, then triangles. */
typedef struct {
    const wf_model *source; /* its solids are separate */
    wf_mesh mesh;
    wf_surface surface;
    wf_faces faces;          /* with no primitives, unless the caller adds them */
    uint32_t *new_face;      /* for each face of the source */
    uint32_t *new_half_edge; /* what is left of each half-edge of the source, or WF_NONE */
} wf_rebuild;

/* With room for so many triangles. */
bool wf_rebuild_begin(wf_context *context, const wf_model *source, size_t triangles,
                      wf_rebuild *job);

/* A run like this one, that starts with the next face and edge. */
bool wf_rebuild_run(wf_context *context, wf_rebuild *job, wf_run like);

/* Returns its first half-edge. All three are borders until they are linked. */
static inline uint32_t wf_rebuild_triangle(wf_rebuild *job, const uint32_t corners[3],
                                           wf_normal normal, uint32_t face) {
    wf_surface *surface = &job->surface;
    uint32_t first = (uint32_t)surface->corners.count;
    surface->corners.count += 3;
    surface->normals[first / 3] = normal;
    surface->face_of[first / 3] = face;
    for (uint32_t i = 0; i < 3; i++) {
        surface->corners.items[first + i] = corners[i];
        surface->radial[first + i] = first + i;
    }
    return first;
}

/* The same, for a triangle of the source that stays whole. */
static inline void wf_rebuild_copy(wf_rebuild *job, uint32_t triangle, const uint32_t corners[3]) {
    const wf_surface *old = &job->source->surface;
    uint32_t first = wf_rebuild_triangle(job, corners, old->normals[triangle],
                                         job->new_face[old->face_of[triangle]]);
    for (uint32_t i = 0; i < 3; i++)
        job->new_half_edge[3 * triangle + i] = first + i;
}

/* Links the half-edges that were partners and still meet, and gives the result to `model`. */
bool wf_rebuild_finish(wf_context *context, wf_rebuild *job, wf_model *model);

#endif

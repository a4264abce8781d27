/* A mesh as it was given: vertices, polygons and listed edges, in flat arrays. */
#ifndef WF_MODEL_MESH_H
#define WF_MODEL_MESH_H

#include "core/base/memory.h"
#include "core/base/vector.h"
#include "core/model/brep.h"
#include "core/model/part.h"

/* Cross products and squared lengths of coordinates up to this stay finite. */
constexpr double WF_MAX_COORDINATE = 1e60;

typedef enum {
    WF_SOURCE_SHAPE, /* built in */
    WF_SOURCE_LISTS, /* JSON or a query: vertices keep their order and count */
    WF_SOURCE_FILE,  /* a model file: coincident vertices are welded */
} wf_source;

/* A reader fills a zeroed mesh. It guarantees that every coordinate passes wf_is_coordinate, that
 * every index is in range, and that every face has three or more corners. */
typedef struct wf_mesh {
    wf_points vertices;
    wf_indices corners;   /* the faces' vertices, one face after another */
    wf_indices face_ends; /* where each face ends in `corners`; empty if all are triangles */
    wf_indices edges;     /* pairs of vertices */
    wf_parts parts;
    wf_brep brep;
    /* A slicer's negative volumes, or null. They are drawn dashed, hide nothing, and do not count
     * for the bounds. wf_mesh_finish finishes them too. */
    struct wf_mesh *ghosts;
    wf_source source;
    bool y_up;          /* the format's convention */
    double millimetres; /* in one of the file's units; 0 if the format does not say */
    /* How a text file wrote its coordinates: the most decimals, and the most significant digits,
     * that any of them has. Both are 0 for binary files, JSON and shapes. */
    int decimals, digits;

    /* Set by wf_mesh_finish. */
    uint8_t *used; /* for each vertex, whether it counts for bounds and fit; null if all do */
    wf_box bounds;
} wf_mesh;

static inline bool wf_is_coordinate(double value) {
    return fabs(value) <= WF_MAX_COORDINATE; /* false for NaN */
}

static inline bool wf_is_point(wf_vec3 point) {
    return wf_is_coordinate(point.x) && wf_is_coordinate(point.y) && wf_is_coordinate(point.z);
}

static inline size_t wf_mesh_face_count(const wf_mesh *mesh) {
    return mesh->face_ends.count ? mesh->face_ends.count : mesh->corners.count / 3;
}

/* Where a face begins in `corners`, and so where the one before it ends. */
static inline size_t wf_mesh_face_start(const wf_mesh *mesh, size_t face) {
    return !mesh->face_ends.count ? 3 * face : face ? mesh->face_ends.items[face - 1] : 0;
}

/* n - 2 for each n-gon. */
static inline size_t wf_mesh_triangle_count(const wf_mesh *mesh) {
    return mesh->corners.count - 2 * wf_mesh_face_count(mesh);
}

bool wf_mesh_end_polygon(wf_context *context, wf_mesh *mesh, size_t size);

/* Makes a face of the last `size` corners. A mesh of triangles alone need not call it. */
static inline bool wf_mesh_end_face(wf_context *context, wf_mesh *mesh, size_t size) {
    return (size == 3 && !mesh->face_ends.count) || wf_mesh_end_polygon(context, mesh, size);
}

/* A run of the latest part, that starts with the next face and edge to be added. */
static inline wf_run wf_mesh_next_run(const wf_mesh *mesh, wf_rgba colour) {
    return (wf_run){(uint32_t)wf_mesh_face_count(mesh), (uint32_t)(mesh->edges.count / 2),
                    (uint32_t)mesh->parts.list.count - 1, colour};
}

/* Where a run ends: its first face and edge are the first that are not in that run. */
static inline wf_run wf_mesh_run_end(const wf_mesh *mesh, size_t run) {
    return run + 1 < mesh->parts.runs.count ? mesh->parts.runs.items[run + 1]
                                            : wf_mesh_next_run(mesh, (wf_rgba){});
}

/* After reading one model file: drops the parts that hold nothing, and gives a mesh without parts
 * one. A part with no name is called `stem`, or "part" if that is empty; several are numbered. */
bool wf_mesh_finish_parts(wf_context *context, wf_mesh *mesh, wf_text stem);

/* Fails with WF_ERROR_LIMIT if a mesh of this size is more than the job may have. Readers call it
 * as soon as they know a count, before they take memory for it. */
bool wf_mesh_check_size(wf_context *context, size_t vertices, size_t triangles, size_t edges);

/* After reading: checks the size, welds a model file's vertices and finds the bounds. */
bool wf_mesh_finish(wf_context *context, wf_mesh *mesh);

#endif

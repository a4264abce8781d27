/* A point in each lane of a vector: see wide.h. */
#ifndef WF_SPATIAL_POINT_LANES_H
#define WF_SPATIAL_POINT_LANES_H

#include "core/base/inline.h"
#include "core/base/vector.h"
#include "core/base/wide.h"

typedef struct {
    wf_doubles x, y, z;
} wf_point_lanes;

/* One corner of each lane's triangle, given by its indices. */
static inline wf_point_lanes
wf_gather_corner(const wf_vec3 *points, const uint32_t *const indices[WF_DOUBLES], size_t corner) {
    double x[WF_DOUBLES], y[WF_DOUBLES], z[WF_DOUBLES];
    for (int lane = 0; lane < WF_DOUBLES; lane++) {
        const wf_vec3 *point = &points[indices[lane][corner]];
        x[lane] = point->x;
        y[lane] = point->y;
        z[lane] = point->z;
    }
    return (wf_point_lanes){wf_doubles_from(x), wf_doubles_from(y), wf_doubles_from(z)};
}

typedef struct {
    wf_point_lanes corners[3];
    uint32_t vertices[3][WF_DOUBLES];
} wf_triangle_lanes;

/* `corners` has three indices into `points` for each triangle of the mesh. */
WF_INLINE wf_triangle_lanes wf_gather_triangles(const wf_vec3 *points, const uint32_t *corners,
                                                const uint32_t triangles[WF_DOUBLES]) {
    wf_triangle_lanes all;
    const uint32_t *indices[WF_DOUBLES];
    for (size_t lane = 0; lane < WF_DOUBLES; lane++)
        indices[lane] = &corners[3 * (size_t)triangles[lane]];
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++) {
        all.corners[i] = wf_gather_corner(points, indices, i);
        for (size_t lane = 0; lane < WF_DOUBLES; lane++)
            all.vertices[i][lane] = indices[lane][i];
    }
    return all;
}

static inline wf_point_lanes wf_lanes_sub(wf_point_lanes a, wf_point_lanes b) {
    return (wf_point_lanes){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline wf_point_lanes wf_lanes_cross(wf_point_lanes a, wf_point_lanes b) {
    return (wf_point_lanes){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Of a triangle in each lane: twice its area long. */
static inline wf_point_lanes wf_lanes_normal(const wf_point_lanes p[3]) {
    return wf_lanes_cross(wf_lanes_sub(p[1], p[0]), wf_lanes_sub(p[2], p[0]));
}

static inline wf_doubles wf_lanes_dot(wf_point_lanes a, wf_point_lanes b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

#endif

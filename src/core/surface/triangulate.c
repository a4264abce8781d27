/* Triangles, quads and convex polygons are cut directly; the rest go to the ear clipper. */
#include "core/surface/triangulate.h"

#include "core/base/parallel.h"
#include "core/base/tolerance.h"
#include "core/surface/polygon.h"

#include <assert.h>
#include <float.h>
#include <string.h>

enum { FACES_PER_SLICE = 1 << 13 };

typedef WF_LIST(wf_vec2) flat_points;

static void cut_quad(const wf_vec3 *vertices, const uint32_t *corners, uint32_t *triangles) {
    const double clearly_shorter = 0.8;
    wf_vec3 a = vertices[corners[0]], b = vertices[corners[1]];
    wf_vec3 ab = wf_sub(b, a), ac = wf_sub(vertices[corners[2]], a);
    wf_vec3 bd = wf_sub(vertices[corners[3]], b), normal = wf_cross(ac, bd);
    /* The smaller half that each diagonal leaves; negative if the diagonal runs outside. */
    double whole = wf_dot(normal, normal);
    double abc = wf_dot(wf_cross(ab, ac), normal), abd = wf_dot(wf_cross(ab, bd), normal);
    double by_ac = wf_min(abc, whole - abc), by_bd = wf_min(abd, whole - abd);
    bool use_bd = wf_min(by_ac, by_bd) > WF_NEARLY_IN_LINE * whole
                      ? wf_dot(bd, bd) < clearly_shorter * wf_dot(ac, ac)
                      : by_bd > by_ac;
    static const uint8_t halves[2][6] = {{0, 1, 2, 0, 2, 3}, {0, 1, 3, 1, 2, 3}};
    for (size_t i = 0; i < 6; i++)
        triangles[i] = corners[halves[use_bd][i]];
}

/* Clips every other corner, round after round, which keeps most diagonals short. */
static void cut_convex(const uint32_t *corners, size_t count, uint32_t *triangles) {
    for (size_t step = 1; 2 * step < count; step *= 2)
        for (size_t i = 0; i + step < count; i += 2 * step) {
            *triangles++ = corners[i];
            *triangles++ = corners[i + step];
            *triangles++ = corners[i + 2 * step < count ? i + 2 * step : 0];
        }
}

/* Whether the outline goes round once, with a clear left turn at every corner. */
static bool is_convex(const wf_polygon *outline) {
    double least_turn = WF_CLEAR_TURN / outline->count;
    wf_vec2 a = outline->points[outline->count - 2], b = outline->points[outline->count - 1];
    size_t reversals = 0;
    for (size_t i = 0; i < outline->count; i++) {
        wf_vec2 c = outline->points[i];
        if (wf_polygon_area(a, b, c) <= least_turn * wf_polygon_dot(a, c, c))
            return false;
        reversals += (b.x > a.x) != (c.x > b.x);
        a = b;
        b = c;
    }
    return reversals <= 2;
}

static wf_vec3 polygon_normal(const wf_vec3 *vertices, const uint32_t *corners, size_t count) {
    wf_vec3 origin = vertices[corners[0]], normal = {0, 0, 0};
    for (size_t i = 2; i < count; i++)
        normal = wf_add(normal, wf_cross(wf_sub(vertices[corners[i - 1]], origin),
                                         wf_sub(vertices[corners[i]], origin)));
    return normal;
}

/* Projects along the normal onto the nearest plane of two axes, which rounds nothing for a polygon
 * that lies in such a plane. */
static wf_polygon flatten(const wf_vec3 *vertices, const uint32_t *corners, size_t count,
                          wf_vec2 *points) {
    wf_vec3 normal = polygon_normal(vertices, corners, count), origin = vertices[corners[0]];
    double n[3] = {normal.x, normal.y, normal.z};
    size_t w = fabs(n[0]) > fabs(n[1]) ? 0 : 1;
    w = fabs(n[w]) > fabs(n[2]) ? w : 2;
    size_t u = (w + (n[w] < 0 ? 2 : 1)) % 3, v = 3 - u - w;
    double u_slope = n[w] != 0 ? n[u] / n[w] : 0, v_slope = n[w] != 0 ? n[v] / n[w] : 0;
    double size = 0;
    for (size_t i = 0; i < count; i++) {
        wf_vec3 offset = wf_sub(vertices[corners[i]], origin);
        double p[3] = {offset.x, offset.y, offset.z};
        points[i] = (wf_vec2){p[u] - p[w] * u_slope, p[v] - p[w] * v_slope};
        size = wf_max(size, wf_max(fabs(points[i].x), fabs(points[i].y)));
    }
    double noise = 8 * DBL_EPSILON * (size + wf_length(origin));
    return (wf_polygon){points, corners, (uint32_t)count, size, noise};
}

static bool cut_polygon(wf_context *context, const wf_vec3 *vertices, const uint32_t *corners,
                        size_t count, flat_points *scratch, uint32_t *triangles) {
    assert(count > 4);
    if (!WF_RESERVE(context, scratch, count))
        return false;
    wf_polygon outline = flatten(vertices, corners, count, scratch->items);
    if (!is_convex(&outline))
        return wf_clip_ears(context, &outline, triangles);
    cut_convex(corners, count, triangles);
    return wf_poll(context, count);
}

typedef struct {
    const wf_mesh *mesh;
    uint32_t *triangles;
} cutting;

static bool cut_slice(wf_context *context, void *shared, wf_slice slice) {
    const cutting *work = shared;
    const wf_mesh *mesh = work->mesh;
    if (!mesh->face_ends.count) {
        memcpy(work->triangles + 3 * slice.begin, mesh->corners.items + 3 * slice.begin,
               3 * (slice.end - slice.begin) * sizeof *work->triangles);
        return true;
    }
    flat_points scratch = {};
    for (size_t face = slice.begin; face < slice.end; face++) {
        size_t start = wf_mesh_face_start(mesh, face);
        size_t count = wf_mesh_face_start(mesh, face + 1) - start;
        const uint32_t *corners = mesh->corners.items + start;
        uint32_t *triangles = work->triangles + 3 * (start - 2 * face);
        if (count == 3)
            memcpy(triangles, corners, 3 * sizeof *corners);
        else if (count == 4)
            cut_quad(mesh->vertices.items, corners, triangles);
        else if (!cut_polygon(context, mesh->vertices.items, corners, count, &scratch, triangles))
            return false;
    }
    WF_LIST_FREE(context, &scratch);
    return true;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the slices write to `triangles`
bool wf_triangulate(wf_context *context, const wf_mesh *mesh, uint32_t *triangles) {
    cutting work = {mesh, triangles};
    return wf_parallel(context, wf_mesh_face_count(mesh), FACES_PER_SLICE, cut_slice, &work);
}

#include "core/surface/build.h"

#include "core/base/parallel.h"
#include "core/surface/copies.h"
#include "core/surface/locality.h"
#include "core/surface/mend.h"
#include "core/surface/precision.h"
#include "core/surface/triangulate.h"
#include "core/surface/weld.h"

enum { SLICE = 1 << 13 };

typedef struct {
    const wf_mesh *mesh;
    wf_surface *surface;
    uint32_t *order; /* the faces as they were sorted, or null */
    wf_indices thin;
} normal_job;

static inline wf_normal normal_along(wf_vec3 area) {
    wf_vec3 unit = wf_unit(area);
    return (wf_normal){(float)unit.x, (float)unit.y, (float)unit.z};
}

/* Sets each triangle's normal and source face, and lists the thin ones for mending. A polygon's
 * triangles all get the polygon's normal, so that its diagonals are never creases. */
static bool find_normals(wf_context *context, void *shared, wf_slice slice, void *thin) {
    const wf_mesh mesh = *((normal_job *)shared)->mesh;
    const wf_surface surface = *((normal_job *)shared)->surface;
    for (size_t face = slice.begin; face < slice.end; face++) {
        size_t first = wf_mesh_face_start(&mesh, face) - 2 * face;
        size_t end = wf_mesh_face_start(&mesh, face + 1) - 2 * (face + 1);
        wf_vec3 sum = {0, 0, 0};
        for (size_t triangle = first; triangle < end; triangle++) {
            wf_fetch_corners_ahead(surface.vertices, surface.corners.items, triangle,
                                   wf_surface_triangle_count(&surface));
            wf_vec3 area = wf_surface_area(&surface, triangle);
            if (wf_is_thin(&surface, triangle) &&
                !WF_PUSH(context, (wf_indices *)thin, (uint32_t)triangle))
                return false;
            sum = wf_add(sum, area);
        }
        wf_normal normal = normal_along(sum);
        for (size_t triangle = first; triangle < end; triangle++) {
            surface.normals[triangle] = normal;
            surface.face_of[triangle] = (uint32_t)face;
        }
    }
    return true;
}

/* The same for a mesh of triangles alone. */
static bool find_triangle_normals(wf_context *context, void *shared, wf_slice slice, void *thin) {
    const wf_surface surface = *((normal_job *)shared)->surface;
    const uint32_t *order = ((normal_job *)shared)->order;
    for (size_t triangle = slice.begin; triangle < slice.end; triangle++) {
        wf_fetch_corners_ahead(surface.vertices, surface.corners.items, triangle, slice.end);
        wf_vec3 area = wf_surface_area(&surface, triangle);
        if (wf_is_thin(&surface, triangle) &&
            !WF_PUSH(context, (wf_indices *)thin, (uint32_t)triangle))
            return false;
        surface.normals[triangle] = normal_along(area);
        surface.face_of[triangle] = order ? order[triangle] : (uint32_t)triangle;
    }
    return true;
}

/* A model file's vertices are welded already. Other meshes must keep their vertices' numbers, so
 * only the corners are pointed at the first of equal vertices. */
static bool weld_corners(wf_context *context, const wf_mesh *mesh, wf_indices *corners) {
    if (mesh->source == WF_SOURCE_FILE)
        return true;
    size_t distinct;
    uint32_t *map = wf_weld_exact(context, mesh->vertices.items, mesh->vertices.count, &distinct);
    if (!map || (distinct < mesh->vertices.count && !wf_renumber(context, corners, map)))
        return false;
    wf_free(context, map);
    return true;
}

typedef struct {
    wf_indices corners;
    size_t vertex_count;
    uint32_t *radial;
} link_job;

static bool link_triangles(wf_context *context, void *shared) {
    link_job *job = shared;
    return (job->radial =
                wf_link_half_edges(context, job->corners, WF_TRIANGLES, job->vertex_count));
}

static bool measure_triangles(wf_context *context, void *shared) {
    normal_job *job = shared;
    const wf_mesh *mesh = job->mesh;
    job->surface->precision = wf_precision_of(mesh);
    job->surface->tolerance = job->surface->precision.rounding;
    return WF_COLLECT(
        context, wf_mesh_face_count(mesh), wf_slice_size(wf_mesh_triangle_count(mesh), SLICE),
        mesh->face_ends.count ? find_normals : find_triangle_normals, job, &job->thin);
}

static bool link_and_measure(wf_context *context, normal_job *job) {
    wf_surface *surface = job->surface;
    link_job links = {surface->corners, surface->vertex_count, nullptr};
    bool done =
        wf_run_both(context, wf_is_part_sized(wf_surface_triangle_count(surface)),
                    (wf_errand){link_triangles, &links}, (wf_errand){measure_triangles, job});
    surface->radial = links.radial;
    return done;
}

bool wf_surface_build(wf_context *context, const wf_mesh *mesh, wf_surface *surface) {
    size_t triangles = wf_mesh_triangle_count(mesh);
    *surface = (wf_surface){
        .vertices = mesh->vertices.items,
        .vertex_count = mesh->vertices.count,
        .corners = {WF_NEW(context, uint32_t, 3 * triangles), 3 * triangles, 3 * triangles},
        .normals = WF_NEW(context, wf_normal, triangles),
        .face_of = WF_NEW(context, uint32_t, triangles),
        .bounds = mesh->bounds,
        .as_given = !mesh->face_ends.count,
    };
    normal_job job = {mesh, .surface = surface};
    bool built = !wf_failed(context) && wf_triangulate(context, mesh, surface->corners.items) &&
                 wf_cut_copies_alike(context, mesh, surface->corners.items) &&
                 weld_corners(context, mesh, &surface->corners) &&
                 (mesh->face_ends.count || /* a polygon's triangles must stay together */
                  wf_sort_triangles(context, surface->vertices, mesh->bounds, &surface->corners,
                                    &job.order)) &&
                 link_and_measure(context, &job) && wf_surface_mend(context, surface, job.thin);
    WF_LIST_FREE(context, &job.thin);
    wf_free(context, job.order);
    return built;
}

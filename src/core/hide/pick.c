/* Ray casting in canvas space, where every ray runs along z. */
#include "core/hide/pick.h"

#include "core/base/parallel.h"
#include "core/hide/occluders.h"
#include "core/hide/sight.h"

enum { SLICE = 256 };

typedef struct {
    const wf_scene *scene;
    const wf_vec2 *points;
    wf_pick wanted;
    uint32_t *picked;
    wf_tolerances tolerances;
    wf_bvh tree;
    double nearest, farthest; /* of the scene */
} picker;

typedef struct {
    uint32_t triangle; /* the surface's */
    double z;
} hit;

typedef struct {
    wf_search search;
    wf_context *context;
    const picker *job;
    double front, flush; /* the nearest hit so far, and how far behind it a face still lies on it */
    WF_LIST(hit) hits;
} ray;

/* Neighbours weigh their common edge with the same products, so no ray slips between them. */
static bool hit_triangle(ray *own, uint32_t triangle) {
    const picker *job = own->job;
    wf_triangle corners = wf_scene_triangle(job->scene, triangle);
    wf_vec3 at = {own->search.start.x, own->search.start.y, 0};
    wf_vec3 a = wf_sub(*corners.a, at), b = wf_sub(*corners.b, at), c = wf_sub(*corners.c, at);
    double u = wf_cross(b, c).z, v = wf_cross(c, a).z, w = wf_cross(a, b).z;
    uint32_t source = wf_scene_source(job->scene, triangle);
    if ((wf_min(u, wf_min(v, w)) < 0 && wf_max(u, wf_max(v, w)) > 0) || u + v + w == 0 ||
        job->scene->facing[source] == 0)
        return true;
    double z = (u * a.z + v * b.z + w * c.z) / (u + v + w);
    if (z > own->front) {
        own->front = z;
        own->flush = wf_flush_gap(&job->tolerances, corners, z);
        double deepest = z - WF_MAX_SLOPE * wf_least_gap(&job->tolerances, z);
        own->search.span.to = (job->nearest - deepest) / (job->nearest - job->farthest);
    }
    return WF_PUSH(own->context, &own->hits, (hit){source, z});
}

static bool visit_triangles(wf_search *search, const uint32_t *triangles, size_t count) {
    ray *own = (ray *)search;
    for (size_t i = 0; i < count; i++)
        if (!hit_triangle(own, triangles[i]))
            return false;
    return own->job->wanted == WF_PICK_NEAREST || own->hits.count == 0;
}

static uint32_t choose_hit(const ray *own) {
    const wf_scene *scene = own->job->scene;
    uint32_t best = WF_NONE;
    uint64_t best_rank = 0;
    for (size_t i = 0; i < own->hits.count; i++) {
        uint32_t triangle = own->hits.items[i].triangle;
        uint64_t rank = (uint64_t)(scene->facing[triangle] == WF_FACING_EYE) << 32 |
                        scene->surface->face_of[triangle];
        if (own->hits.items[i].z >= own->front - own->flush && rank >= best_rank) {
            best = triangle;
            best_rank = rank;
        }
    }
    return best;
}

static bool pick_slice(wf_context *context, void *shared, wf_slice slice) {
    const picker *job = shared;
    ray rays[WF_PACKET];
    for (size_t i = 0; i < WF_PACKET; i++)
        rays[i] = (ray){.context = context, .job = job};
    for (size_t first = slice.begin; first < slice.end; first += WF_PACKET) {
        size_t count = wf_min_size(WF_PACKET, slice.end - first);
        wf_packet packet = {.count = 0};
        for (size_t i = 0; i < count; i++) {
            wf_vec2 at = job->points[first + i];
            rays[i].search = (wf_search){{at.x, at.y, job->nearest},
                                         {at.x, at.y, job->farthest},
                                         {0, 1},
                                         wf_reach_around(job->tolerances.rounding),
                                         .visit = visit_triangles};
            rays[i].front = -INFINITY;
            rays[i].hits.count = 0;
            wf_packet_add(&packet, &rays[i].search);
        }
        if (!wf_bvh_find(context, &job->tree, &packet))
            return false;
        for (size_t i = 0; i < count; i++)
            job->picked[first + i] = choose_hit(&rays[i]);
    }
    for (size_t i = 0; i < WF_PACKET; i++)
        WF_LIST_FREE(context, &rays[i].hits);
    return true;
}

bool wf_pick_triangles(wf_context *context, const wf_scene *scene, const wf_vec2 *points,
                       size_t count, wf_pick wanted,
                       uint32_t *triangles) { // NOLINT(readability-non-const-parameter)
    size_t mark = wf_memory_mark(context);
    picker job = {scene,
                  points,
                  wanted,
                  triangles,
                  wf_tolerances_of(scene),
                  .nearest = scene->view->width,
                  .farthest = 0};
    for (size_t i = 0; i < scene->points.count; i++) { /* these pass over a NaN */
        job.nearest = wf_max(scene->points.items[i].z, job.nearest);
        job.farthest = wf_min(scene->points.items[i].z, job.farthest);
    }
    if (!wf_occluders_at_points(context, scene, points, count, &job.tree) ||
        !wf_parallel(context, count, SLICE, pick_slice, &job))
        return false;
    wf_free_since(context, mark, nullptr);
    return true;
}

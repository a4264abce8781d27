/* Region growing by flood fill. A triangle joins a facet if rounding can explain the difference
 * between its normal and that of the facet's surest triangle; comparing only neighbours would let a
 * facet creep around a fine curve. */
#include "core/surface/faces/facets.h"

#include "core/base/parallel.h"

enum { SLICE = 1 << 13, FEW_VERTICES = 8 };

typedef struct {
    float area;
    float slack; /* the angle by which rounding may have turned its normal */
} measure;

typedef struct {
    const wf_surface *surface;
    const uint32_t *known;
    double noise;
    measure *measures;
    uint32_t *facet_of, *queue;
    double unit; /* of area, which keeps a float from overflowing */
} finder;

static bool measure_triangles(wf_context *context, void *shared, wf_slice slice) {
    (void)context;
    const finder job = *(finder *)shared;
    for (size_t triangle = slice.begin; triangle < slice.end; triangle++) {
        wf_vec3 a = wf_surface_corner(job.surface, 3 * triangle);
        wf_vec3 ab = wf_sub(wf_surface_corner(job.surface, 3 * triangle + 1), a);
        wf_vec3 ac = wf_sub(wf_surface_corner(job.surface, 3 * triangle + 2), a);
        double twice = wf_length(wf_cross(ab, ac));
        double longest = sqrt(wf_max(wf_dot(ab, ab), wf_dot(ac, ac)));
        double slack = wf_min(2 * job.noise * longest / twice, 0.05) + 1e-6;
        job.measures[triangle] = (measure){(float)(twice / 2 / job.unit), (float)slack};
    }
    return true;
}

static inline bool is_parallel(const finder *job, uint32_t triangle, uint32_t other) {
    wf_normal a = job->surface->normals[triangle], b = job->surface->normals[other];
    float x = a.y * b.z - a.z * b.y, y = a.z * b.x - a.x * b.z, z = a.x * b.y - a.y * b.x;
    float slack = job->measures[triangle].slack + job->measures[other].slack;
    return x * x + y * y + z * z <= slack * slack;
}

/* The normal of a long sliver is unsure only across it, so its slack may let in the next face. This
 * asks whether rounding explains the height of the corner beyond a half-edge, by its barycentric
 * coordinates in that half-edge's triangle. */
static bool is_level(const finder *job, uint32_t half_edge, uint32_t twin) {
    const wf_surface *surface = job->surface;
    wf_vec3 from = wf_surface_corner(surface, half_edge),
            along = wf_surface_vector(surface, half_edge);
    wf_vec3 own = wf_sub(wf_surface_corner(surface, wf_opposite_corner(half_edge)), from);
    wf_vec3 far = wf_sub(wf_surface_corner(surface, wf_opposite_corner(twin)), from);
    wf_vec3 normal = wf_cross(along, own);
    double square = wf_dot(normal, normal);
    double u = wf_dot(wf_cross(far, own), normal), v = wf_dot(wf_cross(along, far), normal);
    double lever = square + fabs(u) + fabs(v) + fabs(square - u - v);
    return fabs(wf_dot(far, normal)) * sqrt(square) <= 1.5 * job->noise * lever;
}

/* Fills the facet, whose lists start where it says. Its links name triangles for now. */
static void flood(const finder *job, uint32_t seed, uint32_t index, wf_facet *facet) {
    const wf_surface *surface = job->surface;
    const uint32_t *corners = surface->corners.items;
    uint32_t *queue = job->queue, count = 1, surest = seed;
    wf_link *links = facet->links;
    uint32_t *vertices = facet->vertices;
    double area = 0;
    queue[0] = seed;
    job->facet_of[seed] = index;
    for (uint32_t i = 0; i < 3; i++)
        *vertices++ = corners[3 * seed + i];
    for (uint32_t at = 0; at < count; at++) {
        area += job->measures[queue[at]].area;
#pragma GCC unroll 3
        for (uint32_t i = 0; i < 3; i++) {
            uint32_t half_edge = 3 * queue[at] + i, twin = wf_twin(surface, half_edge);
            uint32_t next = twin == WF_NONE || job->known[twin / 3] != WF_NONE ? WF_NONE : twin / 3;
            if (next != WF_NONE && job->facet_of[next] == index)
                continue;
            float bend = next == WF_NONE ? WF_NO_BEND : wf_bend(surface, half_edge, twin);
            if (bend > 0.01f || job->facet_of[next] != WF_NONE || !is_parallel(job, surest, next) ||
                (bend > 1e-7f && !is_level(job, half_edge, twin))) {
                uint32_t to = corners[3 * queue[at] + (i + 1) % 3];
                *links++ = (wf_link){half_edge, {corners[half_edge], to}, next, bend};
                continue;
            }
            job->facet_of[next] = index;
            queue[count++] = next;
            *vertices++ = corners[wf_opposite_corner(twin)];
            surest = job->measures[next].slack < job->measures[surest].slack ? next : surest;
        }
    }
    *facet = (wf_facet){facet->links, links,   facet->vertices,         vertices,
                        surest,       WF_NONE, .area = area * job->unit};
}

/* A triangle that was refused from one side may have joined from another. */
static void name_neighbours(const wf_facets *facets, uint32_t index) {
    wf_facet *facet = &facets->items[index];
    for (wf_link *link = facet->links; link < facet->links_end;) {
        if (link->facet != WF_NONE)
            link->facet = facets->facet_of[link->facet];
        if (link->facet == index)
            *link = *--facet->links_end;
        else
            link++;
    }
}

bool wf_find_facets(wf_context *context, const wf_surface *surface, const uint32_t *known,
                    double noise, wf_facets *facets) {
    size_t triangles = wf_surface_triangle_count(surface);
    *facets = (wf_facets){surface,
                          WF_NEW(context, wf_facet, triangles),
                          0,
                          wf_allocate_filled(context, triangles, sizeof(uint32_t), 0xFF),
                          WF_NEW(context, wf_link, 3 * triangles),
                          WF_NEW(context, uint32_t, 3 * triangles)};
    wf_link *links = facets->links;
    uint32_t *vertices = facets->vertices;
    finder job = {surface,
                  known,
                  noise,
                  WF_NEW(context, measure, triangles),
                  facets->facet_of,
                  WF_NEW(context, uint32_t, triangles),
                  wf_box_diagonal(surface->bounds) * wf_box_diagonal(surface->bounds)};
    if (wf_failed(context) || !wf_parallel(context, triangles, SLICE, measure_triangles, &job))
        return false;
    for (uint32_t seed = 0; seed < triangles; seed++) {
        if (job.facet_of[seed] != WF_NONE || known[seed] != WF_NONE)
            continue;
        wf_facet *facet = &facets->items[facets->count];
        facet->links = links;
        facet->vertices = vertices;
        flood(&job, seed, (uint32_t)facets->count++, facet);
        links = facet->links_end;
        vertices = facet->vertices_end;
        if (!wf_poll(context, wf_facet_size(facet)))
            return false;
    }
    for (uint32_t index = 0; index < facets->count; index++)
        name_neighbours(facets, index);
    wf_free(context, job.measures);
    wf_free(context, job.queue);
    return true;
}

void wf_facets_free(wf_context *context, wf_facets *facets) {
    wf_free(context, facets->items);
    wf_free(context, facets->facet_of);
    wf_free(context, facets->links);
    wf_free(context, facets->vertices);
}

wf_vec3 wf_facet_middle(const wf_surface *surface, const wf_facet *facet) {
    size_t count = wf_facet_size(facet) == 4 ? 4 : 3;
    const uint32_t *vertices =
        count == 4 ? facet->vertices : &surface->corners.items[3 * (size_t)facet->triangle];
    wf_vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < count; i++)
        sum = wf_add(sum, surface->vertices[vertices[i]]);
    return wf_scale(sum, 1 / (double)count);
}

double wf_facet_width(const wf_surface *surface, const wf_facet *facet, const wf_link *link) {
    wf_vec3 from = surface->vertices[link->ends[0]];
    wf_vec3 across =
        wf_cross(wf_link_vector(surface, link), wf_triangle_normal(surface, facet->triangle));
    size_t count = wf_facet_size(facet), stride = 1 + (count - 1) / FEW_VERTICES;
    double width = 0;
    for (size_t i = 0; i < count; i += stride)
        width = wf_max(fabs(wf_dot(wf_sub(surface->vertices[facet->vertices[i]], from), across)),
                       width);
    return width / (wf_length(across) + 1e-300);
}

/* Region growing by flood fill. A triangle joins a facet if rounding can explain the difference
 * between its normal and that of the facet's surest triangle; comparing only neighbours would let a
 * facet creep around a fine curve. */
#include "core/surface/faces/facets.h"

#include "core/base/inline.h"
#include "core/base/parallel.h"
#include "core/spatial/point_lanes.h"

enum { SLICE = 1 << 13, FEW_VERTICES = 8 };

typedef struct {
    wf_surface surface;
    const uint32_t *known; /* Null if no triangle is */
    double noise;
    float *areas;
    float *slacks; /* the angle by which rounding may have turned each triangle's normal */
    uint32_t *facet_of, *queue;
    double unit; /* of area, which keeps a float from overflowing */
} finder;

/* Spare lanes repeat the last triangle. */
static bool measure_triangles(wf_context *, void *shared, wf_slice slice) {
    const finder job = *(finder *)shared;
    const double per_twice_area = 0.5 / job.unit;
    for (size_t first = slice.begin; first < slice.end; first += WF_DOUBLES) {
        uint32_t triangles[WF_DOUBLES];
        for (size_t lane = 0; lane < WF_DOUBLES; lane++)
            triangles[lane] = (uint32_t)wf_min_size(first + lane, slice.end - 1);
        const wf_triangle_lanes own =
            wf_gather_triangles(job.surface.vertices, job.surface.corners.items, triangles);
        wf_point_lanes ab = wf_lanes_sub(own.corners[1], own.corners[0]);
        wf_point_lanes ac = wf_lanes_sub(own.corners[2], own.corners[0]);
        wf_point_lanes normal = wf_lanes_cross(ab, ac);
        wf_doubles twice = wf_doubles_sqrt(wf_lanes_dot(normal, normal));
        wf_doubles longest =
            wf_doubles_sqrt(wf_doubles_max(wf_lanes_dot(ab, ab), wf_lanes_dot(ac, ac)));
        wf_doubles_put_floats(job.areas + first, twice * per_twice_area);
        wf_doubles_put_floats(job.slacks + first,
                              wf_doubles_min(2 * job.noise * longest / twice, wf_doubles_of(0.05)) +
                                  1e-6);
    }
    return true;
}

static inline bool is_parallel(const finder *job, uint32_t triangle, uint32_t other) {
    wf_normal a = job->surface.normals[triangle], b = job->surface.normals[other];
    float x = a.y * b.z - a.z * b.y, y = a.z * b.x - a.x * b.z, z = a.x * b.y - a.y * b.x;
    float slack = job->slacks[triangle] + job->slacks[other];
    return x * x + y * y + z * z <= slack * slack;
}

/* The normal of a long sliver is unsure only across it, so its slack may let in the next face. This
 * asks whether rounding explains the height of the corner beyond a half-edge, by its barycentric
 * coordinates in that half-edge's triangle. */
static bool is_level(const wf_surface *surface, double noise, uint32_t half_edge) {
    uint32_t twin = surface->radial[half_edge];
    wf_vec3 from = wf_surface_corner(surface, half_edge),
            along = wf_surface_vector(surface, half_edge);
    wf_vec3 own = wf_sub(wf_surface_corner(surface, wf_opposite_corner(half_edge)), from);
    wf_vec3 far = wf_sub(wf_surface_corner(surface, wf_opposite_corner(twin)), from);
    wf_vec3 normal = wf_cross(along, own);
    double square = wf_dot(normal, normal);
    double u = wf_dot(wf_cross(far, own), normal), v = wf_dot(wf_cross(along, far), normal);
    double lever = square + fabs(u) + fabs(v) + fabs(square - u - v);
    return fabs(wf_dot(far, normal)) * sqrt(square) <= 1.5 * noise * lever;
}

/* The triangle beyond a half-edge, or WF_NONE if there is not just one, or its face is known. */
static inline uint32_t triangle_beyond(const finder *job, size_t half_edge, bool is_plain) {
    uint32_t next = job->surface.radial[half_edge] / 3;
    return is_plain || (wf_has_two_faces(&job->surface, (uint32_t)half_edge) &&
                        !(job->known && job->known[next] != WF_NONE))
               ? next
               : WF_NONE;
}

/* Fills the facet, whose lists start where it says. Its links name triangles for now. In a plain
 * surface every edge is paired and no face is known, and most are plain. */
WF_INLINE void flood(const finder *job, uint32_t seed, uint32_t index, bool is_plain,
                     wf_facet *facet) {
    const wf_surface *surface = &job->surface;
    uint32_t *queue = job->queue, *end = queue + 1, surest = seed;
    wf_link *links = facet->links;
    uint32_t *vertices = facet->vertices + 3;
    double area = 0;
    queue[0] = seed;
    job->facet_of[seed] = index;
    memcpy(facet->vertices, &surface->corners.items[3 * (size_t)seed], 3 * sizeof *vertices);
    for (; queue < end; queue++) {
        size_t triangle = *queue;
        const uint32_t *corners = &surface->corners.items[3 * triangle];
        const wf_normal normal = surface->normals[triangle];
        area += job->areas[triangle];
#pragma GCC unroll 3
        for (size_t i = 0; i < 3; i++) {
            uint32_t half_edge = (uint32_t)(3 * triangle + i),
                     twin = surface->radial[3 * triangle + i];
            uint32_t next = triangle_beyond(job, 3 * triangle + i, is_plain);
            bool is_open = !is_plain && next == WF_NONE;
            uint32_t owner = is_open ? WF_NONE : job->facet_of[next];
            if (owner == index)
                continue;
            float bend = is_plain  ? wf_bend_between(normal, surface->normals[next])
                         : is_open ? WF_NO_BEND
                                   : wf_bend(surface, half_edge, twin);
            if (owner != WF_NONE || bend > 0.01f || !is_parallel(job, surest, next) ||
                (bend > 1e-7f && !is_level(surface, job->noise, half_edge))) {
                *links++ = (wf_link){half_edge, {corners[i], corners[(i + 1) % 3]}, next, bend};
                continue;
            }
            job->facet_of[next] = index;
            *end++ = next;
            const uint32_t *far = &surface->corners.items[3 * (size_t)next];
            *vertices++ = far[0] ^ far[1] ^ far[2] ^ corners[i] ^ corners[(i + 1) % 3];
            surest = job->slacks[next] < job->slacks[surest] ? next : surest;
        }
    }
    *facet = (wf_facet){facet->links, links,   facet->vertices,         vertices,
                        surest,       WF_NONE, .area = area * job->unit};
}

WF_INLINE bool flood_all(wf_context *context, const finder *shared, bool is_plain,
                         wf_facets *facets) {
    const finder job = *shared;
    wf_facet *facet = facets->items;
    wf_link *links = facets->links;
    uint32_t *vertices = facets->vertices, index = 0;
    for (uint32_t seed = 0; seed < wf_surface_triangle_count(&job.surface); seed++) {
        if (job.facet_of[seed] != WF_NONE || (!is_plain && job.known && job.known[seed] != WF_NONE))
            continue;
        facet->links = links;
        facet->vertices = vertices;
        flood(&job, seed, index++, is_plain, facet);
        links = facet->links_end;
        vertices = facet->vertices_end;
        if (!wf_poll(context, wf_facet_size(facet++)))
            return false;
    }
    facets->count = index;
    return true;
}

/* A triangle that was refused from one side may have joined from another. */
static void name_neighbours(const uint32_t *facet_of, uint32_t index, wf_facet *facet) {
    wf_link *end = facet->links_end;
    for (wf_link *link = facet->links; link < end;) {
        if (link->facet != WF_NONE)
            link->facet = facet_of[link->facet];
        if (link->facet == index)
            *link = *--end;
        else
            link++;
    }
    facet->links_end = end;
}

bool wf_find_facets(wf_context *context, const wf_surface *surface, const uint32_t *known,
                    double noise, wf_indices lone, wf_facets *facets) {
    size_t triangles = wf_surface_triangle_count(surface);
    *facets = (wf_facets){surface,
                          WF_NEW(context, wf_facet, triangles),
                          0,
                          wf_allocate_filled(context, triangles, sizeof(uint32_t), 0xFF),
                          WF_NEW(context, wf_link, 3 * triangles),
                          WF_NEW(context, uint32_t, 3 * triangles)};
    finder job = {*surface,
                  known,
                  noise,
                  WF_NEW(context, float, triangles + WF_DOUBLES),
                  WF_NEW(context, float, triangles + WF_DOUBLES),
                  facets->facet_of,
                  WF_NEW(context, uint32_t, triangles),
                  wf_box_diagonal(surface->bounds) * wf_box_diagonal(surface->bounds)};
    if (wf_failed(context) || !wf_parallel(context, triangles, SLICE, measure_triangles, &job))
        return false;
    for (size_t i = 0; i < lone.count; i++)
        job.slacks[lone.items[i]] = NAN; /* which makes it parallel to no other */
    if (!(surface->is_closed && !known ? flood_all(context, &job, true, facets)
                                       : flood_all(context, &job, false, facets)))
        return false;
    for (uint32_t index = 0; index < facets->count; index++)
        name_neighbours(job.facet_of, index, &facets->items[index]);
    wf_free(context, job.areas);
    wf_free(context, job.slacks);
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

/* Carries a mesh's B-rep over to its surface. The B-rep names edges by the mesh's vertices, and
 * mending may have welded or split them since, so each half-edge is first traced back to the side
 * of the mesh's face that it lies along. */
#include "core/surface/faces/known.h"

#include "core/base/parallel.h"
#include "core/base/shard.h"
#include "core/surface/faces/facets.h"

enum { SLICE = 1 << 12 };

typedef struct {
    uint32_t low, high;
    uint8_t kind; /* WF_EDGE_SMOOTH in a free slot */
} listed_edge;

typedef struct {
    const wf_mesh *mesh;
    const wf_surface *surface;
    uint8_t *kinds;
    listed_edge *table; /* a hash table with linear probing, at most half full */
    unsigned bits;
} carrier;

static listed_edge *slot_of(const carrier *job, uint32_t a, uint32_t b) {
    uint32_t low = a < b ? a : b, high = a < b ? b : a;
    size_t at = ((uint64_t)low << 32 | high) * 0x9E3779B97F4A7C15U >> (64 - job->bits);
    while (job->table[at].kind && (job->table[at].low != low || job->table[at].high != high))
        at = (at + 1) & (((size_t)1 << job->bits) - 1);
    return &job->table[at];
}

static bool list_edges(wf_context *context, carrier *job, wf_indices pairs, wf_edge_kind kind) {
    for (size_t i = 0; i + 1 < pairs.count; i += 2) {
        uint32_t a = pairs.items[i], b = pairs.items[i + 1];
        *slot_of(job, a, b) = (listed_edge){a < b ? a : b, a < b ? b : a, (uint8_t)kind};
        if (!wf_poll(context, 1))
            return false;
    }
    return true;
}

static bool is_on_line(wf_vec3 point, wf_vec3 a, wf_vec3 b, double tolerance) {
    wf_vec3 along = wf_sub(b, a), off = wf_cross(along, wf_sub(point, a));
    return wf_dot(off, off) < tolerance * tolerance * wf_dot(along, along);
}

static uint8_t listed_kind(const carrier *job, uint32_t half_edge) {
    const wf_surface *surface = job->surface;
    uint32_t next = wf_next_half_edge(half_edge), face = surface->face_of[half_edge / 3];
    uint32_t from = surface->corners.items[half_edge], to = surface->corners.items[next];
    uint8_t kind = slot_of(job, from, to)->kind;
    const uint32_t *corners = &job->mesh->corners.items[wf_mesh_face_start(job->mesh, face)];
    size_t size = wf_mesh_face_start(job->mesh, face + 1) - wf_mesh_face_start(job->mesh, face);
    enum { MOST_SIDES = 16 }; /* tracing every side of a large polygon would take quadratic time */
    for (size_t i = 0; !kind && !surface->as_given && size <= MOST_SIDES && i < size; i++) {
        uint32_t a = corners[i], b = corners[(i + 1) % size];
        const wf_vec3 *points = surface->vertices;
        double tolerance = 2 * surface->tolerance;
        if (is_on_line(points[from], points[a], points[b], tolerance) &&
            is_on_line(points[to], points[a], points[b], tolerance))
            kind = slot_of(job, a, b)->kind;
    }
    return kind;
}

static uint32_t primitive_at(const carrier *job, uint32_t half_edge) {
    return job->mesh->brep.primitive_of.items[job->surface->face_of[half_edge / 3]];
}

static bool is_known(const carrier *job, uint32_t half_edge) {
    return primitive_at(job, half_edge) != WF_NONE;
}

/* Where mending took out a sliver, the listed side may be of either triangle, or of neither. */
static uint8_t known_kind(const carrier *job, uint32_t half_edge, uint32_t other) {
    bool is_border = primitive_at(job, half_edge) != primitive_at(job, other);
    uint8_t kind = listed_kind(job, is_known(job, half_edge) ? half_edge : other);
    if (kind || !is_border || !is_known(job, half_edge) || !is_known(job, other))
        return kind;
    kind = listed_kind(job, other);
    return !kind && wf_bend(job->surface, half_edge, other) > WF_SOFT_BEND ? WF_EDGE_SHARP : kind;
}

static bool carry_edges(wf_context *, void *shared, wf_slice slice) {
    const carrier *job = shared;
    const wf_surface *surface = job->surface;
    for (uint32_t half_edge = 3 * (uint32_t)slice.begin; half_edge < 3 * slice.end; half_edge++) {
        uint32_t other = surface->radial[half_edge];
        if (other < half_edge || !wf_has_two_faces(surface, half_edge) ||
            !(is_known(job, half_edge) || is_known(job, other)))
            continue;
        uint8_t kind = known_kind(job, half_edge, other);
        /* A face that a cut has added is not in the lists, and neither is its border. */
        if (kind || (is_known(job, half_edge) && is_known(job, other)))
            job->kinds[half_edge] = job->kinds[other] = kind;
    }
    return true;
}

bool wf_take_known_faces(wf_context *context, const wf_mesh *mesh, const wf_surface *surface,
                         wf_faces *faces) {
    const wf_brep *brep = &mesh->brep;
    size_t triangles = wf_surface_triangle_count(surface);
    faces->primitive_of = wf_allocate_filled(context, triangles, sizeof(uint32_t), 0xFF);
    if (!faces->primitive_of)
        return false;
    if (!brep->primitive_of.count)
        return true;
    for (size_t triangle = 0; triangle < triangles; triangle++) {
        uint32_t own = brep->primitive_of.items[surface->face_of[triangle]];
        if (own != WF_NONE && brep->primitives.items[own].geometry != WF_FREE_FORM)
            faces->primitive_of[triangle] = own;
    }
    return WF_APPEND(context, &faces->primitives, brep->primitives.items, brep->primitives.count);
}

bool wf_take_known_edges(wf_context *context, const wf_mesh *mesh, const wf_surface *surface,
                         wf_faces *faces) {
    const wf_brep *brep = &mesh->brep;
    if (!brep->primitive_of.count)
        return true;
    carrier job = {mesh, surface, faces->edge_kinds, nullptr,
                   wf_bits_for((brep->sharp.count + brep->tangent.count) / 2 + 1) + 1};
    job.table = WF_NEW_ZEROED(context, listed_edge, (size_t)1 << job.bits);
    bool taken = job.table && list_edges(context, &job, brep->tangent, WF_EDGE_TANGENT) &&
                 list_edges(context, &job, brep->sharp, WF_EDGE_SHARP) &&
                 wf_parallel(context, wf_surface_triangle_count(surface), SLICE, carry_edges, &job);
    wf_free(context, job.table);
    return taken;
}

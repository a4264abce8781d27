/* Polygons are listed under their lowest vertex, where a copy finds them. */
#include "core/surface/copies.h"

/* Of the polygons under one vertex, the latest so many are tried, or a large fan would take
 * quadratic time. */
enum { MOST_TRIED = 32 };

typedef struct {
    const uint32_t *corners;
    size_t count, lowest; /* the place of its lowest vertex */
    uint32_t *triangles;
} polygon;

static inline polygon polygon_at(const wf_mesh *mesh, size_t face, uint32_t *triangles) {
    size_t start = wf_mesh_face_start(mesh, face);
    polygon own = {mesh->corners.items + start, wf_mesh_face_start(mesh, face + 1) - start, 0,
                   triangles + 3 * (start - 2 * face)};
    for (size_t i = 1; i < own.count; i++)
        own.lowest = own.corners[i] < own.corners[own.lowest] ? i : own.lowest;
    return own;
}

static bool has_same_corners(polygon a, polygon b, bool backwards) {
    for (size_t i = 1; i < a.count; i++)
        if (a.corners[(a.lowest + i) % a.count] !=
            b.corners[(b.lowest + (backwards ? b.count - i : i)) % b.count])
            return false;
    return true;
}

/* False if it is no copy. */
static bool cut_like(polygon own, polygon first) {
    if (own.count != first.count)
        return false;
    bool backwards = has_same_corners(own, first, true);
    if (!backwards && !has_same_corners(own, first, false))
        return false;
    for (size_t i = 0; i < 3 * (own.count - 2); i++)
        own.triangles[i] = first.triangles[backwards ? i + 2 - 2 * (i % 3) : i];
    return true;
}

typedef struct {
    uint32_t before; /* the polygon before it under the same vertex */
    uint32_t sum;    /* of its corners, which rules out most others at once */
} listing;

bool wf_cut_copies_alike(wf_context *context, const wf_mesh *mesh, uint32_t *triangles) {
    size_t count = mesh->face_ends.count;
    if (count == 0)
        return true;
    uint32_t *latest = wf_allocate_filled(context, mesh->vertices.count, sizeof *latest, 0xFF);
    listing *listed = WF_NEW(context, listing, count);
    for (uint32_t face = 0; latest && listed && face < count; face++) {
        polygon own = polygon_at(mesh, face, triangles);
        if (own.count == 3)
            continue;
        uint32_t *head = &latest[own.corners[own.lowest]], other = *head, sum = 0;
        for (size_t i = 0; i < own.count; i++)
            sum += own.corners[i];
        for (int tried = 0; other != WF_NONE && tried < MOST_TRIED;
             tried++, other = listed[other].before)
            if (listed[other].sum == sum && cut_like(own, polygon_at(mesh, other, triangles)))
                break;
        listed[face] = (listing){*head, sum};
        *head = face;
        if (!wf_poll(context, 1))
            return false;
    }
    wf_free(context, latest);
    wf_free(context, listed);
    return !wf_failed(context);
}

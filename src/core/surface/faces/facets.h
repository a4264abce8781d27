/* A surface as facets: the largest connected sets of triangles that lie in one plane. A flat face
 * is one facet, and a curved face is many. */
#ifndef WF_SURFACE_FACES_FACETS_H
#define WF_SURFACE_FACES_FACETS_H

#include "core/surface/surface.h"

/* Bends, as wf_bend gives them. */
constexpr float WF_SOFT_BEND =
    0.3226f; /* 33 degrees: a prism of twelve sides is round, one of ten is not */
constexpr float WF_WILD_BEND = 1.0f; /* 60 degrees: the most between slivers of one curved face */
constexpr float WF_NO_BEND = 5.0f;   /* for an edge that has not just two faces */

/* An edge on a facet's border. */
typedef struct {
    uint32_t half_edge;
    uint32_t ends[2]; /* its vertices */
    uint32_t facet;   /* the one beyond it, or WF_NONE */
    float bend;
} wf_link;

typedef struct {
    wf_link *links, *links_end;
    uint32_t *vertices, *vertices_end; /* a few may be repeated */
    uint32_t triangle;                 /* the one whose normal is surest */
    uint32_t region;                   /* see recovery.h */
    uint32_t visit;
    uint8_t tried;  /* see curved.c */
    bool was_freed; /* from a false face */
    bool is_inside; /* each link is known to lead gently to its own region */
    double area;
} wf_facet;

typedef struct {
    const wf_surface *surface;
    wf_facet *items;
    size_t count;
    uint32_t *facet_of; /* for each triangle */
    wf_link *links;     /* these two hold the lists of all facets */
    uint32_t *vertices;
} wf_facets;

/* `noise` is how far rounding may have moved a vertex. If there is a `known`, triangles whose value
 * in it is not WF_NONE are left out. Each of the `lone` triangles is a facet by itself. */
bool wf_find_facets(wf_context *context, const wf_surface *surface, const uint32_t *known,
                    double noise, wf_indices lone, wf_facets *facets);

void wf_facets_free(wf_context *context, wf_facets *facets);

/* The other half of an edge that has just two faces, or WF_NONE. */
static inline uint32_t wf_twin(const wf_surface *surface, uint32_t half_edge) {
    return wf_has_two_faces(surface, half_edge) ? surface->radial[half_edge] : WF_NONE;
}

static inline wf_vec3 wf_link_vector(const wf_surface *surface, const wf_link *link) {
    return wf_sub(surface->vertices[link->ends[1]], surface->vertices[link->ends[0]]);
}

static inline uint32_t wf_link_other_end(const wf_link *link, uint32_t vertex) {
    return link->ends[0] ^ link->ends[1] ^ vertex;
}

/* The chord between the normals, which for a soft bend is nearly its angle. */
static inline double wf_link_angle(const wf_link *link) {
    return sqrtf(link->bend);
}

static inline bool wf_links_touch(const wf_link *a, const wf_link *b) {
    return a->ends[0] == b->ends[0] || a->ends[0] == b->ends[1] || a->ends[1] == b->ends[0] ||
           a->ends[1] == b->ends[1];
}

static inline size_t wf_facet_size(const wf_facet *facet) {
    return (size_t)(facet->vertices_end - facet->vertices);
}

static inline ptrdiff_t wf_soft_link_count(const wf_facet *facet) {
    ptrdiff_t soft = 0;
    for (const wf_link *link = facet->links; link < facet->links_end; link++)
        soft += link->bend <= WF_SOFT_BEND;
    return soft;
}

/* Whether a link parts two lone triangles, as the diagonal of a twisted quad does. */
static inline bool wf_is_diagonal(const wf_facets *facets, const wf_link *link) {
    return wf_facet_size(&facets->items[facets->facet_of[link->half_edge / 3]]) == 3 &&
           wf_facet_size(&facets->items[link->facet]) == 3;
}

/* A point well inside a small facet. */
wf_vec3 wf_facet_middle(const wf_surface *surface, const wf_facet *facet);

/* How far a facet reaches from the line of a link. A large one is judged by a few of its vertices.
 */
double wf_facet_width(const wf_surface *surface, const wf_facet *facet, const wf_link *link);

#endif

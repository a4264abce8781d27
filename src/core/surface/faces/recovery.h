/* What the stages of face recovery share. faces.c gives their order. */
#ifndef WF_SURFACE_FACES_RECOVERY_H
#define WF_SURFACE_FACES_RECOVERY_H

#include "core/surface/faces/chains.h"
#include "core/surface/faces/facets.h"
#include "core/surface/faces/shape.h"

/* Facets that lie on one shape. A facet names its region, or has WF_NONE and is free-form. */
typedef struct {
    wf_shape shape;
    uint32_t facet_count;
    double sag;      /* the furthest that the middle of a facet is from the shape */
    double misfit;   /* the same for its vertices */
    bool is_settled; /* it was seen to end at an edge all round */
    bool is_rough;   /* many of them are further from it than rounding explains */
    bool has_rows;   /* inner vertices fit it closely, so it is more than one row of a curve */
} wf_region;

typedef struct {
    const wf_surface *surface;
    const uint32_t *known; /* for each triangle, its face in the B-rep or WF_NONE; else null */
    double size;           /* of the model */
    double noise;          /* how far rounding may have moved a vertex */
    double tolerance;      /* how far a vertex may be from a shape that it lies on */
    double leeway;         /* the same for one that an exporter placed only roughly */
    double most_sag;       /* how far the exporter let a facet sag from a curved face */
    bool *hints;           /* see probe.h */
    wf_facets facets;
    WF_LIST(wf_region) regions;

    /* Room to work in. A facet or a vertex is visited if it holds the number of this visit. */
    uint32_t visit, *vertex_visits;
    wf_indices members, vertices, refused;
} wf_recovery;

/* Of a parallel loop over the facets. */
static inline size_t wf_facet_slice(const wf_recovery *job) {
    return wf_slice_size(job->facets.count, 2048);
}

static inline wf_facet *wf_facet_at(const wf_recovery *job, uint32_t facet) {
    return &job->facets.items[facet];
}

/* Null for a free-form facet. */
static inline wf_region *wf_region_of(const wf_recovery *job, const wf_facet *facet) {
    return facet->region == WF_NONE ? nullptr : &job->regions.items[facet->region];
}

/* Whether a link leads gently to a facet that no region has. */
static inline bool wf_leads_to_free(const wf_recovery *job, const wf_link *link) {
    return link->bend <= WF_SOFT_BEND && wf_facet_at(job, link->facet)->region == WF_NONE;
}

typedef enum {
    WF_DOUBT_FRAGMENTS, /* small regions, and those that blend into a larger one */
    WF_DOUBT_ALL,
} wf_doubt;

/* Gives the facet a flat region of its own. */
bool wf_make_plane(wf_context *context, wf_recovery *job, wf_facet *facet);

/* The stages, each in a file of its own. */
bool wf_find_curved_faces(wf_context *context, wf_recovery *job);
bool wf_split_ribbons(wf_context *context, wf_recovery *job, bool *any);
bool wf_find_planes(wf_context *context, wf_recovery *job);
bool wf_find_pyramids(wf_context *context, wf_recovery *job);
bool wf_find_lone_planes(wf_context *context, wf_recovery *job);
bool wf_adopt_leftovers(wf_context *context, wf_recovery *job, bool only_freed);
bool wf_drop_false_faces(wf_context *context, wf_recovery *job, wf_doubt doubt, bool *dropped);
bool wf_classify_edges(wf_context *context, wf_recovery *job, uint8_t *kinds);

/* Adds to `candidates` and to `kinds`, which has those found so far. */
bool wf_trace_free_edges(wf_context *context, const wf_recovery *recovery, uint8_t *kinds,
                         wf_candidates *candidates);

#endif

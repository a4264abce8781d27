/* A bounding volume hierarchy (BVH) of triangles, segments or points, searched with a box that is
 * swept along a segment. Hidden lines, coinciding lines, seams and T-junctions are all found with
 * it.
 *
 * Boxes alone fail on the long thin triangles of CAD models, since they all overlap. So items are
 * grouped by direction as well as by place, and a node whose items overlap much is also bounded
 * by a k-DOP: four pairs of parallel planes, turned to fit them. */
#ifndef WF_SPATIAL_BVH_H
#define WF_SPATIAL_BVH_H

#include "core/base/memory.h"
#include "core/base/vector.h"
#include "core/base/wide.h"

typedef struct {
    /* Given by the caller, and kept alive by it. */
    const wf_vec3 *points;
    const uint32_t *corners; /* `arity` indices an item; null to take `points` in order */
    unsigned arity;          /* 1 to 3 */
    const uint32_t *ranks;   /* optional: a search can pass over items of low rank */
    wf_box region;           /* roughly where searches will be */
    bool split_layers;       /* separate thin layers: pays if searches lie along them */

    /* Set by wf_bvh_build. */
    const struct wf_bvh_node *root;
    wf_vec3 origin; /* nodes hold floats: (point - origin) * scale */
    double scale;
} wf_bvh;

/* Holds the items listed, or with null those below `count`. Free it with wf_free_since. */
bool wf_bvh_build(wf_context *context, wf_bvh *tree, const uint32_t *items, size_t count);

/* A stretch of a segment, which runs from 0 to 1. It is empty if from > to. */
typedef struct {
    double from, to;
} wf_span;

/* A `reach` with no end. */
constexpr double WF_ENDLESS = 1e200;

enum {
    WF_PACKET = 32, /* searches at a time */
    WF_BATCH = 16,  /* items to a visit */
};

typedef struct wf_search wf_search;

/* Make it the first member of a larger struct to give `visit` more to work with. */
struct wf_search {
    wf_vec3 start, end;
    wf_span span; /* `visit` may narrow it */
    wf_box reach; /* the swept box, around the segment's point */
    uint32_t lowest_rank;
    /* Gets the items that may touch the swept box, a batch at a time, roughly from high z to low.
     * False stops the search. */
    bool (*visit)(wf_search *search, const uint32_t *items, size_t count);
};

/* Searches that traverse the tree together, like a ray packet. One alone would wait for each node
 * to load; many keep the processor busy, the more so the closer together they are. */
typedef struct {
    wf_search *searches[WF_PACKET];
    size_t count;
} wf_packet;

typedef size_t wf_bvh_searcher(const wf_bvh *tree, const wf_packet *packet); /* returns its work */
wf_bvh_searcher wf_bvh_search_baseline, wf_bvh_search_avx2;

/* Runs the searches and empties the packet. False if the job is cancelled or has failed. */
static inline bool wf_bvh_find(wf_context *context, const wf_bvh *tree, wf_packet *packet) {
    size_t work = tree->root && packet->count ? WF_WIDEST(wf_bvh_search)(tree, packet) : 0;
    packet->count = 0;
    return !wf_failed(context) && wf_poll(context, work);
}

static inline void wf_packet_add(wf_packet *packet, wf_search *search) {
    packet->searches[packet->count++] = search;
}

#endif

/* The layout of the BVH's eight-way nodes, which building and searching share. */
#ifndef WF_SPATIAL_BVH_NODE_H
#define WF_SPATIAL_BVH_NODE_H

#include "core/spatial/bvh.h"

enum {
    WF_BRANCHES = 8,
    WF_KDOP_AXES = 4,
    WF_SLAB_AXIS = 1, /* the one across the longest item */
    /* Deeper than this, groups are halved by count: that bounds the depth on any input. */
    WF_MAX_SPATIAL_DEPTH = 24,
    WF_MAX_DEPTH = WF_MAX_SPATIAL_DEPTH + 16,
};

/* A k-DOP with axes of its own. Everything under its node lies between `low` and `high` along
 * each axis, measured from the tree's
 * origin but not scaled. Doubles, since slivers can be thinner than a float resolves. */
typedef struct {
    double x[WF_KDOP_AXES], y[WF_KDOP_AXES], z[WF_KDOP_AXES];
    double low[WF_KDOP_AXES], high[WF_KDOP_AXES];
    /* Each child's own bounds along WF_SLAB_AXIS, scaled: [low or high][child]. Slivers side by
     * side have much the same box, and this tells them apart. */
    float slabs[2][WF_BRANCHES];
} wf_kdop;

typedef struct wf_bvh_node {
    /* The children's boxes: [low or high][axis][child]. An unused one is inside out. */
    float boxes[2][3][WF_BRANCHES];
    const wf_kdop *kdop; /* or null */
    uint32_t highest_rank;
    unsigned item_mask; /* which children are items */
    union {
        const struct wf_bvh_node *node;
        uint32_t item;
    } children[WF_BRANCHES];
} wf_bvh_node;

/* Beyond any search, yet finite as a float. */
constexpr double WF_FAR = 1e30;

static inline float wf_bvh_float(double scaled) {
    return (float)wf_clamp(scaled, -WF_FAR, WF_FAR);
}

/* From the tree's origin. A segment or a point repeats its last corner. */
static inline wf_vec3 wf_bvh_corner(const wf_bvh *tree, uint32_t item, unsigned corner) {
    size_t index = (size_t)item * tree->arity + (corner < tree->arity ? corner : tree->arity - 1);
    return wf_sub(tree->points[tree->corners ? tree->corners[index] : index], tree->origin);
}

/* Sets `low` and `high` for the axes given, around every `stride`th of `items`. */
typedef void wf_kdop_encloser(const wf_bvh *tree, const uint32_t *items, size_t stride,
                              size_t count, wf_kdop *kdop);
wf_kdop_encloser wf_kdop_enclose_baseline, wf_kdop_enclose_avx2;

#endif

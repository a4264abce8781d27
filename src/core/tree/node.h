/* The layout that building and searching share. */
#ifndef WF_TREE_NODE_H
#define WF_TREE_NODE_H

#include "core/tree/tree.h"

enum {
    WF_BRANCHES = 8,
    WF_SLABS = 4,
    /* Below this many nodes, groups are halved by count: that bounds the depth on any input. */
    WF_MAX_SPATIAL_DEPTH = 24,
    WF_MAX_DEPTH = WF_MAX_SPATIAL_DEPTH + 16,
};

/* Everything under a node lies between `low` and `high` along each normal, measured from the tree's
 * origin but not scaled. Doubles, since slivers can be thinner than a float resolves. */
typedef struct {
    double x[WF_SLABS], y[WF_SLABS], z[WF_SLABS];
    double low[WF_SLABS], high[WF_SLABS];
} wf_slabs;

typedef struct wf_node {
    /* The children's boxes: [low or high][axis][child]. An unused one is inside out. */
    float boxes[2][3][WF_BRANCHES];
    const wf_slabs *slabs; /* or NULL */
    uint32_t highest_rank;
    unsigned item_mask; /* which children are items */
    union {
        const struct wf_node *node;
        uint32_t item;
    } children[WF_BRANCHES];
} wf_node;

/* Beyond any search, yet finite as a float. */
#define WF_FAR 1e30

static inline float wf_tree_float(double scaled) {
    return (float)wf_clamp(scaled, -WF_FAR, WF_FAR);
}

/* From the tree's origin. A segment or a point repeats its last corner. */
static inline wf_vec3 wf_tree_corner(const wf_tree *tree, uint32_t item, unsigned corner) {
    size_t index = (size_t)item * tree->arity + (corner < tree->arity ? corner : tree->arity - 1);
    return wf_sub(tree->points[tree->corners ? tree->corners[index] : index], tree->origin);
}

/* Sets `low` and `high` for the normals given, around every `stride`th of `items`. */
typedef void wf_slabs_encloser(const wf_tree *tree, const uint32_t *items, size_t stride,
                               size_t count, wf_slabs *slabs);
wf_slabs_encloser wf_slabs_enclose_baseline, wf_slabs_enclose_avx2;

#endif

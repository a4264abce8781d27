/* The layout that building and searching share. */
#ifndef WF_TREE_NODE_H
#define WF_TREE_NODE_H

#include "core/base/lanes.h"
#include "core/tree/tree.h"

enum { WF_BRANCHES = 8, WF_SLABS = 4 };

/* Everything under a node lies between `low` and `high` along `normal`, measured from the tree's
 * origin but not scaled. Doubles, since slivers can be thinner than a float resolves. */
typedef struct {
    wf_vec3 normal;
    double low, high;
} wf_slab;

typedef struct wf_node {
    /* The children's boxes: [low or high][axis][child]. An unused one is inside out. */
    union {
        float each[2][3][WF_BRANCHES];
        wf_lanes lanes[2][3][WF_BRANCHES / 4];
    } boxes;
    const wf_slab *slabs; /* WF_SLABS of them, or NULL */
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

#endif

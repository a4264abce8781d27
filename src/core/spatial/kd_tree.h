/* A k-d tree over points in the plane, of which a changing subset is present. */
#ifndef WF_SPATIAL_KD_TREE_H
#define WF_SPATIAL_KD_TREE_H

#include "core/base/memory.h"

enum { WF_POINTS_IN_LEAF = 16 };

typedef struct {
    wf_vec2 low, high;
} wf_kd_box;

typedef struct {
    wf_vec2 at;
    uint32_t point;
    bool present;
} wf_kd_slot;

typedef struct {
    wf_kd_box *boxes;  /* around each node's present points; node n has children 2n and 2n + 1 */
    wf_kd_slot *slots; /* the points, leaf after leaf */
    uint32_t *slot_of; /* for each point */
    size_t count, first_leaf;
} wf_kd_tree;

/* No point is present at first. */
bool wf_kd_tree_build(wf_context *context, wf_kd_tree *tree, const wf_vec2 *points, size_t count);
void wf_kd_tree_free(wf_context *context, wf_kd_tree *tree);
void wf_kd_tree_set(wf_kd_tree *tree, uint32_t point, bool present);

typedef struct {
    wf_vec2 corners[3]; /* anticlockwise */
    double margin;      /* points this near the triangle count as in it */
    bool (*accepts)(const void *user, uint32_t point);
    const void *user;
    size_t work; /* the search adds the nodes that it visits */
} wf_kd_search;

/* Whether `accepts` is true of a present point. It is asked about all those in the triangle,
 * except perhaps those at its first or last corner, where thousands may coincide. */
bool wf_kd_tree_find(const wf_kd_tree *tree, wf_kd_search *search);

#endif

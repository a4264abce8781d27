/* Items as the BVH's builder sees them: points in six dimensions, which are the centre and half the
 * longest edge. Splitting in that space groups items by direction as well as by place. */
#ifndef WF_SPATIAL_BVH_GROUP_H
#define WF_SPATIAL_BVH_GROUP_H

#include "core/spatial/bvh_node.h"

/* A group is crowded if its items' squared lengths sum to this many times its box's squared
 * diagonal. Its items are then long and overlap, and boxes cannot tell them apart. */
enum { WF_CROWDED = 4 };

typedef struct {
    wf_floats centre, edge; /* the last lanes are 0 */
} wf_traits;

/* The item's number is kept in the last lane of `centre`. */
typedef union {
    wf_traits traits;
    float values[8];
    uint32_t words[8];
} wf_record;

enum { WF_ITEM_WORD = 3 };

typedef struct {
    wf_record *records;
    size_t count;
} wf_bvh_group;

static inline wf_floats wf_clamp_lanes(wf_floats lanes, float limit) {
    return wf_floats_max(wf_floats_of(-limit), wf_floats_min(lanes, wf_floats_of(limit)));
}

static inline wf_floats wf_corner_lanes(const wf_bvh *tree, uint32_t item, unsigned corner) {
    wf_vec3 p = wf_scale(wf_bvh_corner(tree, item, corner), tree->scale);
    return wf_clamp_lanes((wf_floats){(float)p.x, (float)p.y, (float)p.z, 0}, (float)WF_FAR);
}

static inline float wf_sum_of(wf_floats lanes) {
    return lanes[0] + lanes[1] + lanes[2];
}

static inline float wf_squared_length(const wf_record *own) {
    return 4 * wf_sum_of(own->traits.edge * own->traits.edge);
}

/* Far outside the region, where no search goes, differences need not steer the cuts. */
static inline wf_floats wf_near_region(wf_floats point) {
    return wf_clamp_lanes(point, 1e3F);
}

/* A group is judged from a sample of its records. */
static inline size_t wf_sample_stride(wf_bvh_group all) {
    enum { SAMPLES = 24 };
    return all.count / SAMPLES + 1;
}

/* The items listed, or with null those below `count`. Null on failure. */
wf_record *wf_describe_items(wf_context *context, const wf_bvh *tree, const uint32_t *items,
                             size_t count);

/* The mean of the triangles' planes, by area and whatever their winding. */
wf_vec3 wf_common_normal(const wf_bvh *tree, wf_bvh_group all);

/* Sets the axes of a crowded group's k-DOP. */
void wf_choose_kdop_axes(const wf_bvh *tree, wf_bvh_group all, wf_kdop *kdop);

/* Reorders the group and cuts it into a node's children. Returns how many. */
size_t wf_divide(const wf_bvh *tree, wf_bvh_group all, unsigned depth,
                 wf_bvh_group children[WF_BRANCHES]);

#endif

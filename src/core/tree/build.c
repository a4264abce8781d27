/* Builds from the top down. An item is a point in six dimensions, its centre and its longest side,
 * and a group is cut through the middle of whichever dimension it is widest in. */
#include "core/tree/node.h"

#include "core/base/parallel.h"

#include <string.h>

enum {
    SLICE = 1 << 12,
    PARALLEL_MIN = 1 << 10,
    NODES_PER_BLOCK = 1 << 10,
    /* Below this many nodes, groups are halved by count: that bounds the depth on any input. */
    MAX_SPATIAL_DEPTH = 24,
    /* A node gets slabs if its items' squared lengths add up to this many squared diagonals. */
    CROWDED = 4,
};

typedef struct {
    wf_lanes centre, side; /* the last lanes are 0 */
} traits;

/* The item's number is kept in the last lane of `centre`. */
typedef union {
    traits traits;
    float values[8];
    uint32_t words[8];
} record;

enum { ITEM_WORD = 3 };

typedef struct {
    record *records;
    size_t count;
} group;

/* What a parent needs to know of a child. */
typedef struct {
    wf_lanes low, high;
    float squared_lengths;
    uint32_t highest_rank, item;
    const wf_node *node; /* NULL for an item */
} summary;

typedef struct {
    wf_context *context;
    const wf_tree *tree;
    wf_node *spare_nodes;
    size_t spare_count, nodes_per_block;
} builder;

/* A segment or a point repeats its last corner. */
static inline wf_vec3 corner_of(const wf_tree *tree, uint32_t item, unsigned corner) {
    size_t index = (size_t)item * tree->arity + (corner < tree->arity ? corner : tree->arity - 1);
    return wf_sub(tree->points[tree->corners ? tree->corners[index] : index], tree->origin);
}

static inline wf_lanes corner_lanes(const wf_tree *tree, uint32_t item, unsigned corner) {
    wf_vec3 p = wf_scale(corner_of(tree, item, corner), tree->scale);
    return (wf_lanes){wf_tree_float(p.x), wf_tree_float(p.y), wf_tree_float(p.z), 0};
}

static inline float sum_of(wf_lanes lanes) {
    return lanes[0] + lanes[1] + lanes[2];
}

/* Far outside the region, where no search goes, differences need not steer the cuts. */
static inline wf_lanes near_region(wf_lanes point) {
    return wf_lanes_max(wf_lanes_of(-1e3F), wf_lanes_min(point, wf_lanes_of(1e3F)));
}

typedef struct {
    const wf_tree *tree;
    const uint32_t *items;
    record *records;
} describer;

static bool describe_slice(wf_context *context, void *shared, wf_slice slice) {
    (void)context;
    const describer *job = shared;
    const wf_tree tree = *job->tree;
    const wf_lanes forward = {0.81F, 0.49F, 0.31F, 0}; /* square to no likely side */
    for (size_t i = slice.begin; i < slice.end; i++) {
        uint32_t item = job->items ? job->items[i] : (uint32_t)i;
        wf_lanes a = near_region(corner_lanes(&tree, item, 0));
        wf_lanes b = near_region(corner_lanes(&tree, item, 1));
        wf_lanes c = near_region(corner_lanes(&tree, item, 2));
        wf_lanes sides[3] = {b - a, c - b, a - c};
        float ab = sum_of(sides[0] * sides[0]), bc = sum_of(sides[1] * sides[1]);
        float ca = sum_of(sides[2] * sides[2]);
        wf_lanes side = sides[(bc > ab) + ((ca > ab) & (ca > bc)) * (2 - (bc > ab))];
        job->records[i].traits =
            (traits){(a + b + c) * (1 / 3.0F), side * copysignf(0.5F, sum_of(side * forward))};
        job->records[i].words[ITEM_WORD] = item;
    }
    return true;
}

/* The widest dimension, judged from a sample of the group, and its middle. */
static unsigned widest_dimension(group all, float *middle) {
    enum { SAMPLES = 24 };
    size_t stride = all.count / SAMPLES + 1;
    record low = all.records[0], high = low;
    for (size_t i = stride; i < all.count; i += stride) {
        traits own = all.records[i].traits;
        low.traits.centre = wf_lanes_min(low.traits.centre, own.centre);
        low.traits.side = wf_lanes_min(low.traits.side, own.side);
        high.traits.centre = wf_lanes_max(high.traits.centre, own.centre);
        high.traits.side = wf_lanes_max(high.traits.side, own.side);
    }
    static const unsigned dimensions[] = {0, 1, 2, 4, 5, 6};
    unsigned widest = 0;
    float width = 0;
    for (size_t i = 0; i < WF_COUNT_OF(dimensions); i++) {
        float own = high.values[dimensions[i]] - low.values[dimensions[i]];
        widest = own > width ? dimensions[i] : widest;
        width = own > width ? own : width;
    }
    *middle = low.values[widest] + width / 2;
    return widest;
}

/* Reorders the group, and returns the size of its first part. */
static size_t cut(group all, unsigned depth) {
    if (depth > MAX_SPATIAL_DEPTH)
        return all.count / 2;
    float middle;
    unsigned dimension = widest_dimension(all, &middle);
    size_t below = 0;
    for (size_t i = 0; i < all.count; i++) { /* always swaps, so that nothing is mispredicted */
        bool is_below = all.records[i].values[dimension] < middle;
        traits own = all.records[i].traits;
        all.records[i].traits = all.records[below].traits;
        all.records[below].traits = own;
        below += is_below;
    }
    return below == 0 || below == all.count ? all.count / 2 : below;
}

/* Cuts the group into a node's children, and returns how many. */
static size_t divide(group all, unsigned depth, group parts[WF_BRANCHES]) {
    size_t count = 1;
    parts[0] = all;
    while (count < WF_BRANCHES) {
        group *largest = parts;
        for (size_t i = 1; i < count; i++)
            largest = parts[i].count > largest->count ? &parts[i] : largest;
        if (largest->count <= WF_BRANCHES)
            break;
        size_t first = cut(*largest, depth);
        parts[count++] = (group){largest->records + first, largest->count - first};
        largest->count = first;
    }
    /* Where there is room, items become children themselves, which saves a node. */
    for (size_t i = 0; i < count; i++)
        if (count + parts[i].count - 1 <= WF_BRANCHES)
            while (parts[i].count > 1)
                parts[count++] = (group){parts[i].records + --parts[i].count, 1};
    return count;
}

/* Three slabs follow the sides of the longest item, as seen along z. The fourth follows the items'
 * common plane, so that a flat face is passed over whole by searches that lie on it. */
static void orient_slabs(const wf_tree *tree, group all, wf_slab *slabs) {
    const record *longest = all.records;
    wf_vec3 normal = {0, 0, 0};
    for (const record *own = all.records; own < all.records + all.count; own++) {
        if (sum_of(own->traits.side * own->traits.side) >
            sum_of(longest->traits.side * longest->traits.side))
            longest = own;
        wf_vec3 a = corner_of(tree, own->words[ITEM_WORD], 0);
        wf_vec3 b = corner_of(tree, own->words[ITEM_WORD], 1);
        wf_vec3 c = corner_of(tree, own->words[ITEM_WORD], 2);
        wf_vec3 area = wf_cross(wf_sub(b, a), wf_sub(c, a));
        normal = wf_add(normal, wf_scale(area, copysign(1, wf_dot(area, normal))));
    }
    slabs[0].normal = wf_unit(normal);
    for (unsigned i = 0; i < 3; i++) {
        wf_vec3 side = wf_sub(corner_of(tree, longest->words[ITEM_WORD], (i + 1) % 3),
                              corner_of(tree, longest->words[ITEM_WORD], i));
        slabs[1 + i].normal = wf_unit((wf_vec3){-side.y, side.x, 0});
    }
}

static const wf_slab *fit_slabs(const builder *build, group all) {
    const wf_tree tree = *build->tree;
    wf_slab slabs[WF_SLABS], *kept = WF_NEW(build->context, wf_slab, WF_SLABS);
    if (!kept)
        return NULL;
    orient_slabs(&tree, all, slabs);
    double low[WF_SLABS] = {INFINITY, INFINITY, INFINITY, INFINITY};
    double high[WF_SLABS] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < all.count; i++) {
        for (unsigned corner = 0; corner < tree.arity; corner++) {
            wf_vec3 point = corner_of(&tree, all.records[i].words[ITEM_WORD], corner);
            for (int k = 0; k < WF_SLABS; k++) {
                low[k] = wf_min(low[k], wf_dot(slabs[k].normal, point));
                high[k] = wf_max(high[k], wf_dot(slabs[k].normal, point));
            }
        }
    }
    double rounding = 1e-12 / tree.scale;
    for (int k = 0; k < WF_SLABS; k++)
        kept[k] = (wf_slab){slabs[k].normal, low[k] - rounding, high[k] + rounding};
    return kept;
}

static inline summary summarise_item(const wf_tree *tree, const record *own) {
    uint32_t item = own->words[ITEM_WORD];
    wf_lanes a = corner_lanes(tree, item, 0), b = corner_lanes(tree, item, 1);
    wf_lanes c = corner_lanes(tree, item, 2);
    return (summary){.low = wf_lanes_min(a, wf_lanes_min(b, c)),
                     .high = wf_lanes_max(a, wf_lanes_max(b, c)),
                     .squared_lengths = 4 * sum_of(own->traits.side * own->traits.side),
                     .highest_rank = tree->ranks ? tree->ranks[item] : 0,
                     .item = item};
}

static wf_node *new_node(builder *build) {
    if (build->spare_count == 0) {
        build->spare_nodes = WF_NEW(build->context, wf_node, build->nodes_per_block);
        if (!build->spare_nodes)
            return NULL;
        build->spare_count = build->nodes_per_block;
    }
    build->spare_count--;
    wf_node *node = build->spare_nodes++;
    for (int axis = 0; axis < 3; axis++) {
        for (int half = 0; half < WF_BRANCHES / 4; half++) {
            node->boxes.lanes[0][axis][half] = wf_lanes_of(INFINITY);
            node->boxes.lanes[1][axis][half] = wf_lanes_of(-INFINITY);
        }
    }
    node->item_mask = 0;
    return node;
}

/* Children go in order of their highest z. What hides a line is most often just in front of it. */
static unsigned place_among(const summary *children, size_t count, size_t own) {
    unsigned place = 0;
    for (size_t i = 0; i < count; i++)
        place += (children[i].high[2] < children[own].high[2]) |
                 ((children[i].high[2] == children[own].high[2]) & (i < own));
    return place;
}

static bool join_children(builder *build, group all, const summary *children, size_t count,
                          summary *joined) {
    wf_node *node = new_node(build);
    if (!node)
        return false;
    summary sum = {.low = children[0].low, .high = children[0].high, .node = node};
    for (size_t i = 0; i < count; i++) {
        const summary *child = &children[i];
        unsigned place = count == all.count ? (unsigned)i : place_among(children, count, i);
        for (int axis = 0; axis < 3; axis++) {
            node->boxes.each[0][axis][place] = child->low[axis];
            node->boxes.each[1][axis][place] = child->high[axis];
        }
        if (child->node) {
            node->children[place].node = child->node;
        } else {
            node->children[place].item = child->item;
            node->item_mask |= 1U << place;
        }
        sum.low = wf_lanes_min(sum.low, child->low);
        sum.high = wf_lanes_max(sum.high, child->high);
        sum.squared_lengths += child->squared_lengths;
        if (child->highest_rank > sum.highest_rank)
            sum.highest_rank = child->highest_rank;
    }
    wf_lanes size = near_region(sum.high) - near_region(sum.low);
    bool crowded = sum.squared_lengths > CROWDED * sum_of(size * size);
    node->slabs = crowded ? fit_slabs(build, all) : NULL;
    node->highest_rank = sum.highest_rank;
    *joined = sum;
    return (!crowded || node->slabs) && wf_poll(build->context, all.count / 4);
}

static bool build_group(builder *build, group all, unsigned depth, summary *built);

static builder builder_for(wf_context *context, const wf_tree *tree, size_t items) {
    return (builder){context, tree, .nodes_per_block = wf_min_size(items / 8 + 1, NODES_PER_BLOCK)};
}

typedef struct {
    const wf_tree *tree;
    const group *parts;
    summary *children;
} subtrees;

static bool build_subtree(wf_context *context, void *shared, wf_slice slice) {
    const subtrees *job = shared;
    builder build = builder_for(context, job->tree, job->parts[slice.index].count);
    return build_group(&build, job->parts[slice.index], 1, &job->children[slice.index]);
}

static bool build_group(builder *build, group all, unsigned depth, summary *built) {
    if (all.count == 1 && depth > 0) {
        *built = summarise_item(build->tree, all.records);
        return true;
    }
    summary children[WF_BRANCHES];
    if (all.count <= WF_BRANCHES) {
        for (size_t i = 0; i < all.count; i++)
            children[i] = summarise_item(build->tree, &all.records[i]);
        return join_children(build, all, children, all.count, built);
    }
    group parts[WF_BRANCHES];
    size_t count = divide(all, depth, parts);
    if (depth == 0 && all.count >= PARALLEL_MIN) {
        subtrees job = {build->tree, parts, children};
        if (!wf_parallel(build->context, count, 1, build_subtree, &job))
            return false;
    } else {
        for (size_t i = 0; i < count; i++)
            if (!build_group(build, parts[i], depth + 1, &children[i]))
                return false;
    }
    return join_children(build, all, children, count, built);
}

bool wf_tree_build(wf_context *context, wf_tree *tree, const uint32_t *items, size_t count) {
    double size = wf_box_diagonal(tree->region);
    tree->root = NULL;
    tree->origin = wf_box_middle(tree->region);
    tree->scale = size > 0 ? 1 / size : 1;
    if (count == 0)
        return true;
    describer job = {tree, items, WF_NEW(context, record, count)};
    builder build = builder_for(context, tree, count < PARALLEL_MIN ? count : 1);
    summary root;
    if (!job.records || !wf_parallel(context, count, SLICE, describe_slice, &job) ||
        !build_group(&build, (group){job.records, count}, 0, &root))
        return false;
    tree->root = root.node;
    wf_free(context, job.records);
    return true;
}

/* Builds the BVH from the top down, and bounds each node on the way back up. */
#include "core/spatial/bvh_group.h"

#include "core/base/parallel.h"

enum {
    PARALLEL_MIN = 1 << 10,
    NODES_PER_BLOCK = 960,
    /* A crowded node gets a k-DOP unless its diagonal is this many times its longest item. */
    LONG_ENOUGH = 2,
};

/* What a parent needs to know of a child. */
typedef struct {
    wf_floats low, high;
    float squared_lengths, longest_squared;
    uint32_t highest_rank, item;
    const wf_bvh_node *node; /* Null for an item */
    wf_bvh_group group;
} summary;

typedef struct {
    wf_context *context;
    const wf_bvh *tree;
    char *spare;
    size_t spare_size, block_size;
    bool has_threads;
} builder;

static inline summary summarise_item(const wf_bvh *tree, wf_record *own) {
    uint32_t item = own->words[WF_ITEM_WORD];
    wf_floats a = wf_corner_lanes(tree, item, 0), b = wf_corner_lanes(tree, item, 1);
    wf_floats c = wf_corner_lanes(tree, item, 2);
    return (summary){.low = wf_floats_min(a, wf_floats_min(b, c)),
                     .high = wf_floats_max(a, wf_floats_max(b, c)),
                     .squared_lengths = wf_squared_length(own),
                     .longest_squared = wf_squared_length(own),
                     .highest_rank = tree->ranks ? tree->ranks[item] : 0,
                     .item = item,
                     .group = {own, 1}};
}

/* A bump allocator for nodes and k-DOPs. */
static void *take(builder *build, size_t size) {
    if (build->spare_size < size) {
        build->spare = WF_NEW(build->context, char, build->block_size);
        if (!build->spare)
            return nullptr;
        build->spare_size = build->block_size;
    }
    build->spare_size -= size;
    build->spare += size;
    return build->spare - size;
}

static bool is_crowded(const summary *own) {
    wf_floats size = wf_near_region(own->high) - wf_near_region(own->low);
    float diagonal_squared = wf_sum_of(size * size);
    return own->squared_lengths > WF_CROWDED * diagonal_squared &&
           own->longest_squared * LONG_ENOUGH * LONG_ENOUGH > diagonal_squared;
}

/* `groups` are the children's, by their places. */
static bool add_kdop(builder *build, wf_bvh_group all, const wf_bvh_group *groups, size_t count,
                     wf_bvh_node *node) {
    wf_kdop *kdop = take(build, sizeof *kdop);
    if (!kdop)
        return false;
    wf_choose_kdop_axes(build->tree, all, kdop);
    const size_t stride = WF_COUNT_OF(all.records->words);
    wf_kdop own = *kdop;
    memset(kdop->slabs, 0, sizeof kdop->slabs);
    for (size_t i = 0; i < count; i++) {
        WF_WIDEST(wf_kdop_enclose)
        (build->tree, &groups[i].records->words[WF_ITEM_WORD], stride, groups[i].count, &own);
        for (int k = 0; k < WF_KDOP_AXES; k++) {
            kdop->low[k] = i ? wf_min(own.low[k], kdop->low[k]) : own.low[k];
            kdop->high[k] = i ? wf_max(own.high[k], kdop->high[k]) : own.high[k];
        }
        kdop->slabs[0][i] = wf_bvh_float(own.low[WF_SLAB_AXIS] * build->tree->scale);
        kdop->slabs[1][i] = wf_bvh_float(own.high[WF_SLAB_AXIS] * build->tree->scale);
    }
    node->kdop = kdop;
    return true;
}

static wf_bvh_node *new_node(builder *build) {
    wf_bvh_node *node = take(build, sizeof *node);
    if (!node)
        return nullptr;
    for (int axis = 0; axis < 3; axis++) {
        for (int child = 0; child < WF_BRANCHES; child++) {
            node->boxes[0][axis][child] = INFINITY;
            node->boxes[1][axis][child] = -INFINITY;
        }
    }
    memset(node->children, 0, sizeof node->children);
    node->kdop = nullptr;
    node->item_mask = 0;
    return node;
}

/* Children are searched from the last, which has the highest z: it is the surest to hide a line. */
static unsigned place_among(const summary *children, size_t count, size_t own) {
    unsigned place = 0;
    for (size_t i = 0; i < count; i++)
        place += (children[i].high[2] < children[own].high[2]) |
                 ((children[i].high[2] == children[own].high[2]) & (i < own));
    return place;
}

static bool join_children(builder *build, wf_bvh_group all, const summary *children, size_t count,
                          summary *joined) {
    wf_bvh_node *node = new_node(build);
    if (!node)
        return false;
    summary sum = {.low = children[0].low, .high = children[0].high, .node = node, .group = all};
    wf_bvh_group groups[WF_BRANCHES];
    for (size_t i = 0; i < count; i++) {
        const summary *child = &children[i];
        unsigned place = count == all.count ? (unsigned)i : place_among(children, count, i);
        for (int axis = 0; axis < 3; axis++) {
            node->boxes[0][axis][place] = child->low[axis];
            node->boxes[1][axis][place] = child->high[axis];
        }
        groups[place] = child->group;
        if (child->node) {
            node->children[place].node = child->node;
        } else {
            node->children[place].item = child->item;
            node->item_mask |= 1U << place;
        }
        sum.low = wf_floats_min(sum.low, child->low);
        sum.high = wf_floats_max(sum.high, child->high);
        sum.squared_lengths += child->squared_lengths;
        if (child->longest_squared > sum.longest_squared)
            sum.longest_squared = child->longest_squared;
        if (child->highest_rank > sum.highest_rank)
            sum.highest_rank = child->highest_rank;
    }
    node->highest_rank = sum.highest_rank;
    *joined = sum;
    return (!is_crowded(&sum) || add_kdop(build, all, groups, count, node)) &&
           wf_poll(build->context, all.count / 4);
}

static bool build_group(builder *build, wf_bvh_group all, unsigned depth, summary *built);

static builder builder_for(wf_context *context, const wf_bvh *tree, size_t items) {
    size_t nodes = wf_min_size(items / 8 + 1, NODES_PER_BLOCK);
    return (builder){context, tree, .block_size = nodes * sizeof(wf_bvh_node)};
}

typedef struct {
    const wf_bvh *tree;
    const wf_bvh_group *groups;
    summary *children;
    unsigned depth;
    size_t largest; /* a larger group shares the threads out by itself; 0 if there are none */
} subtrees;

static bool build_subtree(wf_context *context, void *shared, wf_slice slice) {
    const subtrees *job = shared;
    wf_bvh_group group = job->groups[slice.index];
    builder build = builder_for(context, job->tree, group.count);
    return group.count > job->largest ||
           build_group(&build, group, job->depth, &job->children[slice.index]);
}

static bool build_children(builder *build, subtrees job, size_t count) {
    bool shares_out = job.largest > 0;
    for (size_t i = 0; i < count; i++)
        if ((!shares_out || job.groups[i].count > job.largest) &&
            !build_group(build, job.groups[i], job.depth, &job.children[i]))
            return false;
    return !shares_out || wf_parallel(build->context, count, 1, build_subtree, &job);
}

static bool build_group(builder *build, wf_bvh_group all, unsigned depth, summary *built) {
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
    wf_bvh_group groups[WF_BRANCHES];
    size_t count = wf_divide(build->tree, all, depth, groups);
    bool shares_out = build->has_threads && all.count >= PARALLEL_MIN;
    subtrees job = {build->tree, groups, children, depth + 1, shares_out ? all.count * 2 / 5 : 0};
    return build_children(build, job, count) && join_children(build, all, children, count, built);
}

bool wf_bvh_build(wf_context *context, wf_bvh *tree, const uint32_t *items, size_t count) {
    double size = wf_box_diagonal(tree->region);
    tree->root = nullptr;
    tree->origin = wf_box_middle(tree->region);
    tree->scale = size > 0 ? 1 / size : 1;
    if (count == 0)
        return true;
    wf_record *records = wf_describe_items(context, tree, items, count);
    builder build = builder_for(context, tree, wf_min_size(count, PARALLEL_MIN));
    build.has_threads = true;
    summary root;
    if (!records || !build_group(&build, (wf_bvh_group){records, count}, 0, &root))
        return false;
    tree->root = root.node;
    wf_free(context, records);
    return true;
}

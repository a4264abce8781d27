/* Builds from the top down. An item is a point in six dimensions, its centre and its longest side,
 * and a group is cut through the middle of whichever dimension it is widest in. */
#include "core/tree/node.h"

#include "core/base/parallel.h"

#include <string.h>

enum {
    SLICE = 1 << 12,
    SAMPLES = 24, /* of a group, to choose how to cut or bound it */
    PARALLEL_MIN = 1 << 10,
    NODES_PER_BLOCK = 960,
    /* A node gets slabs if its items' squared lengths add up to this many squared diagonals, and
     * the longest is no more than this many times shorter than the diagonal. */
    CROWDED = 4,
    LONG_ENOUGH = 2,
    LAYERED = 8,
};

typedef struct {
    wf_floats centre, side; /* the last lanes are 0 */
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
    wf_floats low, high;
    float squared_lengths, longest_squared;
    uint32_t highest_rank, item;
    const wf_node *node; /* NULL for an item */
} summary;

typedef struct {
    wf_context *context;
    const wf_tree *tree;
    char *spare;
    size_t spare_size, block_size;
} builder;

static inline wf_floats corner_lanes(const wf_tree *tree, uint32_t item, unsigned corner) {
    wf_vec3 p = wf_scale(wf_tree_corner(tree, item, corner), tree->scale);
    return (wf_floats){wf_tree_float(p.x), wf_tree_float(p.y), wf_tree_float(p.z), 0};
}

static inline float sum_of(wf_floats lanes) {
    return lanes[0] + lanes[1] + lanes[2];
}

static inline float squared_length(const record *own) {
    return 4 * sum_of(own->traits.side * own->traits.side);
}

/* Far outside the region, where no search goes, differences need not steer the cuts. */
static inline wf_floats near_region(wf_floats point) {
    return wf_floats_max(wf_floats_of(-1e3F), wf_floats_min(point, wf_floats_of(1e3F)));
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
    const wf_floats forward = {0.81F, 0.49F, 0.31F, 0}; /* square to no likely side */
    for (size_t i = slice.begin; i < slice.end; i++) {
        uint32_t item = job->items ? job->items[i] : (uint32_t)i;
        wf_floats a = near_region(corner_lanes(&tree, item, 0));
        wf_floats b = near_region(corner_lanes(&tree, item, 1));
        wf_floats c = near_region(corner_lanes(&tree, item, 2));
        wf_floats sides[3] = {b - a, c - b, a - c};
        float ab = sum_of(sides[0] * sides[0]), bc = sum_of(sides[1] * sides[1]);
        float ca = sum_of(sides[2] * sides[2]);
        wf_floats side = sides[(bc > ab) + ((ca > ab) & (ca > bc)) * (2 - (bc > ab))];
        job->records[i].traits =
            (traits){(a + b + c) * (1 / 3.0F), side * copysignf(0.5F, sum_of(side * forward))};
        job->records[i].words[ITEM_WORD] = item;
    }
    return true;
}

/* Items whose three values from `first` on, dotted with `normal`, are below `middle` go first. */
typedef struct {
    unsigned first;
    wf_floats normal;
    float middle, width;
} cutting;

static size_t sample_stride(group all) {
    return all.count / SAMPLES + 1;
}

/* The mean of the triangles' planes, by area and whatever their winding. */
static wf_vec3 common_normal(const wf_tree *tree, group all) {
    wf_vec3 sum = {0, 0, 0};
    for (size_t i = 0, stride = sample_stride(all); tree->arity == 3 && i < all.count;
         i += stride) {
        uint32_t item = all.records[i].words[ITEM_WORD];
        wf_vec3 a = wf_tree_corner(tree, item, 0);
        wf_vec3 area = wf_cross(wf_sub(wf_tree_corner(tree, item, 1), a),
                                wf_sub(wf_tree_corner(tree, item, 2), a));
        sum = wf_add(sum, wf_scale(area, copysign(1, wf_dot(area, sum))));
    }
    return wf_unit(sum);
}

/* Through the middle of the widest dimension. */
static cutting across_widest(group all) {
    record low = all.records[0], high = low;
    for (size_t i = 0, stride = sample_stride(all); i < all.count; i += stride) {
        traits own = all.records[i].traits;
        low.traits.centre = wf_floats_min(low.traits.centre, own.centre);
        low.traits.side = wf_floats_min(low.traits.side, own.side);
        high.traits.centre = wf_floats_max(high.traits.centre, own.centre);
        high.traits.side = wf_floats_max(high.traits.side, own.side);
    }
    static const unsigned dimensions[] = {0, 1, 2, 4, 5, 6};
    static const wf_floats axes[] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};
    unsigned widest = 0;
    float width = 0;
    for (size_t i = 0; i < WF_COUNT_OF(dimensions); i++) {
        float own = high.values[dimensions[i]] - low.values[dimensions[i]];
        widest ^= (widest ^ dimensions[i]) & -(unsigned)(own > width);
        width = own > width ? own : width;
    }
    return (cutting){widest & 4, axes[widest & 3], low.values[widest] + width / 2, width};
}

static inline float height_of(const record *own, const cutting *cut) {
    const float *values = &own->values[cut->first];
    return values[0] * cut->normal[0] + values[1] * cut->normal[1] + values[2] * cut->normal[2];
}

/* Thin layers, as in a stack of sheets, are parted only by a cut parallel to them. It replaces
 * `best` if the items are much thinner that way than they are long, for the group's width. */
static void consider_layers(const wf_tree *tree, group all, cutting *best) {
    const float rounding = 1e-6F;
    wf_vec3 normal = common_normal(tree, all);
    cutting cut = {0, {(float)normal.x, (float)normal.y, (float)normal.z, 0}, 0, 0};
    float low = INFINITY, high = -INFINITY, thickness = 0, length = 0;
    for (size_t i = 0, stride = sample_stride(all); i < all.count; i += stride) {
        float height = height_of(&all.records[i], &cut);
        low = height < low ? height : low;
        high = height > high ? height : high;
        thickness += 2 * fabsf(sum_of(all.records[i].traits.side * cut.normal)) + rounding;
        length += sqrtf(squared_length(&all.records[i]));
    }
    cut.width = high - low;
    cut.middle = low + cut.width / 2;
    if (cut.width > rounding && cut.width * length > LAYERED * best->width * thickness)
        *best = cut;
}

/* Reorders the group, and returns the size of its first part. */
static size_t cut_in_two(const wf_tree *tree, group all, unsigned depth) {
    if (depth > WF_MAX_SPATIAL_DEPTH)
        return all.count / 2;
    cutting cut = across_widest(all);
    float crowding = (float)all.count * squared_length(&all.records[all.count / 2]);
    if (tree->part_layers && crowding > 4 * CROWDED * cut.width * cut.width)
        consider_layers(tree, all, &cut);
    size_t below = 0;
    for (size_t i = 0; i < all.count; i++) { /* always swaps, so that nothing is mispredicted */
        bool is_below = height_of(&all.records[i], &cut) < cut.middle;
        traits own = all.records[i].traits;
        all.records[i].traits = all.records[below].traits;
        all.records[below].traits = own;
        below += is_below;
    }
    return below == 0 || below == all.count ? all.count / 2 : below;
}

/* Cuts the group into a node's children, and returns how many. */
static size_t divide(const wf_tree *tree, group all, unsigned depth, group parts[WF_BRANCHES]) {
    size_t count = 1;
    parts[0] = all;
    while (count < WF_BRANCHES) {
        group *largest = parts;
        for (size_t i = 1; i < count; i++)
            largest = parts[i].count > largest->count ? &parts[i] : largest;
        if (largest->count <= WF_BRANCHES)
            break;
        size_t first = cut_in_two(tree, *largest, depth);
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
static void orient_slabs(const wf_tree *tree, group all, wf_slabs *slabs) {
    const record *longest = all.records;
    for (size_t i = 0, stride = sample_stride(all); i < all.count; i += stride)
        longest =
            squared_length(&all.records[i]) > squared_length(longest) ? &all.records[i] : longest;
    wf_vec3 normals[WF_SLABS] = {common_normal(tree, all)};
    for (unsigned i = 0; i < 3; i++) {
        wf_vec3 side = wf_sub(wf_tree_corner(tree, longest->words[ITEM_WORD], (i + 1) % 3),
                              wf_tree_corner(tree, longest->words[ITEM_WORD], i));
        normals[1 + i] = (wf_vec3){-side.y, side.x, 0};
    }
    for (int k = 0; k < WF_SLABS; k++) {
        wf_vec3 normal = wf_unit(normals[k]);
        slabs->x[k] = normal.x;
        slabs->y[k] = normal.y;
        slabs->z[k] = normal.z;
    }
}

static inline summary summarise_item(const wf_tree *tree, const record *own) {
    uint32_t item = own->words[ITEM_WORD];
    wf_floats a = corner_lanes(tree, item, 0), b = corner_lanes(tree, item, 1);
    wf_floats c = corner_lanes(tree, item, 2);
    return (summary){.low = wf_floats_min(a, wf_floats_min(b, c)),
                     .high = wf_floats_max(a, wf_floats_max(b, c)),
                     .squared_lengths = squared_length(own),
                     .longest_squared = squared_length(own),
                     .highest_rank = tree->ranks ? tree->ranks[item] : 0,
                     .item = item};
}

/* Nodes and slabs are cut from blocks. */
static void *take(builder *build, size_t size) {
    if (build->spare_size < size) {
        build->spare = WF_NEW(build->context, char, build->block_size);
        if (!build->spare)
            return NULL;
        build->spare_size = build->block_size;
    }
    build->spare_size -= size;
    build->spare += size;
    return build->spare - size;
}

static bool is_crowded(const summary *own) {
    wf_floats size = near_region(own->high) - near_region(own->low);
    float diagonal_squared = sum_of(size * size);
    return own->squared_lengths > CROWDED * diagonal_squared &&
           own->longest_squared * LONG_ENOUGH * LONG_ENOUGH > diagonal_squared;
}

static bool add_slabs(builder *build, group all, wf_node *node) {
    wf_slabs *slabs = take(build, sizeof *slabs);
    if (!slabs)
        return false;
    orient_slabs(build->tree, all, slabs);
    const size_t stride = WF_COUNT_OF(all.records->words);
    WF_WIDEST(wf_slabs_enclose)
    (build->tree, &all.records->words[ITEM_WORD], stride, all.count, slabs);
    node->slabs = slabs;
    return true;
}

static wf_node *new_node(builder *build) {
    wf_node *node = take(build, sizeof *node);
    if (!node)
        return NULL;
    for (int axis = 0; axis < 3; axis++) {
        for (int child = 0; child < WF_BRANCHES; child++) {
            node->boxes[0][axis][child] = INFINITY;
            node->boxes[1][axis][child] = -INFINITY;
        }
    }
    memset(node->children, 0, sizeof node->children);
    node->slabs = NULL;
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
            node->boxes[0][axis][place] = child->low[axis];
            node->boxes[1][axis][place] = child->high[axis];
        }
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
    return (!is_crowded(&sum) || add_slabs(build, all, node)) &&
           wf_poll(build->context, all.count / 4);
}

static bool build_group(builder *build, group all, unsigned depth, summary *built);

static builder builder_for(wf_context *context, const wf_tree *tree, size_t items) {
    size_t nodes = wf_min_size(items / 8 + 1, NODES_PER_BLOCK);
    return (builder){context, tree, .block_size = nodes * sizeof(wf_node)};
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
    size_t count = divide(build->tree, all, depth, parts);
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

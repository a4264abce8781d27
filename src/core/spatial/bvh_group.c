/* Midpoint splits: a group is halved across its widest dimension until a node is full. */
#include "core/spatial/bvh_group.h"

#include "core/base/parallel.h"

#include <float.h>

enum { SLICE = 1 << 12 };

typedef struct {
    const wf_bvh *tree;
    const uint32_t *items;
    wf_record *records;
} describer;

/* The centroid, moved along the edge until it is level with its middle. Centroids themselves would
 * part the two halves of each long quad, and a search would meet the nodes of both. */
static inline wf_floats centre_of(wf_floats centroid, wf_floats start, wf_floats edge) {
    float place = wf_sum_of((centroid - start) * edge) / (wf_sum_of(edge * edge) + FLT_MIN);
    return centroid + edge * (0.5F - place);
}

static bool describe_slice(wf_context *, void *shared, wf_slice slice) {
    const describer *job = shared;
    const wf_bvh tree = *job->tree;
    const wf_floats forward = {0.81F, 0.49F, 0.31F, 0}; /* perpendicular to no likely edge */
    for (size_t i = slice.begin; i < slice.end; i++) {
        uint32_t item = job->items ? job->items[i] : (uint32_t)i;
        wf_floats a = wf_near_region(wf_corner_lanes(&tree, item, 0));
        wf_floats b = wf_near_region(wf_corner_lanes(&tree, item, 1));
        wf_floats c = wf_near_region(wf_corner_lanes(&tree, item, 2));
        wf_floats starts[3] = {a, b, c}, edges[3] = {b - a, c - b, a - c};
        float ab = wf_sum_of(edges[0] * edges[0]), bc = wf_sum_of(edges[1] * edges[1]);
        float ca = wf_sum_of(edges[2] * edges[2]);
        int longest = (bc > ab) + ((ca > ab) & (ca > bc)) * (2 - (bc > ab));
        wf_floats edge = edges[longest];
        job->records[i].traits =
            (wf_traits){centre_of((a + b + c) * (1 / 3.0F), starts[longest], edge),
                        edge * copysignf(0.5F, wf_sum_of(edge * forward))};
        job->records[i].words[WF_ITEM_WORD] = item;
    }
    return true;
}

wf_record *wf_describe_items(wf_context *context, const wf_bvh *tree, const uint32_t *items,
                             size_t count) {
    describer job = {tree, items, WF_NEW(context, wf_record, count)};
    return job.records &&
                   wf_parallel(context, count, wf_slice_size(count, SLICE), describe_slice, &job)
               ? job.records
               : nullptr;
}

/* Items whose three values from `first` on, dotted with `normal`, are below `middle` go first. */
typedef struct {
    unsigned first;
    wf_floats normal;
    float middle, width;
} split_plane;

wf_vec3 wf_common_normal(const wf_bvh *tree, wf_bvh_group all) {
    wf_vec3 sum = {0, 0, 0};
    for (size_t i = 0, stride = wf_sample_stride(all); tree->arity == 3 && i < all.count;
         i += stride) {
        uint32_t item = all.records[i].words[WF_ITEM_WORD];
        wf_vec3 a = wf_bvh_corner(tree, item, 0);
        wf_vec3 area = wf_cross(wf_sub(wf_bvh_corner(tree, item, 1), a),
                                wf_sub(wf_bvh_corner(tree, item, 2), a));
        sum = wf_add(sum, wf_scale(area, copysign(1, wf_dot(area, sum))));
    }
    return wf_unit(sum);
}

/* Through the middle of the widest dimension. */
static split_plane across_widest(wf_bvh_group all) {
    wf_record low = all.records[0], high = low;
    for (size_t i = 0, stride = wf_sample_stride(all); i < all.count; i += stride) {
        wf_traits own = all.records[i].traits;
        low.traits.centre = wf_floats_min(low.traits.centre, own.centre);
        low.traits.edge = wf_floats_min(low.traits.edge, own.edge);
        high.traits.centre = wf_floats_max(high.traits.centre, own.centre);
        high.traits.edge = wf_floats_max(high.traits.edge, own.edge);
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
    return (split_plane){widest & 4, axes[widest & 3], low.values[widest] + width / 2, width};
}

static inline float height_of(const wf_record *own, const split_plane *cut) {
    const float *values = &own->values[cut->first];
    return values[0] * cut->normal[0] + values[1] * cut->normal[1] + values[2] * cut->normal[2];
}

/* Thin layers, as in a stack of sheets, are separated only by a plane parallel to them. It replaces
 * `best` if the items are much thinner that way than they are long, for the group's width. */
static void consider_layers(const wf_bvh *tree, wf_bvh_group all, split_plane *best) {
    const float rounding = 1e-6F, much = 8;
    wf_vec3 normal = wf_common_normal(tree, all);
    split_plane cut = {0, {(float)normal.x, (float)normal.y, (float)normal.z, 0}, 0, 0};
    float low = INFINITY, high = -INFINITY, thickness = 0, length = 0;
    for (size_t i = 0, stride = wf_sample_stride(all); i < all.count; i += stride) {
        float height = height_of(&all.records[i], &cut);
        low = height < low ? height : low;
        high = height > high ? height : high;
        thickness += 2 * fabsf(wf_sum_of(all.records[i].traits.edge * cut.normal)) + rounding;
        length += sqrtf(wf_squared_length(&all.records[i]));
    }
    cut.width = high - low;
    cut.middle = low + cut.width / 2;
    if (cut.width > rounding && cut.width * length > much * best->width * thickness)
        *best = cut;
}

/* Reorders the group, and returns the size of its first half. */
static size_t split_in_two(const wf_bvh *tree, wf_bvh_group all, unsigned depth) {
    if (depth > WF_MAX_SPATIAL_DEPTH)
        return all.count / 2;
    split_plane cut = across_widest(all);
    float crowding = (float)all.count * wf_squared_length(&all.records[all.count / 2]);
    if (tree->split_layers && crowding > 4 * WF_CROWDED * cut.width * cut.width)
        consider_layers(tree, all, &cut);
    size_t below = 0;
    for (size_t i = 0; i < all.count; i++) { /* always swaps, so that nothing is mispredicted */
        bool is_below = height_of(&all.records[i], &cut) < cut.middle;
        wf_traits own = all.records[i].traits;
        all.records[i].traits = all.records[below].traits;
        all.records[below].traits = own;
        below += is_below;
    }
    return below == 0 || below == all.count ? all.count / 2 : below;
}

size_t wf_divide(const wf_bvh *tree, wf_bvh_group all, unsigned depth,
                 wf_bvh_group children[WF_BRANCHES]) {
    size_t count = 1;
    children[0] = all;
    while (count < WF_BRANCHES) {
        wf_bvh_group *largest = children;
        for (size_t i = 1; i < count; i++)
            largest = children[i].count > largest->count ? &children[i] : largest;
        if (largest->count <= WF_BRANCHES)
            break;
        size_t first = split_in_two(tree, *largest, depth);
        children[count++] = (wf_bvh_group){largest->records + first, largest->count - first};
        largest->count = first;
    }
    /* Where there is room, items become children themselves, which saves a node. */
    for (size_t i = 0; i < count; i++)
        if (count + children[i].count - 1 <= WF_BRANCHES)
            while (children[i].count > 1)
                children[count++] = (wf_bvh_group){children[i].records + --children[i].count, 1};
    return count;
}

/* Packet traversal of the BVH. Each search tests a node's eight child boxes at once, and the packet
 * shares one stack, on which every node has a bit mask of the searches that enter it. */
#include "core/spatial/bvh_node.h"

/* A search in the tree's floats, laid out for the slab test of ray tracing. */
typedef struct {
    float enter_origin[3], leave_origin[3], inverse_step[3];
    float from, to;
    uint32_t enter_wall[3]; /* 0 if the segment enters a box by its low wall on this axis */
    uint32_t lowest_rank;
    wf_vec3 start, step; /* from the tree's origin, not scaled */
    wf_box reach;
    wf_span span;
    double scale;
    float slab[2];            /* its bounds along the WF_SLAB_AXIS of the k-DOP that it last met */
    uint32_t items[WF_BATCH]; /* met, and not yet visited */
    size_t item_count;
} sweep;

static inline void aim_axis(sweep *ray, int axis, double start, double step, double reach_low,
                            double reach_high) {
    /* Covers the rounding to floats, of the boxes nearby and of the test itself. */
    double margin = (fabs(start) + fabs(step)) * 0x1p-21 + 1 / WF_FAR;
    const float for_wall[] = {wf_bvh_float(start + reach_high + margin),
                              wf_bvh_float(start + reach_low - margin)};
    uint32_t wall = signbit(step) != 0;
    ray->enter_wall[axis] = wall;
    ray->enter_origin[axis] = for_wall[wall];
    ray->leave_origin[axis] = for_wall[wall ^ 1];
    ray->inverse_step[axis] = 1 / (float)copysign(wf_clamp(fabs(step), 1 / WF_FAR, WF_FAR), step);
}

static inline void narrow(sweep *ray, wf_span span) {
    ray->span = span;
    ray->from = (float)span.from;
    ray->to = (float)span.to;
}

static inline void aim(sweep *ray, const wf_bvh *tree, const wf_search *search) {
    ray->start = wf_sub(search->start, tree->origin);
    ray->step = wf_sub(search->end, search->start);
    ray->reach = search->reach;
    ray->scale = tree->scale;
    ray->lowest_rank = search->lowest_rank;
    ray->item_count = 0;
    wf_vec3 start = wf_scale(ray->start, tree->scale), step = wf_scale(ray->step, tree->scale);
    wf_vec3 low = wf_scale(ray->reach.low, tree->scale),
            high = wf_scale(ray->reach.high, tree->scale);
    aim_axis(ray, 0, start.x, step.x, low.x, high.x);
    aim_axis(ray, 1, start.y, step.y, low.y, high.y);
    aim_axis(ray, 2, start.z, step.z, low.z, high.z);
    narrow(ray, search->span);
}

/* Also sets the search's `slab`. */
static inline bool meets_kdop(sweep *ray, const wf_kdop *kdop) {
    wf_doubles enters = wf_doubles_of(ray->span.from), leaves = wf_doubles_of(ray->span.to);
    double slab_low = 0, slab_high = 0, slab_step = 0;
    for (int i = 0; i < WF_KDOP_AXES; i += WF_DOUBLES) {
        wf_doubles x = wf_doubles_at(&kdop->x[i]), y = wf_doubles_at(&kdop->y[i]);
        wf_doubles z = wf_doubles_at(&kdop->z[i]);
        wf_doubles start = x * ray->start.x + y * ray->start.y + z * ray->start.z;
        wf_doubles step = x * ray->step.x + y * ray->step.y + z * ray->step.z;
        wf_doubles least = start, most = start;
        const wf_doubles reach[3][2] = {{x * ray->reach.low.x, x * ray->reach.high.x},
                                        {y * ray->reach.low.y, y * ray->reach.high.y},
                                        {z * ray->reach.low.z, z * ray->reach.high.z}};
        for (int axis = 0; axis < 3; axis++) {
            most += wf_doubles_max(reach[axis][0], reach[axis][1]);
            least += wf_doubles_min(reach[axis][0], reach[axis][1]);
        }
        if (i == 0) {
            slab_low = least[WF_SLAB_AXIS];
            slab_high = most[WF_SLAB_AXIS];
            slab_step = step[WF_SLAB_AXIS];
        }
        wf_doubles low = wf_doubles_at(&kdop->low[i]) - most,
                   high = wf_doubles_at(&kdop->high[i]) - least;
        wf_doubles inverse = 1 / wf_choose(step == 0, wf_doubles_of(1 / WF_ENDLESS), step);
        wf_doubles from = wf_doubles_min(low * inverse, high * inverse);
        wf_doubles to = wf_doubles_max(low * inverse, high * inverse);
        enters = wf_doubles_max(from, enters);
        leaves = wf_doubles_min(to, leaves);
    }
    double first = slab_step * ray->span.from, last = slab_step * ray->span.to;
    ray->slab[0] = (float)((slab_low + wf_min(first, last)) * ray->scale);
    ray->slab[1] = (float)((slab_high + wf_max(first, last)) * ray->scale);
    return !wf_mask_bits(wf_doubles_greatest(enters) > leaves);
}

/* Which of the children from `first` on have a box that is met. */
static inline wf_float_mask boxes_met(const sweep *ray, const wf_bvh_node *node, unsigned first) {
    wf_floats from = wf_floats_of(ray->from), to = wf_floats_of(ray->to);
    for (int axis = 0; axis < 3; axis++) {
        uint32_t wall = ray->enter_wall[axis];
        wf_floats enter = wf_floats_at(&node->boxes[wall][axis][first]) - ray->enter_origin[axis];
        wf_floats leave =
            wf_floats_at(&node->boxes[wall ^ 1][axis][first]) - ray->leave_origin[axis];
        from = wf_floats_max(from, enter * ray->inverse_step[axis]);
        to = wf_floats_min(to, leave * ray->inverse_step[axis]);
    }
    return from <= to;
}

static inline wf_float_mask slabs_met(const sweep *ray, const wf_kdop *kdop, unsigned first) {
    return (wf_floats_at(&kdop->slabs[0][first]) <= ray->slab[1]) &
           (wf_floats_at(&kdop->slabs[1][first]) >= ray->slab[0]);
}

/* Sets of searches are bit masks. */
typedef struct {
    const wf_packet *packet;
    sweep rays[WF_PACKET];
    uint32_t running, ready; /* a ready search has enough items for a visit */
    struct {
        const wf_bvh_node *node;
        uint32_t searches;
    } pending[WF_MAX_DEPTH * WF_BRANCHES];
    size_t pending_count, work;
} traversal;

static inline uint32_t within_kdop(traversal *all, const wf_kdop *kdop, uint32_t searches) {
    for (uint32_t rest = searches; rest; rest &= rest - 1) {
        int i = __builtin_ctz(rest);
        searches ^= (uint32_t)!meets_kdop(&all->rays[i], kdop) << i;
    }
    return searches;
}

/* A branch on each child would be mispredicted, so all are written and only the count depends on
 * whether they are met. */
static inline void add_items(traversal *all, int search, const wf_bvh_node *node, unsigned met) {
    enum { WORTH_A_VISIT = 4 };
    sweep *ray = &all->rays[search];
    size_t count = ray->item_count;
    for (unsigned child = 0; child < WF_BRANCHES; child++) {
        ray->items[count] = node->children[child].item;
        count += met >> child & 1;
    }
    ray->item_count = count;
    all->ready |= (uint32_t)(count >= WORTH_A_VISIT) << search;
}

static inline void open_node(traversal *all, const wf_bvh_node *node, uint32_t searches) {
    enum { VECTORS = WF_BRANCHES / WF_FLOATS };
    wf_float_mask by_child[VECTORS] = {};
    for (; searches; searches &= searches - 1, all->work++) {
        int i = __builtin_ctz(searches);
        int wanted = -(node->highest_rank >= all->rays[i].lowest_rank);
        unsigned met = 0;
        for (unsigned vector = 0; vector < VECTORS; vector++) {
            wf_float_mask own = boxes_met(&all->rays[i], node, vector * WF_FLOATS) & wanted;
            if (node->kdop)
                own &= slabs_met(&all->rays[i], node->kdop, vector * WF_FLOATS);
            by_child[vector] |= own & (int)(1U << i);
            met |= wf_float_mask_bits(own) << vector * WF_FLOATS;
        }
        if (node->item_mask)
            add_items(all, i, node, met & node->item_mask);
    }
    size_t count = all->pending_count;
    for (unsigned child = 0; child < WF_BRANCHES; child++) {
        uint32_t entering = (uint32_t)by_child[child / WF_FLOATS][child % WF_FLOATS];
        all->pending[count].node = node->children[child].node;
        all->pending[count].searches = entering;
        count += (entering != 0) & ~node->item_mask >> child;
    }
    all->pending_count = count;
}

static inline void visit_items(traversal *all, uint32_t searches) {
    for (; searches; searches &= searches - 1) {
        int i = __builtin_ctz(searches);
        wf_search *search = all->packet->searches[i];
        sweep *ray = &all->rays[i];
        if (ray->item_count == 0)
            continue;
        all->running ^= (uint32_t)!search->visit(search, ray->items, ray->item_count) << i;
        ray->item_count = 0;
        narrow(ray, search->span);
    }
    all->ready = 0;
}

size_t WF_WIDE_NAME(wf_bvh_search)(const wf_bvh *tree, const wf_packet *packet) {
    traversal all;
    all.packet = packet;
    for (size_t i = 0; i < packet->count; i++)
        aim(&all.rays[i], tree, packet->searches[i]);
    all.running = (uint32_t)(((uint64_t)1 << packet->count) - 1);
    all.ready = 0;
    all.pending[0].node = tree->root;
    all.pending[0].searches = all.running;
    all.pending_count = 1;
    all.work = 0;
    while (all.pending_count > 0) {
        const wf_bvh_node *node = all.pending[--all.pending_count].node;
        uint32_t searches = all.pending[all.pending_count].searches & all.running;
        if (searches && node->kdop)
            searches = within_kdop(&all, node->kdop, searches);
        if (searches)
            open_node(&all, node, searches);
        visit_items(&all, all.ready);
    }
    visit_items(&all, all.running);
    return all.work;
}

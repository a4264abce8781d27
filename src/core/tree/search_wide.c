#include "core/tree/node.h"

/* One node at a time, each would wait on the last one's result. A few at once keep the processor
 * busy, and still go depth first closely enough to stop early. */
enum { WAVE = 1, WORTH_A_VISIT = 4 };

/* The search in the tree's floats, laid out for the slab test of ray tracing. */
typedef struct {
    wf_floats enter_origin[3], leave_origin[3], inverse_step[3];
    size_t enter_wall[3]; /* 0 if the segment enters a box by its low wall on this axis */
    wf_vec3 start, step;  /* from the tree's origin, not scaled */
    wf_box reach;
    wf_span span;
    wf_floats from, to; /* the span again */
} sweep;

static inline void aim_axis(sweep *ray, int axis, double start, double step, double reach_low,
                            double reach_high) {
    /* Covers the rounding to floats, of the boxes nearby and of the test itself. */
    double margin = (fabs(start) + fabs(step)) * 0x1p-21 + 1 / WF_FAR;
    const float for_wall[] = {wf_tree_float(start + reach_high + margin),
                              wf_tree_float(start + reach_low - margin)};
    size_t wall = signbit(step) != 0;
    ray->enter_wall[axis] = wall;
    ray->enter_origin[axis] = wf_floats_of(for_wall[wall]);
    ray->leave_origin[axis] = wf_floats_of(for_wall[wall ^ 1]);
    ray->inverse_step[axis] =
        wf_floats_of(1 / (float)copysign(wf_clamp(fabs(step), 1 / WF_FAR, WF_FAR), step));
}

static inline void narrow(sweep *ray, wf_span span) {
    ray->span = span;
    ray->from = wf_floats_of((float)span.from);
    ray->to = wf_floats_of((float)span.to);
}

static inline void aim(sweep *ray, const wf_tree *tree, const wf_search *search) {
    ray->start = wf_sub(search->start, tree->origin);
    ray->step = wf_sub(search->end, search->start);
    ray->reach = search->reach;
    wf_vec3 start = wf_scale(ray->start, tree->scale), step = wf_scale(ray->step, tree->scale);
    wf_vec3 low = wf_scale(ray->reach.low, tree->scale),
            high = wf_scale(ray->reach.high, tree->scale);
    aim_axis(ray, 0, start.x, step.x, low.x, high.x);
    aim_axis(ray, 1, start.y, step.y, low.y, high.y);
    aim_axis(ray, 2, start.z, step.z, low.z, high.z);
    narrow(ray, search->span);
}

static inline bool meets_slabs(const sweep *ray, const wf_slabs *slabs) {
    wf_span span = ray->span;
    for (int i = 0; i < WF_SLABS; i += WF_DOUBLES) {
        wf_doubles x = wf_doubles_at(&slabs->x[i]), y = wf_doubles_at(&slabs->y[i]);
        wf_doubles z = wf_doubles_at(&slabs->z[i]);
        wf_doubles start = x * ray->start.x + y * ray->start.y + z * ray->start.z;
        wf_doubles step = x * ray->step.x + y * ray->step.y + z * ray->step.z;
        wf_doubles low = wf_doubles_at(&slabs->low[i]) - start,
                   high = wf_doubles_at(&slabs->high[i]) - start;
        const wf_doubles reach[3][2] = {{x * ray->reach.low.x, x * ray->reach.high.x},
                                        {y * ray->reach.low.y, y * ray->reach.high.y},
                                        {z * ray->reach.low.z, z * ray->reach.high.z}};
        for (int axis = 0; axis < 3; axis++) {
            low -= wf_doubles_max(reach[axis][0], reach[axis][1]);
            high -= wf_doubles_min(reach[axis][0], reach[axis][1]);
        }
        wf_doubles inverse = 1 / wf_choose(step == 0, wf_doubles_of(1 / WF_ENDLESS), step);
        wf_doubles from = wf_doubles_min(low * inverse, high * inverse);
        wf_doubles to = wf_doubles_max(low * inverse, high * inverse);
        for (int lane = 0; lane < WF_DOUBLES; lane++)
            span = (wf_span){wf_max(from[lane], span.from), wf_min(to[lane], span.to)};
    }
    return span.from <= span.to;
}

/* A bit for each child whose box is met. */
static inline unsigned children_met(const sweep *ray, const wf_node *node) {
    unsigned met = 0;
    for (unsigned first = 0; first < WF_BRANCHES; first += WF_FLOATS) {
        wf_floats from = ray->from, to = ray->to;
        for (int axis = 0; axis < 3; axis++) {
            size_t wall = ray->enter_wall[axis];
            wf_floats enter =
                wf_floats_at(&node->boxes[wall][axis][first]) - ray->enter_origin[axis];
            wf_floats leave =
                wf_floats_at(&node->boxes[wall ^ 1][axis][first]) - ray->leave_origin[axis];
            from = wf_floats_max(from, enter * ray->inverse_step[axis]);
            to = wf_floats_min(to, leave * ray->inverse_step[axis]);
        }
        met |= wf_float_mask_bits(from <= to) << first;
    }
    return met;
}

typedef struct {
    const wf_node *nodes[WF_MAX_DEPTH * WF_BRANCHES * WAVE];
    uint32_t items[WF_BATCH];
    size_t node_count, item_count;
} backlog;

/* Which children are met is a coin toss, so all are written and the counts alone move. */
static inline void add_children(backlog *pending, const wf_node *node, unsigned met) {
    unsigned nodes = met & ~node->item_mask, items = met & node->item_mask;
    size_t node_count = pending->node_count, item_count = pending->item_count;
    for (unsigned child = 0; child < WF_BRANCHES; child++) {
        pending->nodes[node_count] = node->children[child].node;
        pending->items[item_count] = node->children[child].item;
        node_count += nodes >> child & 1;
        item_count += items >> child & 1;
    }
    pending->node_count = node_count;
    pending->item_count = item_count;
}

void WF_WIDE_NAME(wf_tree_search)(const wf_tree *tree, wf_search *search) {
    sweep ray;
    backlog pending;
    aim(&ray, tree, search);
    pending.nodes[0] = tree->root;
    pending.node_count = tree->root != NULL;
    pending.item_count = 0;
    while (pending.node_count > 0) {
        size_t count = wf_min_size(pending.node_count, WAVE);
        const wf_node *wave[WAVE];
        pending.node_count -= count;
        memcpy(wave, &pending.nodes[pending.node_count], sizeof wave);
        for (size_t i = 0; i < count; i++) {
            const wf_node *node = wave[i];
            bool wanted = node->highest_rank >= search->lowest_rank;
            if (node->slabs)
                wanted &= meets_slabs(&ray, node->slabs);
            add_children(&pending, node, children_met(&ray, node) & -(unsigned)wanted);
        }
        search->work += count;
        if (pending.item_count < (pending.node_count ? WORTH_A_VISIT : 1))
            continue;
        if (!search->visit(search, pending.items, pending.item_count))
            return;
        pending.item_count = 0;
        narrow(&ray, search->span);
    }
}

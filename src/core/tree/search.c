#include "core/tree/node.h"

/* The search in the tree's floats, laid out for the slab test of ray tracing. */
typedef struct {
    wf_lanes enter_origin[3], leave_origin[3], inverse_step[3];
    unsigned enter_wall[3]; /* 0 if the segment enters a box by its low wall on this axis */
    wf_vec3 start, step;    /* from the tree's origin, not scaled */
    wf_search *search;
} sweep;

static inline void aim_axis(sweep *ray, int axis, double start, double step, double reach_low,
                            double reach_high) {
    /* Covers the rounding to floats, of the boxes nearby and of the test itself. */
    double margin = (fabs(start) + fabs(step)) * 0x1p-21 + 1 / WF_FAR;
    float for_low_wall = wf_tree_float(start + reach_high + margin);
    float for_high_wall = wf_tree_float(start + reach_low - margin);
    bool backward = step < 0;
    ray->enter_wall[axis] = backward;
    ray->enter_origin[axis] = wf_lanes_of(backward ? for_high_wall : for_low_wall);
    ray->leave_origin[axis] = wf_lanes_of(backward ? for_low_wall : for_high_wall);
    float inverse = 1 / (float)wf_clamp(fabs(step), 1 / WF_FAR, WF_FAR);
    ray->inverse_step[axis] = wf_lanes_of(backward ? -inverse : inverse);
}

static bool meets_slabs(const sweep *ray, const wf_slab *slabs) {
    wf_span span = ray->search->span;
    const wf_box *reach = &ray->search->reach;
    for (const wf_slab *slab = slabs; slab < slabs + WF_SLABS; slab++) {
        wf_vec3 n = slab->normal;
        wf_vec3 a = {n.x * reach->low.x, n.y * reach->low.y, n.z * reach->low.z};
        wf_vec3 b = {n.x * reach->high.x, n.y * reach->high.y, n.z * reach->high.z};
        double start = wf_dot(n, ray->start), step = wf_dot(n, ray->step);
        double low = slab->low - start - (wf_max(a.x, b.x) + wf_max(a.y, b.y) + wf_max(a.z, b.z));
        double high = slab->high - start - (wf_min(a.x, b.x) + wf_min(a.y, b.y) + wf_min(a.z, b.z));
        double inverse = 1 / (step == 0 ? 1 / WF_ENDLESS : step);
        span.from = wf_max(wf_min(low * inverse, high * inverse), span.from);
        span.to = wf_min(wf_max(low * inverse, high * inverse), span.to);
        if (span.from > span.to)
            return false;
    }
    return true;
}

static bool search_node(const sweep *ray, const wf_node *node) {
    wf_search *search = ray->search;
    search->work++;
    if (node->highest_rank < search->lowest_rank || (node->slabs && !meets_slabs(ray, node->slabs)))
        return true;
    unsigned met = 0;
    for (unsigned half = 0; half < WF_BRANCHES / 4; half++) {
        wf_lanes from = wf_lanes_of((float)search->span.from);
        wf_lanes to = wf_lanes_of((float)search->span.to);
        for (int axis = 0; axis < 3; axis++) {
            unsigned wall = ray->enter_wall[axis];
            wf_lanes enter = node->boxes.lanes[wall][axis][half] - ray->enter_origin[axis];
            wf_lanes leave = node->boxes.lanes[wall ^ 1][axis][half] - ray->leave_origin[axis];
            from = wf_lanes_max(from, enter * ray->inverse_step[axis]);
            to = wf_lanes_min(to, leave * ray->inverse_step[axis]);
        }
        met |= wf_lanes_at_most(from, to) << 4 * half;
    }
    for (; met; met &= met - 1) {
        int child = __builtin_ctz(met);
        if (!(node->item_mask >> child & 1 ? search->visit(search, node->children[child].item)
                                           : search_node(ray, node->children[child].node)))
            return false;
    }
    return true;
}

void wf_tree_search(const wf_tree *tree, wf_search *search) {
    if (!tree->root)
        return;
    sweep ray;
    ray.search = search;
    ray.start = wf_sub(search->start, tree->origin);
    ray.step = wf_sub(search->end, search->start);
    wf_vec3 start = wf_scale(ray.start, tree->scale), step = wf_scale(ray.step, tree->scale);
    wf_vec3 low = wf_scale(search->reach.low, tree->scale);
    wf_vec3 high = wf_scale(search->reach.high, tree->scale);
    aim_axis(&ray, 0, start.x, step.x, low.x, high.x);
    aim_axis(&ray, 1, start.y, step.y, low.y, high.y);
    aim_axis(&ray, 2, start.z, step.z, low.z, high.z);
    search_node(&ray, tree->root);
}
